/* `regscope diff`: surveys two sides, and writes the verdict and then any details. */
#include "base/memory.h"
#include "cli/diff/diff.h"
#include "compile/process.h"

#include <unistd.h>

enum {
    MOST_DETAILED = 3,   /* functions of one file that get details without being asked */
    MOST_RECOMPILED = 8, /* likewise, to name the pass after which they part */
};

typedef struct {
    const Options *options;
    const char *names[SIDES];
    Survey survey;
    Verdict verdict;
    Text details;
    json_t *functions; /* NULL unless JSON is wanted */
    Status status;
} Diff;

typedef struct {
    AllocationComparison *comparison;
    json_t *json;
} Result;

static bool deserves_more_compiles(const Diff *diff, const Trial *trial)
{
    const Subject *subject = trial->subject;
    return !subject->is_swept &&
           (diff->options->given[OPTION_DETAILS] ||
            (diff->survey.inputs.count == 1 && subject->trials.count <= MOST_RECOMPILED));
}

static void compare_trial(void *context, Trial *trial)
{
    const Diff *diff = context;
    Contrast contrast = diff->survey.contrast;
    Allocation *sides[SIDES] = {0};
    for (unsigned side = 0; side < SIDES; side++)
        sides[side] = trial->setups[side].build ? trial_load(trial, side) : NULL;
    if (contrast == CONTRAST_RULES && sides[0] && !sides[0]->has_virtuals &&
        diff->survey.inputs.count == 1)
        diag_report(&trial->diag, SEVERITY_NOTE, sides[0]->fn->where,
                    "@%s has no virtual registers, so only its boundaries can differ",
                    sides[0]->fn->name);
    AllocationComparison *comparison =
        trial->diag.error_count ? NULL : compare_allocations(sides, contrast, &trial->diag);
    if (comparison) {
        if (deserves_more_compiles(diff, trial))
            compare_passes(comparison, sides);
        Result *result = trial->result = NEW(Result);
        result->comparison = comparison;
        if (diff->functions && !budget_is_swept(trial->budget))
            result->json = diff_function_json(trial, sides, comparison);
    }
    allocation_free(sides[1]);
    allocation_free(sides[0]);
}

static bool may_show_details(const Diff *diff)
{
    return !diff->functions && (diff->options->given[OPTION_DETAILS] ||
                                (diff->survey.inputs.count == 1 && !diff->survey.sweeps));
}

/* Of a sweep, only the first budget that shows a fault gets details. */
static void take_result(Diff *diff, const Trial *trial, Result *result)
{
    const AllocationComparison *comparison = result->comparison;
    uint32_t cases = diff->verdict.groups.cases.count;
    verdict_add(&diff->verdict, trial, comparison);
    bool is_news = budget_is_swept(trial->budget) ? comparison_has_findings(comparison) &&
                                                        diff->verdict.groups.cases.count > cases
                                                  : comparison_differs(comparison);
    if (is_news && may_show_details(diff) && !trial_was_cut_short(trial, comparison))
        diff_write_details(&(Outline){&diff->details, diff->options, diff->names}, trial,
                           comparison);
    if (result->json)
        json_array_append_new(diff->functions, result->json);
    allocation_comparison_free(result->comparison);
    free(result);
}

/* What a sweep's compilers say of budgets that nobody asked for is only noise. */
static void report_subject(void *context, Subject *subject)
{
    Diff *diff = context;
    bool is_result = verdict_add_compiles(&diff->verdict, diff->survey.contrast, subject);
    bool good = true;
    if (!subject->is_swept) {
        for (unsigned side = 0; side < SIDES; side++)
            good &= report_diagnostics(&subject->diags[side]) || is_result;
        good &= report_missing_function(diff->options, &diff->survey, subject);
    }
    FOR_EACH (trial, subject->trials) {
        Result *result = trial->result;
        if (!subject->is_swept)
            good &= report_diagnostics(&trial->diag) &&
                    (!result || is_result || !trial_was_cut_short(trial, result->comparison));
        if (result)
            take_result(diff, trial, result);
        else
            diff->verdict.too_tight += subject->is_swept;
    }
    if (!good)
        verdict_add_bad_input(&diff->verdict, subject->input);
}

static const char *name_of_side(const Options *options, unsigned side)
{
    if (options->contrast == CONTRAST_RULES)
        return prologue_rule_name(side ? options->second_rule : options->rule);
    if (options->contrast == CONTRAST_COMPILERS)
        return compiler_for_side(options, side);
    return options->operands.items[side] ? options->operands.items[side] : "the command";
}

