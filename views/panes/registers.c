/* The map: physical registers against position, and where each clashes with the selected one. */
#include "analysis/reserved.h"
#include "base/memory.h"
#include "views/control/focus.h"
#include "views/control/selection.h"
#include "views/control/window.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/draw/strip.h"

enum {
    NAME_WIDTH = 5
};

static Reg register_of(const Explorer *ex, int row)
{
    return phys_tuple(ex->selection.bank, (unsigned)row, 1);
}

/* The budget, and beyond it whatever is in use. */
static int prepare(Explorer *ex)
{
    const Replay *replay = ex->replay;
    occupants_find(&ex->occupants, replay, ex->selection.bank);
    int count = (int)MAX(replay->fn->budget.registers[ex->selection.bank], ex->occupants.used);
    while (count && !register_of(ex, count - 1))
        count--;
    return count;
}

static int locate(Explorer *ex)
{
    const Selection *selection = &ex->selection;
    const Vreg *vreg = replay_vreg(ex->replay, selection->reg);
    Reg phys = vreg ? vreg_location(vreg) : selection->reg;
    if (!phys && selection->reg == replay_step(ex->replay)->reg)
        phys = replay_step(ex->replay)->phys;
    if (selection->candidate)
        phys = selection->candidate;
    bool here = reg_is_physical(phys) && phys_info(phys)->bank == selection->bank;
    return here ? phys_info(phys)->index : -1;
}

/* The range that the rows are compared with, or NULL. */
static const Range *rival_range(const Explorer *ex)
{
    const Vreg *vreg = replay_vreg(ex->replay, ex->selection.reg);
    return vreg ? replay_range(ex->replay, vreg->reg) : NULL;
}

static int name_width(const Explorer *ex)
{
    return NAME_WIDTH + (ex->replay->vreg_limit > 999) + (ex->replay->vreg_limit > 9999);
}

static void draw_fixed(Explorer *ex, Pen *pen, int index)
{
    Pen map = pen_split(pen, pen_room(pen) - name_width(ex));
    if (index == 0) {
        window_follow(ex, pen_room(&map));
        write_ruler(&map, ex, ex->window);
    } else if (rival_range(ex)) {
        Strip strip;
        strip_start(&strip, ex->window, pen_room(&map));
        strip_add_range(&strip, rival_range(ex), ex->selection.reg, NULL);
        write_register(pen, ex, ex->selection.reg);
        strip_write(&map, ex, &strip);
    }
}

/* A register never clashes with the pieces that replaced it. */
static void add_holder(Strip *strip, const Explorer *ex, const Vreg *holder, Reg place, Reg phys)
{
    bool related = replay_descends_from(ex->replay, holder->reg, ex->selection.reg);
    const Range *drawn = NULL;
    FOR_UNITS (unit, phys) {
        const Range *range = interval_range_for_unit(holder->interval, place, unit);
        if (range && range != drawn)
            strip_add_range(strip, range, holder->reg, related ? NULL : rival_range(ex));
        drawn = range;
    }
}

/* They have left by now, but an eviction makes no sense without them. */
static void add_victims(Strip *strip, const Explorer *ex, Reg phys)
{
    if (replay_step(ex->replay)->kind != STEP_EVICT)
        return;
    Effects effects = step_effects(ex->replay->trace, current_step(ex));
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_UNASSIGNED && phys_overlap(effect->phys, phys))
            add_holder(strip, ex, replay_vreg(ex->replay, effect->reg), effect->phys, phys);
}

static void draw_row(Explorer *ex, Pen *pen, int row)
{
    const Replay *replay = ex->replay;
    Reg phys = register_of(ex, row);
    Reservation reservation = reserved_for(replay_reserved(ex->replay), phys);
    Pen map = pen_split(pen, pen_room(pen) - name_width(ex));
    pen_write(pen, reservation ? STYLE_DIM : STYLE_PHYSICAL, phys_short_name(phys).text);
    const Regs *holders = &ex->occupants.holders[row];
    if (reservation && !holders->count && reservation != RESERVED_OVER_BUDGET) {
        pen_format(&map, STYLE_DIM, "reserved: %s", reservation_text(reservation));
        return;
    }
    Strip strip;
    strip_start(&strip, ex->window, pen_room(&map));
    const Vreg *selected = replay_vreg(replay, ex->selection.reg);
    bool holds_selected = selected && vreg_location(selected) && phys_overlap(selected->phys, phys);
    if (replay_range(replay, phys))
        strip_add_range(&strip, replay_range(replay, phys), phys,
                        holds_selected ? NULL : rival_range(ex));
    FOR_EACH (reg, *holders) {
        const Vreg *holder = replay_vreg(replay, *reg);
        add_holder(&strip, ex, holder, holder->phys, phys);
    }
    add_victims(&strip, ex, phys);
    strip_write(&map, ex, &strip);
}

static void row_text(Explorer *ex, int row, Text *out)
{
    text_add(out, phys_short_name(register_of(ex, row)).text);
    FOR_EACH (holder, ex->occupants.holders[row])
        text_format(out, " %s", replay_name(ex->replay, *holder).text);
}

static void select_register_row(Explorer *ex, int row)
{
    select_candidate(ex, register_of(ex, row));
    raise_pane(ex, PANE_SELECTION);
}

static void open_row(Explorer *ex, int row)
{
    select_candidate(ex, register_of(ex, row));
    focus_pane(ex, PANE_SELECTION);
}

static void caption(const Explorer *ex, Text *out)
{
    text_format(out, "%u allocated", ex->occupants.used);
}

const Pane registers_pane = {
    .title = "Registers",
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 2,
    .draw_fixed = draw_fixed,
    .when_empty = "The budget has none of these; v changes the bank.",
    .row_text = row_text,
    .select = select_register_row,
    .open = open_row,
    .move_sideways = window_pan,
};
