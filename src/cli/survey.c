/* From the command line to a survey, and from its results back to command lines. */
#include "base/parallel.h"
#include "cli/cli.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum {
    QUIET_MILLISECONDS = 300 /* before the first line, and between two */
};

static int64_t milliseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* The line is rubbed out before anything else is written. */
static bool show_progress(void *context, const char *status)
{
    static int64_t next_time;
    static bool is_shown;
    (void)context;
    next_time = next_time ? next_time : milliseconds() + QUIET_MILLISECONDS;
    struct winsize size;
    if ((*status ? milliseconds() < next_time : !is_shown) ||
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return true;
    output_flush();
    fprintf(stderr, "\r\033[K%.*s", size.ws_col - 1, status);
    is_shown = *status != '\0';
    next_time = is_shown ? milliseconds() + QUIET_MILLISECONDS : next_time;
    return true;
}

/* NULL if it is not given. */
static const char *value_for_side(const Options *options, OptionId id, unsigned side)
{
    bool is_first = options->contrast != CONTRAST_NONE && side == 0 &&
                    options->times[id] == SIDES &&
                    (id == OPTION_PROLOGUE || id == OPTION_LLC || id == OPTION_CLANG);
    return is_first ? options->first_given[id] : options->given[id];
}

const char *compiler_for_side(const Options *options, unsigned side)
{
    return value_for_side(options, options->times[OPTION_LLC] == SIDES ? OPTION_LLC : OPTION_CLANG,
                          side);
}

/* Each of two compilers takes the place of a command's own program. */
static CompileOptions compile_for_side(Arena *arena, const Options *options, unsigned side)
{
    CompileOptions compile = options->compile;
    compile.llc = value_for_side(options, OPTION_LLC, side);
    compile.clang = value_for_side(options, OPTION_CLANG, side);
    if (options->contrast != CONTRAST_COMPILERS || !compile.command.count)
        return compile;
    Words *command = &compile.command;
    command->items = arena_copy(arena, (void *)command->items, command->count * sizeof(char *));
    command->items[0] = compiler_for_side(options, side);
    compile.llc = compile.clang = NULL;
    return compile;
}

Survey survey_from_options(const Options *options)
{
    Survey survey = {.contrast = options->contrast,
                     .run = options->run,
                     .function = options->given[OPTION_FUNCTION],
                     .sweeps = options->given[OPTION_SWEEP] != NULL,
                     .threads = options->jobs ? options->jobs : parallel_core_count(),
                     .progress = {show_progress, NULL}};
    for (unsigned side = 0; side < SIDES; side++) {
        survey.compile[side] = compile_for_side(&survey.arena, options, side);
        survey.wanted[side] = wanted_by_options(options);
        survey.wanted[side].ignores_compiler = options->contrast == CONTRAST_RULES;
    }
    if (options->contrast == CONTRAST_RULES)
        survey.wanted[1].rule = options->second_rule;
    return survey;
}

/* ---- Opening a result ---- */

static void add_option(Text *out, OptionId id, const char *value)
{
    const OptionInfo *option = &option_table[id];
    text_format(out, " %s%s", option_dashes(id), option->name);
    if (!option->value)
        return;
    text_add(out, option->name[1] ? "=" : id == OPTION_LEVEL ? "" : " ");
    words_add_quoted(out, value);
}

static OptionId budget_option(SweptBudget budget, Bank bank)
{
    if (bank == BANK_SGPR)
        return budget.are_attributes ? OPTION_NUM_SGPR : OPTION_SGPRS;
    return budget.are_attributes ? OPTION_NUM_VGPR : OPTION_VGPRS;
}

void add_budget_options(Text *out, SweptBudget budget)
{
    if (budget.sgprs)
        text_format(out, " --%s=%u", option_table[budget_option(budget, BANK_SGPR)].name,
                    budget.sgprs);
    if (budget.vgprs)
        text_format(out, " --%s=%u", option_table[budget_option(budget, BANK_VGPR)].name,
                    budget.vgprs);
}

static bool site_overrides(const Site *site, OptionId id)
{
    SweptBudget budget = site->budget;
    return (budget.sgprs && id == budget_option(budget, BANK_SGPR)) ||
           (budget.vgprs && id == budget_option(budget, BANK_VGPR)) ||
           (site->function && id == OPTION_FUNCTION) || (site->run && id == OPTION_RUN);
}

static void add_operand(Text *out, const char *path, const Words *command)
{
    if (path) {
        text_add(out, command_find(path) || (path[0] == '-' && path[1]) ? " ./" : " ");
        words_add_quoted(out, path);
        return;
    }
    text_add(out, " --");
    FOR_EACH (word, *command) {
        text_add(out, " ");
        words_add_quoted(out, *word);
    }
}

void add_opening_command(Text *out, const Options *options, const Site *site, unsigned side,
                         const char *keys)
{
    Arena arena = {0};
    Text line = {0};
    CompileOptions compile = compile_for_side(&arena, options, side);
    text_add(&line, "regscope");
    for (OptionId id = 0; option_is_common(id); id++) {
        const char *value = id == OPTION_LLC     ? compile.llc
                            : id == OPTION_CLANG ? compile.clang
                                                 : value_for_side(options, id, side);
        if (value && !site_overrides(site, id))
            add_option(&line, id, value);
    }
    add_budget_options(&line, site->budget);
    if (site->run)
        text_format(&line, " --run=%u", site->run);
    if (site->function)
        add_option(&line, OPTION_FUNCTION, site->function);
    if (keys)
        add_option(&line, OPTION_KEYS, keys);
    add_operand(&line, site->input->paths[side], &compile.command);
    add_name(out, text_string(&line));
    text_free(&line);
    arena_free(&arena);
}

/* ---- What was not done ---- */

void add_sweep_gaps(Text *out, uint32_t too_tight, uint32_t unswept)
{
    if (too_tight)
        text_format(out, "; %u more could not be allocated", too_tight);
    if (unswept)
        text_format(out, "; %u function%s allocated already, and not swept", unswept,
                    unswept == 1 ? " is" : "s are");
}

/* Among several files or ways, the one function that --function names need not be in each. */
bool report_missing_function(const Options *options, const Survey *survey, const Subject *subject)
{
    bool is_alone = survey->inputs.count == 1 && (!subject->run || survey->run);
    if (!is_alone || subject->trials.count || !subject_is_built(survey, subject))
        return true;
    select_functions(options, subject->builds[0]);
    return false;
}

void report_nothing_done(const Options *options, const char *deed)
{
    if (options->given[OPTION_FUNCTION])
        report_error("none of the files has a function '%s'", options->given[OPTION_FUNCTION]);
    else
        report_error("every file was left out, so nothing was %s", deed);
}
