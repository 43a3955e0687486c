#include "base/memory.h"
#include "check/checker.h"
#include "check/snapshots.h"
#include "mir/read/module.h"

const Filling *checker_fillings(Checker *c)
{
    if (!c->fillings)
        c->fillings = fillings_find(&c->arena, c->flow);
    return c->fillings;
}

static void lower_functions(Checker *c)
{
    const Function *before = c->request->before;
    CodeOptions options = {.is_replay = c->request->trace != NULL,
                           .halves = function_uses_halves(c->fn) ||
                                     (before && function_uses_halves(before))};
    c->code = code_lower(&c->arena, c->fn, options, &c->pace);
    options.is_input = true;
    /* The unseen code after an excerpt cannot be run or compared. */
    if (before && !function_is_cut(before) && !function_is_cut(c->fn))
        c->input = code_lower(&c->arena, before, options, &c->pace);
}

static void compare_with_input(Checker *c)
{
    pair_anchors(c);
    /* A value that is wrong on a whole path would be wrong in its lanes too, and told twice. */
    if (c->input && pace_begins(&c->pace, "Checking the values.") && check_values(c) &&
        pace_begins(&c->pace, "Checking the lanes."))
        check_lanes(c);
    values_settle_doubts(c);
}

static void judge_code(Checker *c)
{
    windows_find(c);
    waterfalls_find(c);
    if (c->input && !c->pace.cancelled)
        compare_with_input(c);
    if (!c->input && pace_begins(&c->pace, "Checking the reads.")) {
        waterfalls_report(c);
        check_unwritten(c);
    }
    if (c->pace.cancelled)
        return;
    check_reserved(c);
    windows_report(c);
    c->findings->alone = !c->input;
}

static void check_code(Checker *c)
{
    if (pace_begins(&c->pace, "Following the values."))
        lower_functions(c);
    if (!c->pace.cancelled)
        c->flow = flow_build(&c->arena, c->code, c->fn);
    if (!pace_begins(&c->pace, "Checking the exec masks."))
        return;
    c->exec = exec_map_new(c->fn);
    judge_code(c);
    exec_map_free(c->exec);
}

Findings *check_function(const CheckRequest *request)
{
    Checker c = {.request = request,
                 .fn = request->after,
                 .findings = NEW(Findings),
                 .pace = {.progress = request->progress}};
    if (!request->after->cfg)
        request->after->cfg = cfg_build(request->after);
    check_frame(&c);
    if (check_trace(&c) && c.fn->blocks.count &&
        !(request->ends_dump && function_is_too_early(c.fn)))
        check_code(&c);
    if (!c.pace.cancelled)
        check_coverage(&c);
    findings_finish(c.findings);
    arena_free(&c.arena);
    return c.findings;
}
