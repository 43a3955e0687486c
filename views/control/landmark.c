#include "views/control/landmark.h"

#include "base/memory.h"
#include "mir/print/print.h"
#include "trace/explain.h"
#include "views/control/focus.h"
#include "views/control/selection.h"

static RegName name_of(const Replay *replay, Reg reg)
{
    return reg_is_virtual(reg) ? replay_name(replay, reg) : (RegName){0};
}

static bool has_name(const Replay *replay, Reg reg, const RegName *name)
{
    return name->text[0] && strcmp(name_of(replay, reg).text, name->text) == 0;
}

static const char *title_of(Text *scratch, const Replay *replay, StepId step)
{
    text_clear(scratch);
    explain_title(scratch, replay->trace, step);
    return text_string(scratch);
}

static const char *spelling_of(Text *scratch, const Replay *replay, const Row *row)
{
    text_clear(scratch);
    if (row->kind == ROW_INSTR)
        print_instr(scratch, replay->fn, row->instr, PRINT_BRIEF);
    return text_string(scratch);
}

Landmark landmark_take(const Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    const Row *row = &replay->listing.rows.items[selected_row(ex)];
    Landmark mark = {
        .step = current_step(ex),
        .at_end = current_step(ex) && current_step(ex) == trace_last_step(replay->trace),
        .block = row->block->label,
        .row_in_block = selected_row(ex) - listing_row(&replay->listing, row->block, NULL),
        .decided = name_of(replay, replay_step(replay)->reg),
        .selected = name_of(replay, ex->scene.selection.reg),
        .watched = name_of(replay, ex->scene.watched),
        .selection = ex->scene.selection,
        .focus = ex->desk.focus,
    };
    Text scratch = {0};
    mark.title = arena_text(&mark.arena, title_of(&scratch, replay, mark.step));
    mark.instr = arena_text(&mark.arena, spelling_of(&scratch, replay, row));
    text_free(&scratch);
    return mark;
}

/* The lowest is the best: any likeness counts for more than any distance. */
static uint64_t remoteness(unsigned unlikeness, uint32_t position, uint32_t wanted)
{
    return (uint64_t)unlikeness << 32 | (MAX(position, wanted) - MIN(position, wanted));
}

static StepId find_step(const Replay *replay, const Landmark *mark)
{
    if (mark->at_end || !mark->step)
        return mark->step ? trace_last_step(replay->trace) : 0;
    Text scratch = {0};
    StepId found = 0;
    uint64_t least = UINT64_MAX;
    for (StepId step = 0; step <= trace_last_step(replay->trace); step++) {
        unsigned unlikeness =
            (strcmp(title_of(&scratch, replay, step), mark->title) != 0) +
            !has_name(replay, replay->trace->steps.items[step].reg, &mark->decided);
        uint64_t score = remoteness(unlikeness, step, mark->step);
        found = score < least ? step : found;
        least = MIN(least, score);
    }
    text_free(&scratch);
    return found;
}

static uint32_t find_row(const Replay *replay, const Landmark *mark)
{
    const Listing *listing = &replay->listing;
    Text scratch = {0};
    uint32_t found = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const Row *row = &listing->rows.items[i];
        unsigned unlikeness = 2 * (strcmp(spelling_of(&scratch, replay, row), mark->instr) != 0) +
                              (row->block->label != mark->block);
        uint64_t score =
            remoteness(unlikeness, i - listing_row(listing, row->block, NULL), mark->row_in_block);
        found = score < least ? i : found;
        least = MIN(least, score);
    }
    text_free(&scratch);
    return found;
}

static Reg find_register(const Replay *replay, const RegName *name)
{
    FOR_EACH (vreg, replay->fn->vregs)
        if (has_name(replay, (*vreg)->reg, name))
            return (*vreg)->reg;
    return REG_NONE;
}

void landmark_return(Explorer *ex, Landmark *mark)
{
    const Replay *replay = ex->scene.replay;
    Selection *selection = &ex->scene.selection;
    seek_keeping_selection(ex, find_step(replay, mark));
    select_row(ex, find_row(replay, mark));
    pick_register(ex, mark->selected.text[0] ? find_register(replay, &mark->selected)
                                             : mark->selection.reg);
    if (mark->selection.bank != BANK_AGPR || replay->fn->subtarget.has_agprs)
        select_bank(ex, mark->selection.bank);
    if (mark->selection.finding <= replay->findings->list.count)
        selection->finding = mark->selection.finding;
    if (selection->reg || mark->selection.subject == SUBJECT_INSTR)
        selection->subject = MIN(mark->selection.subject, SUBJECT_REGISTER);
    ex->scene.watched = find_register(replay, &mark->watched);
    focus_pane(ex, pane_is_available(&ex->display, mark->focus) ? mark->focus : PANE_CODE);
    arena_free(&mark->arena);
}
