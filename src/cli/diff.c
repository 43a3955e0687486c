#include "cli/diff.h"

#include "base/memory.h"

typedef struct {
    DiffTotals totals;
    const char *path;
    json_t *functions;
} Diff;

static void add_to_totals(DiffTotals *totals, const RuleComparison *comparison)
{
    totals->compared++;
    totals->differing += rules_differ(comparison);
    totals->shared_errors += comparison->shared_errors;
    for (unsigned side = 0; side < SIDES; side++) {
        for (Cost cost = 0; cost < COST_COUNT; cost++)
            totals->costs[side][cost] += comparison->sides[side].costs[cost];
        FOR_EACH (finding, comparison->sides[side].only_here)
            ((*finding)->severity == SEVERITY_ERROR ? totals->errors : totals->warnings)[side]++;
    }
}

static Status report(const Visit *visit, Trace *const traces[SIDES])
{
    Diff *diff = visit->context;
    Format format = visit->options->format;
    RuleComparison *comparison = compare_traces(traces, visit->fn);
    bool differs = rules_differ(comparison);
    add_to_totals(&diff->totals, comparison);
    if (format == FORMAT_JSON)
        json_array_append_new(diff->functions,
                              diff_function_json(diff->path, visit->fn, comparison));
    else if (differs)
        diff_write_function(visit->out, format, diff->path, visit->fn, comparison);
    rule_comparison_free(comparison);
    return differs ? STATUS_FOUND : STATUS_DONE;
}

/* The visit's own function stays as the input. NULL if allocating is refused. */
static Trace *allocate_copy(const Visit *visit, const PrologueRule *rule)
{
    Diag repeated = {0}; /* the first load has said all this */
    Function *fn = load_for_allocation(visit->module, visit->index, &repeated);
    diag_free(&repeated);
    AllocOptions request = alloc_options(visit->options);
    request.rule = rule;
    Trace *trace = allocate(fn, &request, visit->diag);
    if (!visit->diag->error_count)
        return trace;
    trace_free(trace);
    function_free(fn);
    return NULL;
}

static Status diff_function(const Visit *visit)
{
    if (!function_has_virtual_registers(visit->fn))
        diag_report(visit->diag, SEVERITY_NOTE, visit->fn->where,
                    "@%s has no virtual registers, so only its boundaries can differ",
                    visit->fn->name);
    Trace *traces[SIDES] = {allocate_copy(visit, visit->options->rule)};
    traces[1] = traces[0] ? allocate_copy(visit, visit->options->second_rule) : NULL;
    Status status = traces[1] ? report(visit, traces) : STATUS_BAD;
    for (unsigned side = 0; side < SIDES && traces[side]; side++) {
        Function *fn = traces[side]->fn;
        trace_free(traces[side]);
        function_free(fn);
    }
    return status;
}

static Status run(const Options *options)
{
    Diff diff = {.totals.rules = {prologue_rule_name(options->rule),
                                  prologue_rule_name(options->second_rule)},
                 .functions = options->format == FORMAT_JSON ? json_array() : NULL};
    Arena arena = {0};
    Words paths = {0};
    Status status = expand_folders(&arena, &options->operands, &paths) ? STATUS_DONE : STATUS_BAD;
    FOR_EACH (path, paths) {
        diff.path = *path;
        Status result = visit_file(options, *path, diff_function, &diff);
        diff.totals.bad_files += result == STATUS_BAD;
        status = MAX(status, result);
    }
    if (diff.functions) {
        output_json(diff_document(options, &diff.totals, diff.functions));
    } else if (diff.totals.compared) {
        Text out = {0};
        diff_write_totals(&out, options->format, &diff.totals);
        output_text(&out);
        text_free(&out);
    }
    arena_free(&arena);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .operands = "--prologue=A --prologue=B FILE...",
    .summary = "Show what changes from one prologue rule to another",
    .details = "Each function is allocated and checked under both rules. A folder stands for the\n"
               ".mir files in it, at any depth. The exit status is 1 if anything differs.\n",
    .example = "regscope diff --prologue=llvm22 --prologue=mine.yaml --format=markdown tests/",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_MARKDOWN),
    .two_rules = true,
    .run = run,
};
