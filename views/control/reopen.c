#include "views/control/reopen.h"

#include "base/memory.h"
#include "check/snapshots.h"
#include "compare/parting.h"
#include "views/control/focus.h"
#include "views/control/navigate.h"
#include "views/control/selection.h"
#include "views/control/spills.h"
#include "views/model/pairing.h"

void end_comparison(Explorer *ex)
{
    replay_free(ex->scene.rival);
    ex->scene.rival = NULL;
    if (ex->desk.focus == PANE_COMPARE)
        focus_pane(ex, PANE_CODE);
}

void adopt_replay(Explorer *ex, Replay *replay)
{
    end_comparison(ex);
    if (ex->scene.replay != replay)
        replay_free(ex->scene.replay);
    ex->scene.replay = replay;
    ex->scene.selection = (Selection){.bank = BANK_VGPR};
    ex->scene.watched = REG_NONE;
    quiz_move_on(&ex->scene.quiz);
    replay_show_debug(replay, ex->scene.shows_debug);
    if (ex->desk.focus == PANE_SPILLS)
        replay_explain(replay);
    if (!pane_is_available(&ex->display, ex->desk.focus))
        focus_pane(ex, PANE_CODE);
    display_forget(&ex->display);
    ex->scene.epoch++;
    select_row(ex, 0);
}

/* NULL after saying why. */
static Replay *run_setup(Explorer *ex, const Setup *setup)
{
    Diag diag = {0};
    progress_goes_on(&ex->progress, "Reading the function.");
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
    Setup setup = ex->scene.replay->setup;
    uint32_t last = allocation_span(setup.build->module, setup.function).last;
    while (!ex->scene.replay->findings->error_count && setup.snapshot++ < last &&
           open_setup(ex, &setup))
        continue;
}

static void go_to_crash(Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    StepId last = trace_last_step(replay->trace);
    seek_and_follow(ex, last);
    for (uint32_t i = 0; i < replay->findings->error_count; i++) {
        if (replay->findings->list.items[i].step == last) {
            go_to_finding(ex, i);
            break;
        }
    }
    raise_pane(ex, PANE_LOG);
}

void arrive(Explorer *ex)
{
    if (ex->scene.replay->setup.treatment == TAKE_AS_IT_IS &&
        !ex->scene.replay->allocation->cancelled)
        find_guilty_pass(ex);
    if (ex->scene.replay->trace->crash)
        go_to_crash(ex);
    else if (ex->scene.replay->findings->error_count)
        go_to_finding(ex, 0);
    else
        greet(ex);
}

void seek_lesson_start(Explorer *ex, const Lesson *lesson)
{
    Diag diag = {0};
    StepId last = trace_last_step(ex->scene.replay->trace);
    if (lesson->step)
        seek_and_follow(ex, MIN(lesson->step, last));
    if (lesson->step > last)
        diag_report(&diag, SEVERITY_ERROR, lesson->places[SETTING_STEP],
                    "the last step is %u, not %u", last, lesson->step);
    notify_diagnostics(ex, &diag);
}

void open_function(Explorer *ex, uint32_t function)
{
    Setup setup = setup_for_function(ex->scene.replay->setup, function);
    if (!open_setup(ex, &setup)) {
        focus_pane(ex, PANE_NOTES);
        return;
    }
    focus_pane(ex, PANE_CODE);
    arrive(ex);
}

