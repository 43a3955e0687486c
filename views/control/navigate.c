#include "views/control/navigate.h"

#include "views/control/focus.h"
#include "views/control/predict.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"
#include "views/control/spills.h"

/* A jump is of no use behind a maximised pane that does not show it. */
static void show_result_in(Explorer *ex, PaneId pane)
{
    uncover(ex);
    if (ex->desk.maximised && ex->desk.focus != PANE_COMPARE && ex->desk.focus != PANE_CODE)
        focus_pane(ex, pane);
    else if (pane != PANE_CODE)
        raise_pane(ex, pane);
}

static void go_to_instr(Explorer *ex, const Instr *instr)
{
    if (!instr->block)
        seek_keeping_selection(ex, instr->step);
    if (instr->block)
        select_instr(ex, instr);
    show_result_in(ex, PANE_CODE);
}

static void go_to_register(Explorer *ex, Reg reg)
{
    if (reg_is_virtual(reg) && !replay_vreg(ex->scene.replay, reg))
        seek_keeping_selection(ex, replay_birth(ex->scene.replay, reg)->step);
    reveal_register(ex, reg);
    if (ex->desk.focus == PANE_CODE || ex->desk.focus == PANE_REGISTERS ||
        ex->desk.focus == PANE_QUEUE)
        raise_pane(ex, PANE_SELECTION);
    else
        focus_pane(ex, PANE_SELECTION);
}

void follow_link(Explorer *ex, Link link)
{
    switch (link.kind) {
    case LINK_STEP:
        seek_and_follow(ex, link.number);
        show_result_in(ex, PANE_STEP);
        break;
    case LINK_REGISTER:
        go_to_register(ex, link.number);
        break;
    case LINK_BLOCK:
        select_row(ex, ex->scene.replay->listing.block_rows.items[link.number]);
        show_result_in(ex, PANE_CODE);
        break;
    case LINK_INSTR:
        go_to_instr(ex, link.instr);
        break;
    case LINK_FINDING:
        go_to_finding(ex, link.number);
        break;
    case LINK_CHOICE:
        predict_choose(ex, link.number);
        break;
    case LINK_SPILLS:
        go_to_blame(ex, link.number);
        break;
    case LINK_PANE:
        show_pane(ex, (PaneId)link.number);
        break;
    default:
        break;
    }
}

static const Operand *first_register_operand(const Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_REG && op->reg)
            return op;
    return NULL;
}

void go_to_finding(Explorer *ex, uint32_t index)
{
    const Finding *finding = &ex->scene.replay->findings->list.items[index];
    StepId last = trace_last_step(ex->scene.replay->trace);
    seek_and_follow(ex, finding->step ? finding->step : last);
    if (finding->instr && !finding->instr->block)
        seek_keeping_selection(ex, last);
    const Operand *op = NULL;
    if (finding->instr && finding->instr->block) {
        select_instr(ex, finding->instr);
        op = first_register_operand(finding->instr);
    } else if (finding->block) {
        select_row(ex, listing_row(&ex->scene.replay->listing, finding->block, NULL));
    }
    if (op && !ex->scene.selection.reg)
        pick_register(ex, op->was ? op->was : op->reg);
    ex->scene.selection.finding = index + 1;
    uncover(ex);
    raise_pane(ex, PANE_STEP);
    raise_pane(ex, PANE_FINDINGS);
}

void go_to_next_finding(Explorer *ex)
{
    uint32_t count = ex->scene.replay->findings->list.count;
    if (count)
        go_to_finding(ex, ex->scene.selection.finding % count);
    else if (!ex->scene.replay->allocation->findings)
        notify(ex, STYLE_WARNING, "The code was not checked.");
    else
        notify(ex, STYLE_GOOD, "The checker has no findings for this function.");
}

void go_to_line(Explorer *ex, uint32_t line)
{
    const Listing *listing = &ex->scene.replay->listing;
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const Row *row = &listing->rows.items[i];
        if (row->kind <= ROW_INSTR && (row->instr ? row->instr->line : row->block->line) >= line) {
            select_row(ex, i);
            show_result_in(ex, PANE_CODE);
            return;
        }
    }
    notify(ex, STYLE_ERROR, "This function ends before line %u.", line);
}

/* Peaks are taken block by block, from the highest down. */
static bool ranks_before(uint32_t live, const Block *block, uint32_t other_live, const Block *other)
{
    return live != other_live ? live > other_live : block->index < other->index;
}

void go_to_next_peak(Explorer *ex)
{
    PressureMap *map = ex->scene.replay->pressure;
    Bank bank = ex->scene.selection.bank;
    const Block *here = ex->scene.selection.block;
    PressurePeak own = pressure_of_block(map, here);
    bool on_peak =
        own.peak_at[bank] && own.peak_at[bank] == ex->scene.selection.instr && ex->on_peak_tour;
    const Instr *best = NULL;
    uint32_t best_live = 0;
    FOR_BLOCKS (block, ex->scene.replay->fn) {
        PressurePeak peak = pressure_of_block(map, block);
        uint32_t live = peak.peak.live[bank];
        if (!peak.peak_at[bank] ||
            (on_peak && !ranks_before(own.peak.live[bank], here, live, block)))
            continue;
        if (!best || live > best_live) {
            best = peak.peak_at[bank];
            best_live = live;
        }
    }
    ex->on_peak_tour = best != NULL;
    if (!best) {
        notify(ex, STYLE_TEXT, "There is no lower peak; ^ starts again from the highest.");
        return;
    }
    select_instr(ex, best);
    raise_pane(ex, PANE_LIVE);
    notify(ex, STYLE_TEXT, "%s: %u %s are live here, in bb.%u.",
           on_peak ? "Next peak" : "Highest peak", best_live, bank_plural(bank),
           best->block->label);
}

static bool mentions(const Row *row, Reg reg, bool def)
{
    if (row->kind != ROW_INSTR)
        return false;
    FOR_OPERANDS (op, row->instr)
        if (operand_concerns(op, reg) && operand_is_def(op) == def)
            return true;
    return false;
}

void go_to_next_mention(Explorer *ex, int direction, bool def)
{
    const Listing *listing = &ex->scene.replay->listing;
    Reg reg = ex->scene.selection.reg;
    if (!reg) {
        notify(ex, STYLE_TEXT, "Select a register first: l picks one from the instruction.");
        return;
    }
    uint32_t count = listing->rows.count;
    uint32_t row = selected_row(ex);
    for (uint32_t tried = 0; tried < count; tried++) {
        row = (row + count + (uint32_t)direction) % count;
        if (mentions(&listing->rows.items[row], reg, def)) {
            select_row(ex, row);
            return;
        }
    }
    notify(ex, STYLE_TEXT, "%s has no %s at this step.", replay_name(ex->scene.replay, reg).text,
           def ? "def" : "use");
}

void go_to_inserting_step(Explorer *ex)
{
    const Instr *instr = ex->scene.selection.instr;
    if (!instr || !instr->step) {
        notify(ex, STYLE_TEXT, "No step inserted this; inserted code is marked with +.");
        return;
    }
    seek_and_follow(ex, instr->step);
    if (instr->block)
        select_instr(ex, instr);
    raise_pane(ex, PANE_STEP);
}
