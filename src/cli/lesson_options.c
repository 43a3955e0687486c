/* A lesson's settings stand for options, and give way to those that the user typed. */
#include "cli/explore.h"

static void default_to(Options *options, OptionId id, const char *value)
{
    if (!options->given[id])
        options->given[id] = value;
}

bool options_follow_lesson(Options *options, Lesson *lesson, Diag *diag)
{
    default_to(options, OPTION_FUNCTION, lesson->function);
    default_to(options, OPTION_MCPU, lesson->cpu);
    default_to(options, OPTION_PROLOGUE, lesson->prologue);
    options->compile.load.cpu = options->given[OPTION_MCPU];
    BudgetRequest *budget = &options->compile.load.budget;
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        if (!budget->given[bank]) {
            budget->given[bank] = lesson->budget.given[bank];
            budget->registers[bank] = lesson->budget.registers[bank];
        }
    }
    if (options->rule || !lesson->prologue)
        return true;
    options->rule = prologue_rule_load(&lesson->arena, lesson->prologue, diag);
    return options->rule != NULL;
}

bool lesson_fits_build(const Lesson *lesson, const Build *build, Diag *diag)
{
    if (!lesson->function || module_find_function(build->module, lesson->function) >= 0)
        return true;
    diag_report(diag, SEVERITY_ERROR, lesson->places[SETTING_FUNCTION],
                "%s has no function '%.80s'; its first is '%.80s'", build->name, lesson->function,
                module_function_name(build->module, 0));
    return false;
}
