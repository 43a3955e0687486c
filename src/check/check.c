#include "base/memory.h"
#include "check/checker.h"
#include "mir/read/module.h"

const Flow *checker_flow(Checker *c)
{
    if (!c->flow)
        c->flow = flow_build(&c->arena, c->code, c->fn);
    return c->flow;
}

const Filling *checker_fillings(Checker *c)
{
    if (!c->fillings)
        c->fillings = fillings_find(&c->arena, checker_flow(c));
    return c->fillings;
}

static void lower_functions(Checker *c)
{
    const Function *before = c->request->before;
    CodeOptions options = {.is_replay = c->request->trace != NULL,
                           .halves = function_uses_halves(c->fn) ||
                                     (before && function_uses_halves(before))};
    c->code = code_lower(&c->arena, c->fn, options);
    options.is_input = true;
    /* The unseen code after an excerpt cannot be run or compared. */
    if (before && !function_is_cut(before) && !function_is_cut(c->fn))
        c->input = code_lower(&c->arena, before, options);
}

static void check_code(Checker *c)
{
    lower_functions(c);
    c->exec = exec_map_new(c->fn);
    windows_find(c);
    if (c->input)
        pair_anchors(c);
    check_reserved(c);
    /* A value that is wrong on a whole path would be wrong in its lanes too, and told twice. */
    if (c->input && progress_goes_on(&c->request->progress, "Checking the values.") &&
        check_values(c))
        check_lanes(c);
    values_settle_doubts(c);
    if (!c->input) {
        check_waterfalls(c);
        check_unwritten(c);
    }
    windows_report(c);
    exec_map_free(c->exec);
}

Findings *check_function(const CheckRequest *request)
{
    Checker c = {.request = request, .fn = request->after, .findings = NEW(Findings)};
    if (!request->after->cfg)
        request->after->cfg = cfg_build(request->after);
    check_frame(&c);
    if (check_trace(&c) && c.fn->blocks.count)
        check_code(&c);
    check_coverage(&c);
    findings_finish(c.findings);
    arena_free(&c.arena);
    return c.findings;
}
