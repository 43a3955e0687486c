/* Stack slots and SGPR spill lanes: a row for each spilled value, grouped by the slot that it
 * ended up in, with its lifetime and the VGPR lanes that carry it. */
#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/draw/strip.h"

enum {
    SLOT_WIDTH = 11,
    OWNER_WIDTH = 7,
    PLACE_WIDTH = 17,
    LEAST_STRIP_WIDTH = 8
};

typedef struct {
    int32_t object, home; /* positions in Function.frame: a spilled value, and where it ended up */
    uint32_t first, last; /* the slot numbers of its first and last access */
} SlotRow;

typedef VEC(SlotRow) SlotRows;

static SlotRows *rows_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(*(SlotRows *)memory);
}

static const FrameObject *object_at(const View *view, int32_t index)
{
    return view->replay->fn->frame.items[index];
}

static int compare_rows(const void *a, const void *b)
{
    const SlotRow *left = a;
    const SlotRow *right = b;
    return left->home != right->home ? COMPARE(left->home, right->home)
                                     : COMPARE(left->object, right->object);
}

/* A slot that came with the file has no recorded lifetime, so its accesses stand in for one. */
static void find_accesses(const View *view)
{
    FOR_EACH (row, view->replay->listing.rows) {
        int32_t object = row->kind == ROW_INSTR ? instr_spill_slot(row->instr) : NO_FRAME_OBJECT;
        if (object == NO_FRAME_OBJECT)
            continue;
        SlotRow *slot = &rows_of(view)->items[object];
        slot->last = instr_slot(row->instr)->number;
        slot->first = slot->first ? slot->first : slot->last;
    }
}

static int prepare(const View *view)
{
    const Function *fn = view->replay->fn;
    bool from_file = false;
    rows_of(view)->count = 0;
    for (int32_t i = 0; i < (int32_t)fn->frame.count; i++) {
        const FrameObject *object = object_at(view, i);
        from_file |= object->spill_slot && !object->step;
        vec_push(
            *rows_of(view),
            (SlotRow){i, object->merged_into == NO_FRAME_OBJECT ? i : object->merged_into, 0, 0});
    }
    if (from_file)
        find_accesses(view);
    uint32_t kept = 0;
    FOR_EACH (slot, *rows_of(view))
        if (object_at(view, slot->object)->spill_slot)
            rows_of(view)->items[kept++] = *slot;
    rows_of(view)->count = kept;
    vec_sort(*rows_of(view), compare_rows);
    return (int)kept;
}

static int locate(const View *view)
{
    const Vreg *vreg = replay_vreg(view->replay, view->selection.reg);
    int32_t accessed =
        view->selection.instr ? instr_spill_slot(view->selection.instr) : NO_FRAME_OBJECT;
    int found = -1;
    FOR_EACH_REVERSE (slot, *rows_of(view)) {
        if (vreg && object_at(view, slot->object)->owner == vreg->original)
            return (int)(slot - rows_of(view)->items);
        if (slot->home == accessed)
            found = (int)(slot - rows_of(view)->items);
    }
    return found;
}

static void write_lanes(Pen *pen, const View *view, const FrameObject *home)
{
    for (uint32_t i = 0, end; i < home->lanes.count; i = end) {
        const SpillLane *lanes = home->lanes.items;
        for (end = i + 1; end < home->lanes.count && lanes[end].carrier == lanes[i].carrier;)
            end++;
        const Vreg *carrier = replay_vreg(view->replay, lanes[i].carrier);
        pen_write(pen, STYLE_TEXT, i ? ", " : "");
        write_register(pen, view,
                       carrier && vreg_location(carrier) ? carrier->phys : lanes[i].carrier);
        if (end - i > 1)
            pen_format(pen, STYLE_TEXT, " lanes %u-%u", lanes[i].lane, lanes[end - 1].lane);
        else
            pen_format(pen, STYLE_TEXT, " lane %u", lanes[i].lane);
    }
}

static void write_lifetime(Pen *pen, const View *view, const SlotRow *slot)
{
    const FrameObject *object = object_at(view, slot->object);
    Strip strip;
    strip_start(&strip, window_of_function(view->replay->fn), pen_room(pen));
    Reg owner = object->owner ? object->owner : special_regs.sp_reg;
    if (!range_is_empty(&object->lifetime))
        strip_add_range(&strip, &object->lifetime, owner, NULL);
    else if (slot->first)
        strip_add_span(&strip, slot->first, slot->last, owner);
    strip_write(pen, view, &strip);
}

static Pen split_strip(Pen *pen)
{
    return pen_split(
        pen, MAX(pen_room(pen) - SLOT_WIDTH - OWNER_WIDTH - PLACE_WIDTH, LEAST_STRIP_WIDTH));
}

static void draw_fixed(const View *view, Pen *pen, int index)
{
    (void)index;
    Pen strip = split_strip(pen);
    pen_format(pen, STYLE_DIM, "%-*s%-*s%s", SLOT_WIDTH, "slot", OWNER_WIDTH, "value", "kept in");
    write_ruler(&strip, view, window_of_function(view->replay->fn));
}

static void draw_row(const View *view, Pen *pen, int row)
{
    const SlotRow *slot = &rows_of(view)->items[row];
    const FrameObject *object = object_at(view, slot->object);
    const FrameObject *home = object_at(view, slot->home);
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
        write_register(pen, view, object->owner);
    pen_tab(pen, SLOT_WIDTH + OWNER_WIDTH);
    if (home->lanes.count)
        write_lanes(pen, view, home);
    else
        pen_format(pen, STYLE_TEXT, "%u B %s", object->size,
                   home->sgpr_spill ? "for SGPRs" : "scratch");
    write_lifetime(&strip, view, slot);
}

static Wish select_slot(const View *view, int row)
{
    Reg owner = object_at(view, rows_of(view)->items[row].object)->owner;
    return (Wish){.kind = owner ? WISH_REVEAL : WISH_NOTHING, .number = owner};
}

static void caption(const View *view, Text *out)
{
    uint32_t homes = 0;
    FOR_EACH (slot, *rows_of(view))
        homes += slot == rows_of(view)->items || slot[-1].home != slot->home;
    if (homes)
        text_format(out, "%u in %u slot%s", rows_of(view)->count, homes, plural(homes));
}

const Pane slots_pane = {
    .title = "Slots",
    .memory_size = sizeof(SlotRows),
    .forget = forget,
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 1,
    .draw_fixed = draw_fixed,
    .when_empty = "Nothing is spilled at this step.",
    .select = select_slot,
};
