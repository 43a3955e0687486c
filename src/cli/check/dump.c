/* Judges each snapshot of a `-print-after` dump, to name the pass that brings a finding in. */
#include "check/snapshots.h"
#include "cli/check/job.h"

typedef struct {
    FindingKind kind;
    uint32_t block; /* its label */
} Seen;

typedef struct {
    Job *job;
    AllocationSpan span;
    Function *before; /* the snapshot before that, or NULL */
    VEC(Seen) seen;
    uint32_t errors; /* in the previous snapshot */
} Walk;

static bool first_sight(Walk *walk, const Finding *finding)
{
    Seen sight = {finding->kind, finding->block ? finding->block->label : UINT32_MAX};
    FOR_EACH (seen, walk->seen)
        if (seen->kind == sight.kind && seen->block == sight.block)
            return false;
    vec_push(walk->seen, sight);
    return true;
}

/* Later passes renumber blocks, so an error is new only if there are now more of them. Warnings
 * are about where the allocator inserts code, and mean nothing before or after it. */
static void judge_snapshot(Walk *walk, Function *fn, uint32_t position)
{
    Job *job = walk->job;
    bool allocating = position >= walk->span.first && position <= walk->span.last;
    Findings *findings = check_function(&(CheckRequest){
        .after = fn, .before = allocating ? walk->before : NULL, .rule = job->options->rule});
    FOR_EACH (finding, findings->list) {
        bool is_error = finding->severity == SEVERITY_ERROR;
        if (!is_error && !allocating)
            continue;
        if (first_sight(walk, finding) && (allocating || findings->error_count > walk->errors))
            report_finding(job, fn, finding, module_snapshot(job->module, job->index, position));
    }
    walk->errors = findings->error_count;
    findings_free(findings);
}

void job_run_on_dump(Job *job)
{
    uint32_t count = module_snapshot_count(job->module, job->index);
    Walk walk = {.job = job, .span = allocation_span(job->module, job->index)};
    const char *name = module_function_name(job->module, job->index);
    int32_t namesake = job->input ? module_find_function(job->input, name) : -1;
    if (namesake >= 0)
        walk.before = module_load(job->input, (uint32_t)namesake, &job->diag);

    for (uint32_t i = 0; i < count && !job->diag.error_count; i++) {
        Function *fn = module_load_snapshot(job->module, job->index, i, &job->diag);
        if (!fn)
            break;
        if (i == 0)
            report_function(job, fn, BASIS_DUMP);
        bool judged = !function_is_too_early(fn);
        if (judged)
            judge_snapshot(&walk, fn, i);
        if (judged && i + 1 == walk.span.first && !walk.before)
            walk.before = fn;
        else
            function_free(fn);
    }
    if (walk.before)
        function_free(walk.before);
    vec_free(walk.seen);
}