/* Or else every file would seem to have been broken by it. */
static bool can_run(const char *program)
{
    bool found = strchr(program, '/') ? access(program, X_OK) == 0
                                      : first_on_path((const char *const[]){program, NULL}) != NULL;
    if (!found)
        report_error("cannot run '%s': there is no such program", program);
    return found;
}

/* False if nothing can be done. */
static bool add_inputs(Diff *diff)
{
    const Options *options = diff->options;
    if (options->contrast == CONTRAST_COMPILERS &&
        !(can_run(diff->names[0]) && can_run(diff->names[1])))
        return false;
    if (options->contrast == CONTRAST_COMPILERS && setup_asks_what_if(&diff->survey.wanted[0])) {
        report_error("a what-if would leave both compilers' allocators out; --num-vgpr, "
                     "--num-sgpr and --sweep tighten their budgets");
        return false;
    }
    Diag diag = {0};
    if (options->contrast == CONTRAST_INPUTS)
        survey_add_pair(&diff->survey, options->operands.items, &diag);
    else
        FOR_EACH (operand, options->operands)
            survey_add_input(&diff->survey, *operand, &diag);
    diff->verdict.skipped_files = diff->survey.unpaired;
    diff->status = report_diagnostics(&diag) ? STATUS_DONE : STATUS_BAD;
    return true;
}

static Extent choose_extent(const Diff *diff)
{
    const Verdict *verdict = &diff->verdict;
    if (diff->options->given[OPTION_DETAILS])
        return EXTENT_ALL;
    bool are_few = verdict->differing <= MOST_DETAILED || diff->survey.contrast == CONTRAST_INPUTS;
    return diff->details.count && are_few && !verdict->failed_compiles ? EXTENT_NONE
                                                                       : EXTENT_SCREENFUL;
}

static void write_result(Diff *diff)
{
    const Verdict *verdict = &diff->verdict;
    Text out = {0};
    Outline outline = {&out, diff->options, diff->names};
    bool has_result = verdict->own.compared || verdict_differs(verdict);
    if (!has_result && !verdict->bad_files && diff->status != STATUS_BAD)
        report_nothing_done(diff->options, "compared");
    if (!has_result || verdict->bad_files)
        diff->status = STATUS_BAD;
    else if (verdict_differs(verdict))
        diff->status = MAX(diff->status, STATUS_FOUND);
    if (diff->functions)
        output_json(diff_document(&outline, verdict, json_incref(diff->functions)));
    else if (has_result)
        diff_write_verdict(&outline, verdict, choose_extent(diff), &diff->details);
    output_text(&out);
    text_free(&out);
}

static Status run(const Options *options)
{
    Diff diff = {.options = options,
                 .names = {name_of_side(options, 0), name_of_side(options, 1)},
                 .survey = survey_from_options(options),
                 .functions = options->format == FORMAT_JSON ? json_array() : NULL,
                 .status = STATUS_BAD};
    diff.survey.work = compare_trial;
    diff.survey.report = report_subject;
    diff.survey.context = &diff;
    json_object_seed(0); /* before any thread makes an object */
    if (add_inputs(&diff)) {
        survey_run(&diff.survey);
        verdict_finish(&diff.verdict);
        write_result(&diff);
    }
    json_decref(diff.functions);
    text_free(&diff.details);
    verdict_free(&diff.verdict);
    arena_free(&diff.survey.arena);
    return diff.status;
}

const Command diff_command = {
    .name = "diff",
    .operands = "FILE...",
    .summary = "Compare two inputs, two compilers or two prologue rules",
    .details = "`diff A B` pairs the functions of two inputs or folders by name. With --llc or\n"
               "--clang twice, each input is compiled by both. With --prologue twice, it is\n"
               "allocated under both rules by regscope's own allocator. Both sides are checked.\n"
               "A folder stands for the .mir and .ll files under it.\n"
               "The exit status is 1 if anything differs.\n",
    .example = "regscope diff --llc=old/bin/llc --llc=new/bin/llc --sweep tests/",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_MARKDOWN),
    .options = ONE_OF(OPTION_JOBS) | ONE_OF(OPTION_SWEEP) | ONE_OF(OPTION_DETAILS),
    .compares = true,
    .run = run,
};
