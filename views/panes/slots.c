/* Stack slots and SGPR spill lanes: a row for each spilled value, grouped by the slot that it
 * ended up in, with its lifetime and the VGPR lanes that carry it. */
#include "base/memory.h"
#include "views/control/selection.h"
#include "views/control/window.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/draw/strip.h"

enum {
    SLOT_WIDTH = 11,
    OWNER_WIDTH = 7,
    PLACE_WIDTH = 17,
    LEAST_STRIP_WIDTH = 8
};

static const FrameObject *object_at(const Explorer *ex, int32_t index)
{
    return ex->replay->fn->frame.items[index];
}

static int compare_rows(const void *a, const void *b)
{
    const SlotRow *left = a;
    const SlotRow *right = b;
    return left->home != right->home ? COMPARE(left->home, right->home)
                                     : COMPARE(left->object, right->object);
}

/* A slot that came with the file has no recorded lifetime, so its accesses stand in for one. */
static void find_accesses(Explorer *ex)
{
    FOR_EACH (row, ex->replay->listing.rows) {
        int32_t object = row->kind == ROW_INSTR ? instr_spill_slot(row->instr) : NO_FRAME_OBJECT;
        if (object == NO_FRAME_OBJECT)
            continue;
        SlotRow *slot = &ex->slots.items[object];
        slot->last = instr_slot(row->instr)->number;
        slot->first = slot->first ? slot->first : slot->last;
    }
}

static int prepare(Explorer *ex)
{
    const Function *fn = ex->replay->fn;
    bool from_file = false;
    ex->slots.count = 0;
    for (int32_t i = 0; i < (int32_t)fn->frame.count; i++) {
        const FrameObject *object = object_at(ex, i);
        from_file |= object->spill_slot && !object->step;
        vec_push(
            ex->slots,
            (SlotRow){i, object->merged_into == NO_FRAME_OBJECT ? i : object->merged_into, 0, 0});
    }
    if (from_file)
        find_accesses(ex);
    uint32_t kept = 0;
    FOR_EACH (slot, ex->slots)
        if (object_at(ex, slot->object)->spill_slot)
            ex->slots.items[kept++] = *slot;
    ex->slots.count = kept;
    vec_sort(ex->slots, compare_rows);
    return (int)kept;
}

static int locate(Explorer *ex)
{
    const Vreg *vreg = replay_vreg(ex->replay, ex->selection.reg);
    int32_t accessed =
        ex->selection.instr ? instr_spill_slot(ex->selection.instr) : NO_FRAME_OBJECT;
    int found = -1;
    FOR_EACH_REVERSE (slot, ex->slots) {
        if (vreg && object_at(ex, slot->object)->owner == vreg->original)
            return (int)(slot - ex->slots.items);
        if (slot->home == accessed)
            found = (int)(slot - ex->slots.items);
    }
    return found;
}

static void write_lanes(Pen *pen, const Explorer *ex, const FrameObject *home)
{
    for (uint32_t i = 0, end; i < home->lanes.count; i = end) {
        const SpillLane *lanes = home->lanes.items;
        for (end = i + 1; end < home->lanes.count && lanes[end].carrier == lanes[i].carrier;)
            end++;
        const Vreg *carrier = replay_vreg(ex->replay, lanes[i].carrier);
        pen_write(pen, STYLE_TEXT, i ? ", " : "");
        write_register(pen, ex,
                       carrier && vreg_location(carrier) ? carrier->phys : lanes[i].carrier);
        if (end - i > 1)
            pen_format(pen, STYLE_TEXT, " lanes %u-%u", lanes[i].lane, lanes[end - 1].lane);
        else
            pen_format(pen, STYLE_TEXT, " lane %u", lanes[i].lane);
    }
}

static void write_lifetime(Pen *pen, const Explorer *ex, const SlotRow *slot)
{
    const FrameObject *object = object_at(ex, slot->object);
    Strip strip;
    strip_start(&strip, window_of_function(ex->replay->fn), pen_room(pen));
    Reg owner = object->owner ? object->owner : special_regs.sp_reg;
    if (!range_is_empty(&object->lifetime))
        strip_add_range(&strip, &object->lifetime, owner, NULL);
    else if (slot->first)
        strip_add_span(&strip, slot->first, slot->last, owner);
    strip_write(pen, ex, &strip);
}

static Pen split_strip(Pen *pen)
{
    return pen_split(
        pen, MAX(pen_room(pen) - SLOT_WIDTH - OWNER_WIDTH - PLACE_WIDTH, LEAST_STRIP_WIDTH));
}

static void draw_fixed(Explorer *ex, Pen *pen, int index)
{
    (void)index;
    Pen strip = split_strip(pen);
    pen_format(pen, STYLE_DIM, "%-*s%-*s%s", SLOT_WIDTH, "slot", OWNER_WIDTH, "value", "kept in");
    write_ruler(&strip, ex, window_of_function(ex->replay->fn));
}

static void draw_row(Explorer *ex, Pen *pen, int row)
{
    const SlotRow *slot = &ex->slots.items[row];
    const FrameObject *object = object_at(ex, slot->object);
    const FrameObject *home = object_at(ex, slot->home);
    bool shares = row && slot[-1].home == slot->home;
    Pen strip = split_strip(pen);
    pen->link = link_to(shares || home->dead ? LINK_NONE : LINK_WORD, 0);
    if (shares)
        pen_write(pen, STYLE_KEY, " ╰ shares");
    else
        pen_format(pen, STYLE_LABEL, "%%stack.%u", home->label);
    pen->link = (Link){0};
    pen_tab(pen, SLOT_WIDTH);
    if (object->owner)
        write_register(pen, ex, object->owner);
    pen_tab(pen, SLOT_WIDTH + OWNER_WIDTH);
    if (home->lanes.count)
        write_lanes(pen, ex, home);
    else
        pen_format(pen, STYLE_TEXT, "%u B %s", object->size,
                   home->sgpr_spill ? "for SGPRs" : "scratch");
    write_lifetime(&strip, ex, slot);
}

static void select_slot(Explorer *ex, int row)
{
    Reg owner = object_at(ex, ex->slots.items[row].object)->owner;
    if (owner)
        reveal_register(ex, owner);
}

static void caption(const Explorer *ex, Text *out)
{
    uint32_t homes = 0;
    FOR_EACH (slot, ex->slots)
        homes += slot == ex->slots.items || slot[-1].home != slot->home;
    if (homes)
        text_format(out, "%u in %u slot%s", ex->slots.count, homes, plural(homes));
}

const Pane slots_pane = {
    .title = "Slots",
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 1,
    .draw_fixed = draw_fixed,
    .when_empty = "Nothing is spilled at this step.",
    .select = select_slot,
};
