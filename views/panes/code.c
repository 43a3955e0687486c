/* The code, with the exec mask on its left, and pressure and live ranges on its right. */
#include "base/memory.h"
#include "views/control/focus.h"
#include "views/control/navigate.h"
#include "views/control/selection.h"
#include "views/draw/code_text.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/screen/symbols.h"

enum {
    PRESSURE_WIDTH = 5,
    WANTED_TEXT_WIDTH = 62,
    LONGEST_RANGE_NAME = 9,
    LEAST_RANGES_WIDTH = 12,
    MOST_RANGES_WIDTH = 72,
};

static const Row *row_at(const Explorer *ex, int row)
{
    return &ex->replay->listing.rows.items[row];
}

/* A narrow pane has room only for the selected bank. */
static bool shows_bank(const Explorer *ex, Bank bank)
{
    if (ex->panes[PANE_CODE].rect.width < WANTED_TEXT_WIDTH + 3 * PRESSURE_WIDTH)
        return bank == ex->selection.bank;
    return bank != BANK_AGPR || ex->replay->fn->subtarget.has_agprs;
}

static int pressure_width(const Explorer *ex)
{
    int width = 0;
    for (int bank = 0; bank < BANK_COUNT; bank++)
        width += shows_bank(ex, (Bank)bank) * PRESSURE_WIDTH;
    return width;
}

static int column_width(const Explorer *ex, Reg reg)
{
    return MIN(string_width(replay_name(ex->replay, reg).text), LONGEST_RANGE_NAME) + 1;
}

/* The same for all steps, so that the code does not shift as registers come and go. */
static int ranges_width(const Explorer *ex)
{
    int spare = ex->panes[PANE_CODE].rect.width - WANTED_TEXT_WIDTH - pressure_width(ex);
    int least = ex->replay->vreg_limit > 9999 ? LEAST_RANGES_WIDTH + 2 : LEAST_RANGES_WIDTH;
    return MIN(MAX(spare * 3 / 4, least), MOST_RANGES_WIDTH);
}

static void offer_column(Explorer *ex, Reg reg, int *room)
{
    if (!replay_range(ex->replay, reg) || numbers_find(&ex->range_columns, reg) >= 0 ||
        column_width(ex, reg) > *room)
        return;
    *room -= column_width(ex, reg);
    vec_push(ex->range_columns, reg);
}

/* The selected register, those that the step touched, and then those of the code in sight. */
static void choose_columns(Explorer *ex)
{
    const Replay *replay = ex->replay;
    const PaneState *state = &ex->panes[PANE_CODE];
    int room = ranges_width(ex);
    ex->range_columns.count = 0;
    offer_column(ex, ex->selection.reg, &room);
    Effects effects = step_effects(replay->trace, current_step(ex));
    FOR_EACH (effect, effects)
        if (reg_is_virtual(effect->reg))
            offer_column(ex, effect->reg, &room);
    for (int row = state->top; row < MIN(state->top + state->rect.height, state->count); row++) {
        if (row_at(ex, row)->kind != ROW_INSTR)
            continue;
        FOR_OPERANDS (op, row_at(ex, row)->instr) {
            Reg reg = op->was ? op->was : op->reg;
            bool wanted = reg_is_virtual(reg) || (reg && !replay->allocation->has_virtuals);
            if (wanted && replay_bank(replay, reg) == ex->selection.bank)
                offer_column(ex, reg, &room);
        }
    }
    numbers_sort(&ex->range_columns);
}

static void draw_fixed(Explorer *ex, Pen *pen, int index)
{
    (void)index;
    choose_columns(ex);
    Pen ranges = pen_split(pen, ranges_width(ex));
    Pen pressure = pen_split(pen, pressure_width(ex) + (int)strlen("live:"));
    const Row *top = row_at(ex, ex->panes[PANE_CODE].top);
    pen_write(pen, STYLE_DIM, "exec");
    if (top->kind != ROW_HEADING)
        pen_format(pen, STYLE_DIM, "  ↑ bb.%u", top->block->label);
    pen_write(&pressure, STYLE_DIM, "live:");
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (shows_bank(ex, (Bank)bank))
            pen_format(&pressure, STYLE_DIM, "%s ", bank_name((Bank)bank));
    FOR_EACH (reg, ex->range_columns) {
        Pen name = pen_at(ranges.grid, ranges.x, ranges.y, column_width(ex, *reg) - 1);
        write_register(&name, ex, *reg);
        pen_skip(&ranges, column_width(ex, *reg));
    }
}

static bool mentions(const Instr *instr, Reg reg)
{
    FOR_OPERANDS (op, instr)
        if (operand_concerns(op, reg))
            return true;
    return false;
}

