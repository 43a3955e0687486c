#include "views/control/selection.h"

void select_row(Explorer *ex, uint32_t row)
{
    const Row *at = &ex->scene.replay->listing.rows.items[row];
    ex->scene.selection.block = at->block;
    ex->scene.selection.instr = at->instr || at->kind == ROW_HEADING ? at->instr : at->block->last;
    ex->scene.version++;
}

void select_instr(Explorer *ex, const Instr *instr)
{
    select_row(ex, listing_row(&ex->scene.replay->listing, instr->block, instr));
}

void select_bank(Explorer *ex, Bank bank)
{
    if (bank != BANK_SPECIAL)
        ex->scene.selection.bank = bank;
    ex->scene.version++;
}

void pick_register(Explorer *ex, Reg reg)
{
    ex->scene.selection.reg = reg;
    ex->scene.selection.candidate = REG_NONE;
    ex->scene.selection.subject = reg ? SUBJECT_REGISTER : SUBJECT_INSTR;
    select_bank(ex, replay_bank(ex->scene.replay, reg));
}

void reveal_register(Explorer *ex, Reg reg)
{
    pick_register(ex, reg);
    const Listing *listing = &ex->scene.replay->listing;
    const Range *range = replay_range(ex->scene.replay, reg);
    if (range && !range_live_at(range, row_slot(&listing->rows.items[selected_row(ex)])))
        select_row(ex, listing_row_at(listing, range_start(range)));
}

void select_candidate(Explorer *ex, Reg phys)
{
    ex->scene.selection.candidate = phys;
    ex->scene.selection.subject = SUBJECT_CANDIDATE;
    select_bank(ex, phys_info(phys)->bank);
}

static Reg existing_ancestor(const Replay *replay, Reg reg)
{
    while (reg_is_virtual(reg) && !replay_vreg(replay, reg))
        reg = replay_birth(replay, reg)->parent;
    return reg;
}

void seek_keeping_selection(Explorer *ex, StepId step)
{
    Selection *selection = &ex->scene.selection;
    const Instr *anchor = selection->instr;
    while (anchor && anchor->step)
        anchor = anchor->prev;
    bool last = step >= trace_last_step(ex->scene.replay->trace);
    quiz_move_on(&ex->scene.quiz);
    replay_seek(ex->scene.replay, step);
    if (ex->scene.rival)
        replay_seek(ex->scene.rival, last ? trace_last_step(ex->scene.rival->trace) : step);
    if (selection->instr && !selection->instr->block)
        selection->instr = anchor && anchor->block ? anchor : NULL;
    if (selection->instr)
        selection->block = selection->instr->block;
    selection->reg = existing_ancestor(ex->scene.replay, selection->reg);
    ex->scene.epoch++;
    ex->scene.version++;
}

/* The first in the code of those that the step inserted, or NULL. */
static const Instr *first_inserted(const Replay *replay)
{
    const uint32_t *rows = replay->listing.instr_rows.items;
    const Instr *first = NULL;
    Effects effects = step_effects(replay->trace, replay->trace->position);
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_INSERTED && effect->instr->block &&
            (!first || rows[effect->instr->id] < rows[first->id]))
            first = effect->instr;
    return first;
}

static const Instr *culprit(const Explorer *ex)
{
    FOR_EACH (finding, ex->scene.replay->findings->list)
        if (finding->severity == SEVERITY_ERROR && finding->step == current_step(ex) &&
            finding->step && finding->instr && finding->instr->block)
            return finding->instr;
    return NULL;
}

void seek_and_follow(Explorer *ex, StepId step)
{
    seek_keeping_selection(ex, step);
    const Step *taken = replay_step(ex->scene.replay);
    pick_register(ex, taken->reg);
    if (taken->kind == STEP_ROUND)
        select_bank(ex, taken->round == ROUND_SGPR ? BANK_SGPR : BANK_VGPR);
    const Range *range = replay_range(ex->scene.replay, taken->reg);
    const Instr *instr = culprit(ex) ? culprit(ex) : first_inserted(ex->scene.replay);
    if (instr)
        select_instr(ex, instr);
    else if (range)
        select_row(ex, listing_row_at(&ex->scene.replay->listing, range_start(range)));
}
