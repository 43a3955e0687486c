#include "cli/diff.h"

#include "base/memory.h"

typedef struct {
    const Options *options;
    Survey survey;
    DiffTotals totals;
    json_t *functions;
    Status status;
    const SurveyInput *last_bad;
} Diff;

typedef struct {
    Allocation *sides[SIDES];
    RuleComparison *comparison;
} Pair;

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

static void compare_trial(void *context, Trial *trial)
{
    (void)context;
    Pair *pair = trial->result = NEW(Pair);
    for (unsigned side = 0; side < SIDES; side++) {
        pair->sides[side] = trial_load(trial, side);
        if (!allocation_run(pair->sides[side], side ? 0 : KEEP_INPUT, NULL, &trial->diag))
            return;
    }
    const Allocation *first = pair->sides[0];
    if (!first->has_virtuals)
        diag_report(&trial->diag, SEVERITY_NOTE, first->fn->where,
                    "@%s has no virtual registers, so only its boundaries can differ",
                    first->fn->name);
    pair->comparison =
        compare_traces((Trace *const[]){first->trace, pair->sides[1]->trace}, first->input);
}

static void report_pair(Diff *diff, const Trial *trial, const Pair *pair)
{
    const Allocation *first = pair->sides[0];
    Text path = {0};
    Text out = {0};
    text_add(&path, trial_path(trial, 0));
    if (trial->subject->run && !diff->functions)
        text_format(&path, " (--run=%u)", trial->subject->run);
    add_to_totals(&diff->totals, pair->comparison);
    if (diff->functions)
        json_array_append_new(diff->functions,
                              diff_function_json(path.items, first, pair->comparison));
    else if (rules_differ(pair->comparison))
        diff_write_function(&out, diff->options->format, path.items, first->fn, pair->comparison);
    output_text(&out);
    text_free(&out);
    text_free(&path);
}

static void report_subject(void *context, Subject *subject)
{
    Diff *diff = context;
    bool good = report_diagnostics(&subject->diags[0]) &
                report_missing_function(diff->options, &diff->survey, subject);
    FOR_EACH (trial, subject->trials) {
        Pair *pair = trial->result;
        good &= report_diagnostics(&trial->diag);
        if (!pair)
            continue;
        if (pair->comparison)
            report_pair(diff, trial, pair);
        rule_comparison_free(pair->comparison);
        allocation_free(pair->sides[0]);
        allocation_free(pair->sides[1]);
        free(pair);
    }
    if (good)
        return;
    diff->totals.bad_files += diff->last_bad != subject->input;
    diff->last_bad = subject->input;
    diff->status = STATUS_BAD;
}

static Status run(const Options *options)
{
    Diff diff = {.options = options,
                 .survey = survey_from_options(options),
                 .totals.rules = {prologue_rule_name(options->rule),
                                  prologue_rule_name(options->second_rule)},
                 .functions = options->format == FORMAT_JSON ? json_array() : NULL};
    Survey *survey = &diff.survey;
    survey->contrast = CONTRAST_RULES;
    survey->wanted[1].rule = options->second_rule;
    survey->wanted[0].ignores_compiler = survey->wanted[1].ignores_compiler = true;
    survey->work = compare_trial;
    survey->report = report_subject;
    survey->context = &diff;
    Diag diag = {0};
    FOR_EACH (operand, options->operands)
        survey_add_input(survey, *operand, &diag);
    diff.status = report_diagnostics(&diag) ? STATUS_DONE : STATUS_BAD;
    survey_run(survey);
    if (diff.functions) {
        output_json(diff_document(options, &diff.totals, diff.functions));
    } else if (diff.totals.compared) {
        Text out = {0};
        diff_write_totals(&out, options->format, &diff.totals);
        output_text(&out);
        text_free(&out);
    }
    arena_free(&survey->arena);
    return diff.totals.differing ? MAX(diff.status, STATUS_FOUND) : diff.status;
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
    .options = ONE_OF(OPTION_JOBS),
    .two_rules = true,
    .run = run,
};