/* NULL where it is not live. */
static const char *range_symbol(const Row *row, const Range *range, Reg reg)
{
    const Instr *instr = row->instr;
    if (row->kind != ROW_INSTR || !instr->entry || instr->flags & INSTR_BUNDLED_WITH_PREV) {
        bool member = instr && instr->flags & INSTR_BUNDLED_WITH_PREV;
        return range_live_at(range, member ? slot_dead(instr_slot(instr)) : row_slot(row)) ? "│"
                                                                                           : NULL;
    }
    RangeAtInstr at = range_at_instr(range, instr_slot(instr));
    bool leaves = range_live_at(range, slot_dead(instr_slot(instr)));
    if (at.in == NO_VALUE)
        return at.defined == NO_VALUE ? NULL : leaves ? "┬" : "○";
    if (!leaves)
        return "┴";
    return at.defined != NO_VALUE ? "┼" : mentions(instr, reg) ? "●" : "│";
}

static void draw_ranges(Pen *pen, const Explorer *ex, const Row *row)
{
    FOR_EACH (reg, ex->range_columns) {
        const Vreg *vreg = replay_vreg(ex->replay, *reg);
        const char *symbol = range_symbol(row, replay_range(ex->replay, *reg), *reg);
        bool gone = vreg && !vreg_is_live(vreg);
        Style style = gone ? STYLE_DIM : *reg == ex->selection.reg ? STYLE_KEY : STYLE_RANGE;
        pen->link = link_to(LINK_REGISTER, *reg);
        if (symbol)
            pen_put(pen, 1, style, gone ? "┊" : symbol);
        pen_skip(pen, column_width(ex, *reg));
    }
}

static void draw_pressure(Pen *pen, const Explorer *ex, const Instr *instr)
{
    Pressure pressure = pressure_at(ex->replay->pressure, instr);
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (shows_bank(ex, (Bank)bank))
            write_pressure(pen, pressure.live[bank], replay_budget(ex->replay, (Bank)bank),
                           PRESSURE_WIDTH - 1);
}

static void draw_row(Explorer *ex, Pen *pen, int index)
{
    const Row *row = row_at(ex, index);
    write_row_margin(pen, ex, ex->replay, row);
    Pen ranges = pen_split(pen, ranges_width(ex));
    draw_ranges(&ranges, ex, row);
    if (row->kind == ROW_FINDING)
        pen->end = ranges.end; /* its words matter more than the ranges */
    if (row->kind == ROW_INSTR) {
        Pen pressure = pen_split(pen, pressure_width(ex));
        draw_pressure(&pressure, ex, row->instr);
    }
    write_row(pen, ex, ex->replay, row);
}

static int prepare(Explorer *ex)
{
    return (int)ex->replay->listing.rows.count;
}

static int locate(Explorer *ex)
{
    return (int)selected_row(ex);
}

static void row_text(Explorer *ex, int row, Text *out)
{
    row_search_text(out, ex->replay, row_at(ex, row));
}

static void select_code(Explorer *ex, int row)
{
    select_row(ex, (uint32_t)row);
    ex->selection.subject = SUBJECT_INSTR;
}

static void open_row(Explorer *ex, int index)
{
    const Row *row = row_at(ex, index);
    const Replay *replay = ex->replay;
    if (row->kind == ROW_FINDING)
        go_to_finding(
            ex, (uint32_t)(replay_finding_at(replay, row->instr) - replay->findings->list.items));
    focus_pane(ex, row->kind == ROW_FINDING    ? PANE_FINDINGS
                   : row->kind == ROW_BOUNDARY ? PANE_MASKS
                                               : PANE_SELECTION);
}

/* Goes round the instruction's registers, also those that the row has no room for. */
static void move_sideways(Explorer *ex, int direction)
{
    Regs regs = {0};
    if (ex->selection.instr)
        FOR_OPERANDS (op, ex->selection.instr)
            if (op->kind == OPERAND_REG && op->reg &&
                (reg_is_virtual(op->reg) || phys_info(op->reg)->bank != BANK_SPECIAL ||
                 !(op->flags & OPERAND_IMPLICIT)))
                numbers_add_once(&regs, op->was ? op->was : op->reg);
    int count = (int)regs.count;
    int at = numbers_find(&regs, ex->selection.reg);
    if (count) {
        pick_register(
            ex, regs.items[at < 0 && direction < 0 ? count - 1 : (at + direction + count) % count]);
        raise_pane(ex, PANE_SELECTION);
    }
    vec_free(regs);
}

static void caption(const Explorer *ex, Text *out)
{
    const Instr *instr = ex->selection.instr;
    uint32_t line = instr ? instr->line : ex->selection.block->line;
    SourcePlace place = instr ? source_of_instr(ex->replay->fn, instr) : (SourcePlace){0};
    if (place.line) {
        place_describe(out, place);
        text_add(out, ", ");
    }
    if (instr && instr->step)
        text_format(out, "%s from step %u, ", role_name(instr->role), instr->step);
    else if (line && function_input_kind(ex->replay->fn) != INPUT_IR)
        text_format(out, "line %u, ", line);
    text_format(out, "row %u/%u", selected_row(ex) + 1, ex->replay->listing.rows.count);
}

const Pane code_pane = {
    .title = "Code",
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 1,
    .draw_fixed = draw_fixed,
    .row_text = row_text,
    .select = select_code,
    .open = open_row,
    .move_sideways = move_sideways,
};
