/* The code, with the exec mask on its left, and pressure and live ranges on its right. */
#include "base/memory.h"
#include "views/draw/code_text.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/screen/symbols.h"

enum {
    PRESSURE_WIDTH = 5,
    WHOLE_CAPTION_FROM = 90, /* columns */
    WANTED_TEXT_WIDTH = 62,
    WANTED_FORMULA_WIDTH = 42,
    RANGES_FROM = 41, /* columns of the pane */
    LONGEST_RANGE_NAME = 9,
    LEAST_RANGES_WIDTH = 12,
    MOST_RANGES_WIDTH = 72,
};

/* The registers whose ranges are drawn. */
static Regs *columns_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(*(Regs *)memory);
}

static const Row *row_at(const View *view, int row)
{
    return &view->replay->listing.rows.items[row];
}

/* A narrow pane has room only for the selected bank. */
static bool shows_bank(const View *view, Bank bank)
{
    if (view->plain || view->port.rect.width < WANTED_TEXT_WIDTH + 3 * PRESSURE_WIDTH)
        return bank == view->selection.bank;
    return bank != BANK_AGPR || view->replay->fn->subtarget.has_agprs;
}

static int pressure_width(const View *view)
{
    int width = 0;
    for (int bank = 0; bank < BANK_COUNT; bank++)
        width += shows_bank(view, (Bank)bank) * PRESSURE_WIDTH;
    return width;
}

static int column_width(const View *view, Reg reg)
{
    return MIN(string_width(view_name(view, reg).text), LONGEST_RANGE_NAME + 2 * view->plain) + 1;
}

/* The same for all steps, so that the code does not shift as registers come and go. */
static int ranges_width(const View *view)
{
    if (view->port.rect.width < RANGES_FROM)
        return 0;
    int beside_formulas = view->port.rect.width - WANTED_FORMULA_WIDTH - pressure_width(view) - 1;
    if (view_has_formulas(view))
        return beside_formulas < LONGEST_RANGE_NAME ? 0 : MIN(beside_formulas, MOST_RANGES_WIDTH);
    int spare = view->port.rect.width - WANTED_TEXT_WIDTH - pressure_width(view);
    int least = view->replay->vreg_limit > 9999 ? LEAST_RANGES_WIDTH + 2 : LEAST_RANGES_WIDTH;
    return MIN(MAX(spare * 3 / 4, least), MOST_RANGES_WIDTH);
}

static void offer_column(const View *view, Reg reg, int *room)
{
    if (!replay_range(view->replay, reg) || numbers_find(columns_of(view), reg) >= 0 ||
        column_width(view, reg) > *room)
        return;
    *room -= column_width(view, reg);
    vec_push(*columns_of(view), reg);
}

/* The selected register, those that the step touched, and then those of the code in sight. */
static void choose_columns(const View *view)
{
    const Replay *replay = view->replay;
    const Viewport *state = &view->port;
    int room = ranges_width(view);
    columns_of(view)->count = 0;
    offer_column(view, view->selection.reg, &room);
    Effects effects = step_effects(replay->trace, view_step(view));
    FOR_EACH (effect, effects)
        if (reg_is_virtual(effect->reg))
            offer_column(view, effect->reg, &room);
    for (int row = state->top; row < MIN(state->top + state->rect.height, state->count); row++) {
        if (row_at(view, row)->kind != ROW_INSTR)
            continue;
        FOR_OPERANDS (op, row_at(view, row)->instr) {
            Reg reg = op->was ? op->was : op->reg;
            bool wanted = reg_is_virtual(reg) || (reg && !replay->allocation->has_virtuals);
            if (wanted && replay_bank(replay, reg) == view->selection.bank)
                offer_column(view, reg, &room);
        }
    }
    numbers_sort(columns_of(view));
}

