#include "views/control/reopen.h"

#include "base/memory.h"
#include "check/snapshots.h"
#include "compare/compare.h"
#include "views/control/focus.h"
#include "views/control/navigate.h"
#include "views/control/selection.h"

uint32_t snapshot_count(const Explorer *ex)
{
    return setup_snapshot_count(&ex->replay->setup);
}

void end_comparison(Explorer *ex)
{
    replay_free(ex->rival);
    ex->rival = NULL;
    if (ex->focus == PANE_COMPARE)
        focus_pane(ex, PANE_CODE);
}

void adopt_replay(Explorer *ex, Replay *replay)
{
    end_comparison(ex);
    if (ex->replay != replay)
        replay_free(ex->replay);
    ex->replay = replay;
    ex->selection = (Selection){.bank = BANK_VGPR};
    ex->watched = REG_NONE;
    ex->window.manual = false;
    ex->epoch++;
    select_row(ex, 0);
}

/* NULL after saying why. */
static Replay *run_setup(Explorer *ex, const Setup *setup)
{
    Diag diag = {0};
    Replay *replay = replay_load(setup, &diag);
    if (replay)
        replay_run(replay, &ex->progress, &diag);
    notify_diagnostics(ex, &diag);
    if (!replay || !replay->allocation->cancelled)
        return replay;
    replay_free(replay);
    notify(ex, STYLE_WARNING, "Cancelled.");
    return NULL;
}

bool open_setup(Explorer *ex, const Setup *setup)
{
    Replay *replay = run_setup(ex, setup);
    if (replay)
        adopt_replay(ex, replay);
    return replay != NULL;
}

/* Stops at the first pass of the allocator after which there is an error, or else at its last. */
static void find_guilty_pass(Explorer *ex)
{
    Setup setup = ex->replay->setup;
    uint32_t last = allocation_span(setup.build->module, setup.function).last;
    while (!ex->replay->findings->error_count && setup.snapshot++ < last && open_setup(ex, &setup))
        continue;
}

void arrive(Explorer *ex)
{
    if (ex->replay->setup.treatment == TAKE_AS_IT_IS && !ex->replay->allocation->cancelled)
        find_guilty_pass(ex);
    if (ex->replay->findings->error_count)
        go_to_finding(ex, 0);
    else
        raise_pane(ex, PANE_REGISTERS);
}

void open_function(Explorer *ex, uint32_t function)
{
    Setup setup = setup_for_function(ex->replay->setup, function);
    if (!open_setup(ex, &setup)) {
        focus_pane(ex, PANE_NOTES);
        return;
    }
    focus_pane(ex, PANE_CODE);
    arrive(ex);
}

void open_snapshot(Explorer *ex, uint32_t snapshot)
{
    Setup setup = setup_for_function(ex->replay->setup, ex->replay->setup.function);
    uint32_t label = ex->selection.block->label;
    setup.snapshot = snapshot;
    if (!open_setup(ex, &setup))
        return;
    uncover(ex);
    FOR_BLOCKS (block, ex->replay->fn)
        if (block->label == label)
            select_row(ex, listing_row(&ex->replay->listing, block, NULL));
}

/* The user's place in terms of the input, which all allocations of a function share. */
typedef struct {
    uint32_t block;
    uint32_t instr; /* one more than its id; 0 for the heading */
    Selection selection;
    Reg watched;
    StepId step;
    bool at_end;
    Reg decided;     /* the register from the input that the step was about, or REG_NONE */
    uint32_t visits; /* how many earlier steps had touched it */
} Bookmark;

static Reg input_ancestor(const Replay *replay, Reg reg)
{
    while (reg_is_virtual(reg) && replay_birth(replay, reg)->step)
        reg = replay_birth(replay, reg)->parent;
    return reg;
}

static Bookmark bookmark_of(const Explorer *ex)
{
    const Replay *replay = ex->replay;
    const Instr *instr = ex->selection.instr;
    while (instr && instr->step)
        instr = instr->prev;
    Bookmark mark = {
        .block = ex->selection.block->index,
        .instr = instr ? instr->id + 1 : 0,
        .selection = ex->selection,
        .watched = input_ancestor(replay, ex->watched),
        .step = current_step(ex),
        .at_end = current_step(ex) && current_step(ex) == trace_last_step(replay->trace),
        .decided = input_ancestor(replay, replay_step(replay)->reg),
    };
    mark.selection.reg = input_ancestor(replay, ex->selection.reg);
    if (mark.decided)
        FOR_EACH (step, replay->register_steps[vreg_index(mark.decided)])
            mark.visits += *step < mark.step;
    return mark;
}

