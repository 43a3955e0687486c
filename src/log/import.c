/* One function's runs, from its first code to wherever the log ends. */
#include "analysis/cfg.h"
#include "log/printout.h"

#include <math.h>

static void name_blocks(Importer *im, const LoggedFunction *logged)
{
    Lister lister = lister_for(logged->runs, logged->input);
    uint32_t index = 0;
    for (Lines rest = logged->input, line; lines_take(&rest, &line);)
        if (lister_read(&lister, line) == LISTED_HEADING && index < im->fn->blocks.count)
            fragments_name_block(im->fragments, lister.label, im->fn->blocks.items[index++]);
}

/* The compiler takes them out of the code until it has finished. */
static void remove_debug_instrs(Function *fn)
{
    FOR_BLOCKS (block, fn) {
        for (Instr *instr = block->first, *next; instr; instr = next) {
            next = instr->next;
            if (instr_is_debug(instr))
                instr_remove(fn, instr);
        }
    }
}

static bool take_dump(Importer *im, Changes *changes)
{
    Printout printout = {0};
    bool whole = im->run->dump.start && printout_read(im, &printout, im->run->dump, (Lister){0});
    if (whole)
        printout_take(im, &printout, true, changes);
    printout_free(&printout);
    return whole;
}

/* Step 0 has the first dump's numbers and intervals. Registers are never separated here, as that
 * would take numbers which the log gives to others. */
static void prepare_input(Importer *im)
{
    Function *fn = im->fn;
    remove_debug_instrs(fn);
    if (!fn->cfg)
        fn->cfg = cfg_build(fn);
    fn->unit_ranges = ARENA_ARRAY(&fn->arena, Range *, unit_count);
    numbering_build(fn);
    entries_index(im);
    im->liveness = liveness_new(fn);
    FOR_EACH (vreg, fn->vregs) {
        (*vreg)->weight = NAN;
        (*vreg)->stage = STAGE_UNKNOWN;
    }
    Trace before = {0};
    im->recorder.trace = &before;
    if (!im->run->fast && take_dump(im, &(Changes){0}))
        read_dumped_intervals(im, im->run->intervals);
    settle_registers(im);
    compute_fixed_ranges(im);
    prologue_prepare(im->request->rule, fn);
    vec_free(before.effects);
    im->recorder.trace = NULL;
    *im->result = (Imported){0};
}

static void begin_round(Importer *im, bool is_first)
{
    const Run *run = im->run;
    Changes changes = {0};
    if (!is_first && take_dump(im, &changes)) {
        read_dumped_intervals(im, run->intervals);
        step_of_changes(im, &changes, run->dump);
    } else if (!is_first && run_has_work(run)) {
        im->recorder.round = run->round;
        lose_track(im);
    }
    im->recorder.round = run->round;
    im->line = im->step_start = run->opening;
    step_begin(im, DOING_NOTHING, STEP_ROUND, 0, NULL, REG_NONE);
    uint32_t queued = 0;
    for (Lines rest = run->decisions, line;
         lines_take(&rest, &line) && !line_starts(line, "selectOrSplit ");)
        queued += line_starts(line, "Enqueuing ");
    if (queued || (!run_has_work(run) && run->has_banner))
        record_remark(&im->recorder,
                      REMARK(queued ? REMARK_QUEUE_FILLED : REMARK_ROUND_EMPTY, queued));
    FOR_EACH (vreg, im->fn->vregs)
        if ((*vreg)->mentions && (*vreg)->original != (*vreg)->reg)
            EDIT(im->fn, (*vreg)->original, (*vreg)->reg);
}

/* The step that the crash interrupted keeps the compiler's last words. */
static void end_part(Importer *im)
{
    Lines rest = im->rest;
    im->line = im->recorder.trace->crash ? (Lines){rest.end, rest.end, 0} : rest;
    step_end(im);
}

static bool all_have_places(const Function *fn)
{
    FOR_EACH (vreg, fn->vregs)
        for (const Operand *op = (*vreg)->mentions; op && (*vreg)->fate != FATE_ASSIGNED;
             op = op->next_mention)
            if (!operand_is_kept_for_remats(op))
                return false;
    return true;
}

static void follow_greedy_run(Importer *im, bool is_first)
{
    Trace *trace = im->recorder.trace;
    begin_round(im, is_first);
    im->rest = im->run->decisions;
    /* The code starts as the rewriter lists it, which is after whatever is left of these. */
    if (is_first && !im->run->dump.start)
        im->rest.start = im->rest.end;
    find_turns(im);
    follow_decisions(im);
    end_part(im);
    bool is_over = im->run->rewriter.start || (all_have_places(im->fn) && !trace->ends_in_edit);
    if (trace->crash || !is_over)
        return;
    selection_end(im);
    remove_remat_sources(im);
    step_end(im);
    if (follow_rewriter(im)) {
        /* The rewriter has no last line, so its part may hold what the next pass says. */
        im->rest = im->run->rewriter;
        follow_aftermath(im);
        end_part(im);
        return;
    }
    for (im->rest = im->run->rewriter; lines_take(&im->rest, &im->line) && !meet_crash(im);)
        ;
    if (!trace->crash && run_has_work(im->run)) {
        rewrite_by_assignments(im);
        trace->own_rewriter = true;
    }
}

static void importer_free(Importer *im)
{
    fragments_free(im->fragments);
    liveness_free(im->liveness);
    text_free(&im->scratch);
    map_free(&im->entry_positions);
    map_free(&im->turns);
    edit_free(&im->edit);
    vec_free(im->partners);
    vec_free(im->entries);
    vec_free(im->tries);
    vec_free(im->separated);
    vec_free(im->remat_sources);
}

static void note_ending(Importer *im)
{
    Trace *trace = im->recorder.trace;
    trace->is_cut = trace->ends_in_edit || function_has_virtual_registers(im->fn);
    if (!trace->crash)
        return;
    /* The last step is closed, and takes this remark along with its own. */
    record_remark(&im->recorder, (Remark){.kind = REMARK_LOG_CRASH, .name = trace->crash});
    vec_last(trace->steps).notes_end = trace->notes.count;
}

Trace *log_import(const ImportRequest *request, Function *fn, const Imported **imported)
{
    const LoggedFunction *logged = &request->log->functions.items[request->function];
    Importer im = {.request = request,
                   .run = logged->runs,
                   .fn = fn,
                   .result = ARENA_NEW(&fn->arena, Imported),
                   .fragments = fragments_new(fn, request->read_mir)};
    *imported = im.result;
    name_blocks(&im, logged);
    prepare_input(&im);
    im.recorder = record_start(fn, request->rule);
    Trace *trace = im.recorder.trace;
    trace->is_logged = true;
    trace->is_fast = logged->runs->fast;
    trace->starts_late = logged->starts_late;
    trace->lacks_others = logged == &vec_last(request->log->functions) &&
                          (request->log->has_left_out || request->log->unallocated.start ||
                           request->log->stray_crash.start);
    vec_push_in(&fn->arena, im.result->step_lines, logged->input);
    for (; im.run < logged->runs + logged->run_count && !trace->crash; im.run++) {
        if (im.run->fast)
            follow_fast_run(&im);
        else
            follow_greedy_run(&im, im.run == logged->runs);
        im.rest = im.run->aftermath;
        if (!trace->crash && im.rest.start) {
            follow_aftermath(&im);
            end_part(&im);
        }
    }
    note_ending(&im);
    importer_free(&im);
    return record_finish(&im.recorder);
}