static void draw_fixed(const View *view, Pen *pen, int index)
{
    (void)index;
    choose_columns(view);
    Pen ranges = pen_split(pen, ranges_width(view));
    Pen pressure = pen_split(pen, pressure_width(view) + (int)strlen("live:"));
    const Row *top = row_at(view, view->port.top);
    pen_write(pen, STYLE_DIM, "exec");
    if (top->kind != ROW_HEADING)
        pen_format(pen, STYLE_DIM, "  ↑ bb.%u", top->block->label);
    pen_write(&pressure, STYLE_DIM, "live:");
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (shows_bank(view, (Bank)bank))
            pen_format(&pressure, STYLE_DIM, "%s ", bank_name((Bank)bank));
    FOR_EACH (reg, *columns_of(view)) {
        Pen name = pen_at(ranges.grid, ranges.x, ranges.y, column_width(view, *reg) - 1);
        write_register(&name, view, *reg);
        pen_skip(&ranges, column_width(view, *reg));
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

static void draw_ranges(Pen *pen, const View *view, const Row *row)
{
    FOR_EACH (reg, *columns_of(view)) {
        const Vreg *vreg = replay_vreg(view->replay, *reg);
        const char *symbol = range_symbol(row, replay_range(view->replay, *reg), *reg);
        bool gone = vreg && !vreg_is_live(vreg);
        Style style = gone ? STYLE_DIM : *reg == view->selection.reg ? STYLE_KEY : STYLE_RANGE;
        pen->link = link_to(LINK_REGISTER, *reg);
        if (symbol)
            pen_put(pen, 1, style, gone ? "┊" : symbol);
        pen_skip(pen, column_width(view, *reg));
    }
}

static void draw_pressure(Pen *pen, const View *view, const Instr *instr)
{
    Pressure pressure = pressure_at(view->replay->pressure, instr);
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (shows_bank(view, (Bank)bank))
            write_pressure(pen, pressure.live[bank], replay_budget(view->replay, (Bank)bank),
                           PRESSURE_WIDTH - 1);
}

static void draw_row(const View *view, Pen *pen, int index)
{
    const Row *row = row_at(view, index);
    write_row_margin(pen, view, view->replay, row);
    Pen ranges = pen_split(pen, ranges_width(view));
    draw_ranges(&ranges, view, row);
    if (row->kind == ROW_FINDING)
        pen->end = ranges.end; /* its words matter more than the ranges */
    if (row->kind == ROW_INSTR) {
        Pen pressure = pen_split(pen, pressure_width(view));
        draw_pressure(&pressure, view, row->instr);
    }
    write_row(pen, view, view->replay, row);
}

static int prepare(const View *view)
{
    return (int)view->replay->listing.rows.count;
}

static int locate(const View *view)
{
    return (int)view_row(view);
}

static void row_text(const View *view, int row, Text *out)
{
    if (view_has_formulas(view) && row_at(view, row)->kind == ROW_INSTR)
        formula_search_text(out, view, row_at(view, row)->instr);
    else
        row_search_text(out, view->replay, row_at(view, row));
}

static Wish select_code(const View *view, int row)
{
    (void)view;
    return (Wish){.kind = WISH_INSTR, .number = (uint32_t)row};
}

static Wish open_row(const View *view, int index)
{
    const Row *row = row_at(view, index);
    const Replay *replay = view->replay;
    Wish wish = {.then = THEN_FOCUS,
                 .pane = row->kind == ROW_BOUNDARY ? PANE_MASKS : PANE_SELECTION};
    if (row->kind == ROW_FINDING) {
        wish.kind = WISH_FINDING;
        wish.number =
            (uint32_t)(replay_finding_at(replay, row->instr) - replay->findings->list.items);
        wish.pane = PANE_FINDINGS;
    }
    return wish;
}

/* Goes round the instruction's registers, also those that the row has no room for. */
static Wish move_sideways(const View *view, int direction)
{
    Regs regs = {0};
    if (view->selection.instr)
        FOR_OPERANDS (op, view->selection.instr)
            if (op->kind == OPERAND_REG && op->reg &&
                (reg_is_virtual(op->reg) || phys_info(op->reg)->bank != BANK_SPECIAL ||
                 !(op->flags & OPERAND_IMPLICIT)))
                numbers_add_once(&regs, op->was ? op->was : op->reg);
    int count = (int)regs.count;
    int at = numbers_find(&regs, view->selection.reg);
    Wish wish = {0};
    if (count) {
        at = at < 0 && direction < 0 ? count - 1 : (at + direction + count) % count;
        wish = (Wish){.kind = WISH_PICK,
                      .number = regs.items[at],
                      .then = THEN_RAISE,
                      .pane = PANE_SELECTION};
    }
    vec_free(regs);
    return wish;
}

static void caption(const View *view, Text *out)
{
    const Instr *instr = view->selection.instr;
    uint32_t line = instr ? instr->line : view->selection.block->line;
    SourcePlace place = instr ? replay_instr_place(view->replay, instr) : (SourcePlace){0};
    if (place.line) {
        place_describe(out, place);
        if (view->port.rect.width < WHOLE_CAPTION_FROM)
            return;
        text_add(out, ", ");
    }
    if (instr && instr->step)
        text_format(out, "%s from step %u, ", role_name(instr->role), instr->step);
    else if (line && function_input_kind(view->replay->fn) != INPUT_IR)
        text_format(out, "line %u, ", line);
    text_format(out, "row %u/%u", view_row(view) + 1, view->replay->listing.rows.count);
}

const Pane code_pane = {
    .title = "Code",
    .memory_size = sizeof(Regs),
    .forget = forget,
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
