/* The map: physical registers against position, and where each clashes with the selected one. */
#include "analysis/reserved.h"
#include "base/memory.h"
#include "views/draw/line_map.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/draw/strip.h"
#include "views/model/occupants.h"

enum {
    NAME_WIDTH = 5,
    ROOMY_FROM = 70, /* columns */
};

typedef struct {
    Occupants occupants;
    Holdings holdings; /* in its place, while the map goes by source line */
    Window window;
} RegisterMap;

static RegisterMap *map_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    occupants_free(&((RegisterMap *)memory)->occupants);
    holdings_free(&((RegisterMap *)memory)->holdings);
}

static Reg register_of(const View *view, int row)
{
    return phys_tuple(view->selection.bank, (unsigned)row, 1);
}

/* The budget, and beyond it whatever is in use. */
static int prepare(const View *view)
{
    const Replay *replay = view->replay;
    occupants_find(&map_of(view)->occupants, replay, view->selection.bank);
    if (view->by_line) {
        holdings_find(&map_of(view)->holdings, replay, view->selection.bank);
        return (int)map_of(view)->holdings.lines.count;
    }
    int count =
        (int)MAX(replay->fn->budget.registers[view->selection.bank], map_of(view)->occupants.used);
    while (count && !register_of(view, count - 1))
        count--;
    return count;
}

static int locate_line(const View *view)
{
    const Holdings *holdings = &map_of(view)->holdings;
    uint32_t wanted = replay_value_place(view->replay, view->selection.reg).line;
    FOR_EACH (line, holdings->lines)
        if (wanted && line->place.line == wanted)
            return (int)(line - holdings->lines.items);
    return -1;
}

static int locate(const View *view)
{
    if (view->by_line)
        return locate_line(view);
    const Selection *selection = &view->selection;
    const Vreg *vreg = replay_vreg(view->replay, selection->reg);
    Reg phys = vreg ? vreg_location(vreg) : selection->reg;
    if (!phys && selection->reg == replay_step(view->replay)->reg)
        phys = replay_step(view->replay)->phys;
    if (selection->candidate)
        phys = selection->candidate;
    bool here = reg_is_physical(phys) && phys_info(phys)->bank == selection->bank;
    return here ? phys_info(phys)->index : -1;
}

/* The range that the rows are compared with, or NULL. */
static const Range *rival_range(const View *view)
{
    const Vreg *vreg = replay_vreg(view->replay, view->selection.reg);
    return vreg ? replay_range(view->replay, vreg->reg) : NULL;
}

static int name_width(const View *view)
{
    if (view->by_line)
        return LINE_MAP_LABEL_WIDTH;
    return NAME_WIDTH + (view->replay->vreg_limit > 999) + (view->replay->vreg_limit > 9999);
}

static void draw_fixed(const View *view, Pen *pen, int index)
{
    Pen map = pen_split(pen, pen_room(pen) - name_width(view));
    if (index == 0) {
        window_follow(&map_of(view)->window, view, pen_room(&map));
        pen_write(pen, STYLE_DIM, view->by_line ? "line peak" : "");
        write_ruler(&map, view, map_of(view)->window);
    } else if (rival_range(view)) {
        Strip strip;
        strip_start(&strip, map_of(view)->window, pen_room(&map));
        strip_add_range(&strip, rival_range(view), view->selection.reg, NULL);
        write_register(pen, view, view->selection.reg);
        strip_write(&map, view, &strip);
    }
}

/* A register never clashes with the pieces that replaced it. */
static void add_holder(Strip *strip, const View *view, const Vreg *holder, Reg place, Reg phys)
{
    bool related = replay_descends_from(view->replay, holder->reg, view->selection.reg);
    const Range *drawn = NULL;
    FOR_UNITS (unit, phys) {
        const Range *range = interval_range_for_unit(holder->interval, place, unit);
        if (range && range != drawn)
            strip_add_range(strip, range, holder->reg, related ? NULL : rival_range(view));
        drawn = range;
    }
}