static StepId matching_step(const Replay *replay, const Bookmark *mark)
{
    const Numbers *steps =
        mark->decided ? &replay->register_steps[vreg_index(mark->decided)] : NULL;
    if (steps && steps->count)
        return steps->items[MIN(mark->visits, steps->count - 1)];
    return mark->at_end ? trace_last_step(replay->trace) : mark->step;
}

static void return_to_bookmark(Explorer *ex, const Bookmark *mark)
{
    seek_keeping_selection(ex, matching_step(ex->replay, mark));
    const Block *block = ex->replay->fn->blocks.items[mark->block];
    select_row(ex, listing_row(&ex->replay->listing, block, NULL));
    FOR_INSTRS (instr, block)
        if (instr->id + 1 == mark->instr)
            select_instr(ex, instr);
    pick_register(ex, mark->selection.reg);
    ex->selection.bank = mark->selection.bank;
    ex->watched = mark->watched;
}

static void say_changes(Explorer *ex, const uint32_t *before, const uint32_t *after)
{
    const Allocation *allocation = ex->replay->allocation;
    const char *by_whom = !allocation->setup.build->compile      ? ""
                          : allocation->origin == ORIGIN_COMPILE ? ", as the compiler did"
                                                                 : ", by regscope's allocator";
    Text changes = {0};
    for (int total = 0; total < TOTAL_KINDS; total++)
        if (before[total] != after[total])
            text_format(&changes, "%s%s %u → %u", changes.count ? ", " : "",
                        total_name((Total)total), before[total], after[total]);
    notify(ex, after[TOTAL_ERRORS] > before[TOTAL_ERRORS] ? STYLE_ERROR : STYLE_GOOD,
           "Allocated again%s: %s. < undoes it.", by_whom,
           changes.count ? text_string(&changes) : "no count changes");
    text_free(&changes);
}

void try_what_if(Explorer *ex, const Setup *setup)
{
    Bookmark mark = bookmark_of(ex);
    uint32_t before[TOTAL_KINDS];
    memcpy(before, ex->replay->totals, sizeof before);
    if (!open_setup(ex, setup))
        return;
    return_to_bookmark(ex, &mark);
    if (trace_last_step(ex->replay->trace))
        say_changes(ex, before, ex->replay->totals);
}

/* Where the step put code that the other replay has elsewhere, or not at all. */
static void select_first_difference(Explorer *ex)
{
    pairing_build(&ex->pairing, ex->replay, ex->rival);
    FOR_EACH (pair, ex->pairing) {
        if (pair->left && !pair->right && pair->left->kind == ROW_INSTR &&
            pair->left->instr->step == ex->parting) {
            select_instr(ex, pair->left->instr);
            return;
        }
    }
}

/* A rule can only be tried in regscope's allocator, so both sides have to be that. */
static bool leave_compiler(Explorer *ex)
{
    Setup setup = ex->replay->setup;
    setup.ignores_compiler = true;
    return ex->replay->allocation->origin != ORIGIN_COMPILE || open_setup(ex, &setup);
}

void compare_with(Explorer *ex, const Setup *setup)
{
    Setup other = *setup;
    other.ignores_compiler = true;
    Replay *rival = leave_compiler(ex) ? run_setup(ex, &other) : NULL;
    if (!rival)
        return;
    replay_free(ex->rival);
    ex->rival = rival;
    StepId step = current_step(ex);
    ex->parting = compare_parting_step((Trace *const[]){ex->replay->trace, rival->trace});
    replay_seek(ex->replay, step);
    focus_pane(ex, PANE_COMPARE);
    if (!ex->parting) {
        seek_keeping_selection(ex, step);
        notify(ex, STYLE_GOOD, "Both rules give the same allocation.");
        return;
    }
    seek_and_follow(ex, ex->parting);
    select_first_difference(ex);
    notify(ex, STYLE_GOOD,
           "The rules part at step %u. Stepping moves both; Esc ends the comparison.", ex->parting);
}
