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

static Status report(const Visit *visit, const Allocation *second)
{
    const Allocation *first = visit->allocation;
    Diff *diff = visit->context;
    Format format = visit->options->format;
    RuleComparison *comparison =
        compare_traces((Trace *const[]){first->trace, second->trace}, first->input);
    bool differs = rules_differ(comparison);
    add_to_totals(&diff->totals, comparison);
    if (format == FORMAT_JSON)
        json_array_append_new(diff->functions, diff_function_json(diff->path, first, comparison));
    else if (differs)
        diff_write_function(visit->out, format, diff->path, first->fn, comparison);
    rule_comparison_free(comparison);
    return differs ? STATUS_FOUND : STATUS_DONE;
}

static Status diff_function(const Visit *visit)
{
    const Allocation *first = visit->allocation;
    if (!first->has_virtuals)
        diag_report(visit->diag, SEVERITY_NOTE, first->fn->where,
                    "@%s has no virtual registers, so only its boundaries can differ",
                    first->fn->name);
    if (!visit_run(visit, KEEP_INPUT))
        return STATUS_BAD;
    Setup setup = first->setup;
    setup.rule = visit->options->second_rule;
    Diag repeated = {0}; /* the first side has said all this */
    Allocation *second = allocation_load(&setup, &repeated);
    bool good = second && allocation_run(second, 0, NULL, &repeated);
    diag_free(&repeated);
    Status status = good ? report(visit, second) : STATUS_BAD;
    allocation_free(second);
    return status;
}

static Status diff_file(const Options *options, const char *path, Diff *diff)
{
    Diag diag = {0};
    Ways *ways = find_ways(options, &options->compile, path, &diag);
    Span chosen = select_ways(options, ways, &diag);
    Status status = report_diagnostics(&diag) ? STATUS_DONE : STATUS_BAD;
    for (uint32_t way = chosen.first; way < chosen.end; way++) {
        Build *build = build_open(ways, way, &diag);
        bool good = report_diagnostics(&diag);
        if (build && build->label)
            diff->path = arena_format(&build->arena, "%s (--run=%u)", build->name, way + 1);
        if (!(build && build->label) || options->format == FORMAT_JSON)
            diff->path = path ? path : ways->name;
        Status result = build ? visit_build(options, build, diff_function, diff) : STATUS_BAD;
        status = good ? MAX(status, result) : STATUS_BAD;
        build_free(build);
    }
    ways_free(ways);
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
        Status result = diff_file(options, *path, &diff);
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
    .details = "Each function is allocated and checked under both rules, by regscope's own\n"
               "allocator. A folder stands for the .mir and .ll files under it.\n"
               "The exit status is 1 if anything differs.\n",
    .example = "regscope diff --prologue=llvm22 --prologue=mine.yaml --format=markdown tests/",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_MARKDOWN),
    .two_rules = true,
    .run = run,
};