/* They have left by now, but an eviction makes no sense without them. */
static void add_victims(Strip *strip, const View *view, Reg phys)
{
    if (replay_step(view->replay)->kind != STEP_EVICT)
        return;
    Effects effects = step_effects(view->replay->trace, view_step(view));
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_UNASSIGNED && phys_overlap(effect->phys, phys))
            add_holder(strip, view, replay_vreg(view->replay, effect->reg), effect->phys, phys);
}

static void draw_row(const View *view, Pen *pen, int row)
{
    if (view->by_line) {
        write_line_map_row(pen, view, &map_of(view)->holdings, row, map_of(view)->window);
        return;
    }
    const Replay *replay = view->replay;
    Reg phys = register_of(view, row);
    Reservation reservation = reserved_for(replay_reserved(view->replay), phys);
    Pen map = pen_split(pen, pen_room(pen) - name_width(view));
    pen_write(pen, reservation ? STYLE_DIM : STYLE_PHYSICAL, phys_short_name(phys).text);
    const Regs *holders = &map_of(view)->occupants.holders[row];
    if (reservation && !holders->count && reservation != RESERVED_OVER_BUDGET) {
        pen_format(&map, STYLE_DIM, "reserved: %s", reservation_text(reservation));
        return;
    }
    Strip strip;
    strip_start(&strip, map_of(view)->window, pen_room(&map));
    const Vreg *selected = replay_vreg(replay, view->selection.reg);
    bool holds_selected = selected && vreg_location(selected) && phys_overlap(selected->phys, phys);
    if (replay_range(replay, phys))
        strip_add_range(&strip, replay_range(replay, phys), phys,
                        holds_selected ? NULL : rival_range(view));
    FOR_EACH (reg, *holders) {
        const Vreg *holder = replay_vreg(replay, *reg);
        add_holder(&strip, view, holder, holder->phys, phys);
    }
    add_victims(&strip, view, phys);
    strip_write(&map, view, &strip);
}

static void row_text(const View *view, int row, Text *out)
{
    if (view->by_line) {
        text_format(out, "%u", map_of(view)->holdings.lines.items[row].place.line);
        return;
    }
    text_add(out, phys_short_name(register_of(view, row)).text);
    FOR_EACH (holder, map_of(view)->occupants.holders[row])
        text_format(out, " %s", replay_name(view->replay, *holder).text);
}

static Wish select_register_row(const View *view, int row)
{
    if (view->by_line)
        return (Wish){.kind = WISH_REVEAL,
                      .number = map_of(view)->holdings.lines.items[row].longest,
                      .then = THEN_RAISE,
                      .pane = PANE_SELECTION};
    return (Wish){.kind = WISH_CANDIDATE,
                  .number = register_of(view, row),
                  .then = THEN_RAISE,
                  .pane = PANE_SELECTION};
}

static Wish open_row(const View *view, int row)
{
    Wish wish = select_register_row(view, row);
    wish.then = THEN_FOCUS;
    return wish;
}

static Wish pan(const View *view, int direction)
{
    window_pan(&map_of(view)->window, view, direction);
    return (Wish){0};
}

static void zoom(const View *view, int direction)
{
    window_zoom(&map_of(view)->window, view, direction);
}

static void caption(const View *view, Text *out)
{
    text_add(out, view->by_line && view->port.rect.width >= ROOMY_FROM ? "by line; # by register; "
                                                                       : "");
    text_format(out, "%u in use", map_of(view)->occupants.used);
}

const Pane registers_pane = {
    .title = "Registers",
    .memory_size = sizeof(RegisterMap),
    .forget = forget,
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 2,
    .draw_fixed = draw_fixed,
    .when_empty = "There are none of these; v changes the bank.",
    .row_text = row_text,
    .select = select_register_row,
    .open = open_row,
    .move_sideways = pan,
    .zoom = zoom,
};
