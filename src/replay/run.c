/* Making an allocation's steps and findings. */
#include "alloc/follow/reference.h"
#include "analysis/analyse.h"
#include "analysis/intervals.h"
#include "base/memory.h"
#include "check/snapshots.h"
#include "mir/copy.h"
#include "replay/allocation.h"

#include <stdio.h>

typedef struct {
    Allocation *allocation;
    const Progress *progress;
} Watcher;

static bool tell(const Watcher *watcher, const char *status)
{
    if (watcher->progress && !progress_goes_on(watcher->progress, status))
        watcher->allocation->cancelled = true;
    return !watcher->allocation->cancelled;
}

static bool watch_round(void *context, Round round, StepId steps, uint32_t queued)
{
    Allocation *allocation = ((Watcher *)context)->allocation;
    allocation->cancelled |= allocation->setup.most_steps && steps > allocation->setup.most_steps;
    Text status = {0};
    text_format(&status, "Allocating: %s round, %u steps, %u in the queue.", round_name(round),
                steps, queued);
    bool goes_on = tell(context, text_string(&status));
    text_free(&status);
    return goes_on;
}

static void report_import(const Allocation *allocation, Diag *diag)
{
    const Imported *imported = allocation->imported;
    const Source *source = log_source(allocation->setup.build->log);
    uint32_t unknown = imported->unknown_lines;
    if (unknown)
        diag_report(diag, SEVERITY_NOTE, (Location){source, imported->first_unknown_line, 0},
                    "%u line%s of the allocation of @%s %s not understood; this is the first",
                    unknown, plural(unknown), allocation->fn->name, unknown == 1 ? "was" : "were");
    if (imported->lost_at_line)
        diag_report(diag, SEVERITY_WARNING, (Location){source, imported->lost_at_line, 0},
                    "this line does not fit the code as regscope has followed it, so the code of "
                    "that round's steps is approximate until the log lists it again");
}

static void import_steps(Allocation *allocation, bool keeps_input, Diag *diag)
{
    const Setup *setup = &allocation->setup;
    ImportRequest request = {setup->build->log, (uint32_t)allocation->logged_function, setup->rule,
                             setup->build->read_mir};
    allocation->input = keeps_input ? function_copy(allocation->fn) : NULL;
    allocation->trace = log_import(&request, allocation->fn, &allocation->imported);
    report_import(allocation, diag);
}

static void make_steps(Watcher *watcher, bool keeps_input, Diag *diag)
{
    Allocation *allocation = watcher->allocation;
    const Setup *setup = &allocation->setup;
    AllocOptions options = {setup->rule, setup->keep_sgpr_slots,
                            watcher->progress || setup->most_steps ? watch_round : NULL, watcher};
    if (allocation->logged_function >= 0) {
        import_steps(allocation, keeps_input, diag);
        return;
    }
    if (!allocation->reference) {
        allocation->input = keeps_input ? function_copy(allocation->fn) : NULL;
        allocation->trace = allocate(allocation->fn, &options, diag);
        return;
    }
    allocation->input = allocation->fn;
    allocation->trace =
        (allocation->origin == ORIGIN_COMPILE ? allocate_following : allocate_from_seed)(
            allocation->input, allocation->reference, &options, diag);
    allocation->fn = allocation->trace->fn;
    reference_free(allocation->reference);
    allocation->reference = NULL;
}

/* The line is among the first few. */
static const char *data_layout_of(const Module *module)
{
    const Source *source = module_source(module);
    const char *key = "target datalayout = ";
    return memmem(source->text, MIN(source->size, BUFSIZ), key, strlen(key));
}

/* MIR does not name its compiler, but most releases change the data layout. */
static bool releases_differ(const Allocation *allocation)
{
    if (allocation->basis != BASIS_INPUT)
        return false;
    const char *a = data_layout_of(allocation_module(allocation));
    const char *b = data_layout_of(allocation->setup.before->module);
    return a && b && strncmp(a, b, strcspn(a, "\n")) != 0;
}

static bool ends_dump(const Allocation *allocation)
{
    const Setup *setup = &allocation->setup;
    return allocation->basis == BASIS_DUMP && setup->snapshot + 1 == setup_snapshot_count(setup);
}

static bool watch_check(void *watcher, const char *status)
{
    return tell(watcher, status);
}

static void check(Watcher *watcher, Diag *diag)
{
    Allocation *allocation = watcher->allocation;
    const Setup *setup = &allocation->setup;
    Findings *findings = allocation->findings =
        check_function(&(CheckRequest){.after = allocation->fn,
                                       .before = allocation->input,
                                       .trace = allocation->trace,
                                       .progress = {watch_check, watcher},
                                       .rule = setup->rule,
                                       .ends_dump = ends_dump(allocation),
                                       .releases_differ = releases_differ(allocation),
                                       .shortage = allocation->shortage});
    if (allocation->cancelled) {
        findings_free(findings);
        allocation->findings = NULL;
        return;
    }
    /* A comparison that was asked for and not made must not pass for a clean result. */
    FOR_EACH (finding, findings->list)
        if (finding->kind == FINDING_UNCHECKED && allocation->basis == BASIS_INPUT &&
            !findings->error_count)
            diag_report(diag, SEVERITY_ERROR, allocation->fn->where,
                        "this function cannot be compared with the one in %s", setup->before->name);
}

bool allocation_run(Allocation *allocation, unsigned wishes, const Progress *progress, Diag *diag)
{
    Watcher watcher = {allocation, progress};
    uint32_t errors = diag->error_count;
    if (tell(&watcher, "Finding the live ranges.") && allocation->origin != ORIGIN_FILE)
        make_steps(&watcher, wishes != 0, diag);
    if (diag->error_count > errors)
        return false;
    bool is_unjudged = allocation->basis == BASIS_DUMP && !ends_dump(allocation) &&
                       function_is_too_early(allocation->fn);
    if (wishes & CHECK_CODE && !is_unjudged && tell(&watcher, "Checking the code."))
        check(&watcher, diag);
    return !allocation->cancelled;
}

bool allocation_run_like(Allocation *allocation, const Allocation *first, Diag *diag)
{
    if (allocation->reference || allocation->logged_function >= 0 || first->logged_function >= 0)
        return allocation_run(allocation, KEEP_INPUT, NULL, diag);
    trace_seek(first->trace, 0);
    function_analyse_like(allocation->fn, first->fn);
    bool good = allocation_run(allocation, 0, NULL, diag);
    allocation->input = first->input;
    allocation->borrows_input = true;
    return good;
}

void allocation_check(Allocation *allocation, Diag *diag)
{
    check(&(Watcher){allocation, NULL}, diag);
}

void allocation_analyse(Allocation *allocation)
{
    if (allocation->trace)
        return;
    Function *fn = allocation->fn;
    function_analyse(fn);
    prologue_prepare(allocation->setup.rule, fn);
    Liveness *liveness = liveness_new(fn);
    fixed_ranges_build_for_display(liveness, true);
    liveness_free(liveness);
    allocation->trace = trace_of_input(fn, allocation->setup.rule);
}

bool allocation_ran_out(const Allocation *allocation)
{
    return allocation->trace && trace_ran_out(allocation->trace);
}

Resources allocation_resources(const Allocation *allocation)
{
    const Function *fn = allocation->fn;
    StatedResources stated;
    if (allocation->origin == ORIGIN_COMPILE &&
        stated_find(allocation->setup.build->stated, fn->name, &fn->subtarget, &stated))
        return resources_reported(fn, &stated);
    return resources_of_function(fn);
}