void open_snapshot(Explorer *ex, uint32_t snapshot)
{
    Setup setup = setup_for_function(ex->scene.replay->setup, ex->scene.replay->setup.function);
    uint32_t label = ex->scene.selection.block->label;
    setup.snapshot = snapshot;
    if (!open_setup(ex, &setup))
        return;
    uncover(ex);
    FOR_BLOCKS (block, ex->scene.replay->fn)
        if (block->label == label)
            select_row(ex, listing_row(&ex->scene.replay->listing, block, NULL));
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

static Bookmark bookmark_of(const Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    const Instr *instr = ex->scene.selection.instr;
    while (instr && instr->step)
        instr = instr->prev;
    Bookmark mark = {
        .block = ex->scene.selection.block->index,
        .instr = instr ? instr->id + 1 : 0,
        .selection = ex->scene.selection,
        .watched = replay_input_ancestor(replay, ex->scene.watched),
        .step = current_step(ex),
        .at_end = current_step(ex) && current_step(ex) == trace_last_step(replay->trace),
        .decided = replay_input_ancestor(replay, replay_step(replay)->reg),
    };
    mark.selection.reg = replay_input_ancestor(replay, ex->scene.selection.reg);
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
    seek_keeping_selection(ex, matching_step(ex->scene.replay, mark));
    const Block *block = ex->scene.replay->fn->blocks.items[mark->block];
    select_row(ex, listing_row(&ex->scene.replay->listing, block, NULL));
    FOR_INSTRS (instr, block)
        if (instr->id + 1 == mark->instr)
            select_instr(ex, instr);
    pick_register(ex, mark->selection.reg);
    ex->scene.selection.bank = mark->selection.bank;
    ex->scene.watched = mark->watched;
}

void describe_changes(Text *out, const uint32_t *before, const uint32_t *after)
{
    const char *separator = "";
    for (int total = 0; total < TOTAL_KINDS; total++) {
        if (before[total] != after[total]) {
            text_format(out, "%s%s %u → %u", separator, total_name((Total)total), before[total],
                        after[total]);
            separator = ", ";
        }
    }
    text_add(out, *separator ? "" : "no count changes");
}

static void say_changes(Explorer *ex, const uint32_t *before, const uint32_t *after)
{
    const Allocation *allocation = ex->scene.replay->allocation;
    const char *by_whom = !build_has_compiler(allocation->setup.build) ? ""
                          : allocation_is_compilers(allocation)        ? ", as the compiler did"
                                                                : ", by regscope's allocator";
    Text changes = {0};
    describe_changes(&changes, before, after);
    notify(ex, after[TOTAL_ERRORS] > before[TOTAL_ERRORS] ? STYLE_ERROR : STYLE_GOOD,
           "Allocated again%s: %s. < undoes it.", by_whom, text_string(&changes));
    text_free(&changes);
}

void try_what_if(Explorer *ex, const Setup *setup)
{
    Bookmark mark = bookmark_of(ex);
    uint32_t before[TOTAL_KINDS];
    memcpy(before, ex->scene.replay->totals, sizeof before);
    if (!open_setup(ex, setup))
        return;
    return_to_bookmark(ex, &mark);
    if (trace_last_step(ex->scene.replay->trace))
        say_changes(ex, before, ex->scene.replay->totals);
}

/* Where the step put code that the other replay has elsewhere, or not at all. */
static void select_first_difference(Explorer *ex)
{
    Pairing pairing = {0};
    pairing_build(&pairing, ex->scene.replay, ex->scene.rival);
    FOR_EACH (pair, pairing) {
        if (pair->left && !pair->right && pair->left->kind == ROW_INSTR &&
            pair->left->instr->step == ex->scene.parting) {
            select_instr(ex, pair->left->instr);
            break;
        }
    }
    vec_free(pairing);
}

/* A rule can only be tried in regscope's allocator, so both sides have to be that. */
static bool leave_compiler(Explorer *ex)
{
    Setup setup = ex->scene.replay->setup;
    setup.ignores_compiler = true;
    return !allocation_is_compilers(ex->scene.replay->allocation) || open_setup(ex, &setup);
}

void compare_with(Explorer *ex, const Setup *setup)
{
    Setup other = *setup;
    other.ignores_compiler = true;
    Replay *rival = leave_compiler(ex) ? run_setup(ex, &other) : NULL;
    if (!rival)
        return;
    replay_free(ex->scene.rival);
    ex->scene.rival = rival;
    replay_show_debug(rival, ex->scene.shows_debug);
    StepId step = current_step(ex);
    ex->scene.parting =
        compare_parting_step((Trace *const[]){ex->scene.replay->trace, rival->trace});
    replay_seek(ex->scene.replay, step);
    focus_pane(ex, PANE_COMPARE);
    if (!ex->scene.parting) {
        seek_keeping_selection(ex, step);
        notify(ex, STYLE_GOOD, "Both rules give the same allocation.");
        return;
    }
    seek_and_follow(ex, ex->scene.parting);
    select_first_difference(ex);
    notify(ex, STYLE_GOOD,
           "The rules part at step %u. Stepping moves both; Esc ends the comparison.",
           ex->scene.parting);
}
