#include "views/control/commands.h"

#include "base/memory.h"
#include "views/control/focus.h"
#include "views/control/learning.h"
#include "views/control/names.h"
#include "views/control/navigate.h"
#include "views/control/predict.h"
#include "views/control/reload.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"
#include "views/control/spills.h"
#include "views/model/occupants.h"

static bool read_number(Explorer *ex, const char *operand, uint32_t limit, uint32_t *number)
{
    if (number_from_text(operand, number) && *number <= limit)
        return true;
    notify(ex, STYLE_ERROR, "Expected a number from 0 to %u, not '%s'.", limit, operand);
    return false;
}

static void run_step(Explorer *ex, const char *operand)
{
    uint32_t step = 0;
    if (read_number(ex, operand, trace_last_step(ex->scene.replay->trace), &step))
        follow_link(ex, link_to(LINK_STEP, step));
}

static void run_line(Explorer *ex, const char *operand)
{
    uint32_t line = 0;
    if (read_number(ex, operand, UINT32_MAX, &line))
        go_to_line(ex, line);
}

static void run_row(Explorer *ex, const char *operand)
{
    uint32_t row = 0;
    if (read_number(ex, operand, ex->scene.replay->listing.rows.count, &row))
        select_row(ex, row ? row - 1 : 0);
}

static void run_why(Explorer *ex, const char *operand)
{
    Reg phys = physical_by_name(operand);
    if (!phys || phys_info(phys)->bank == BANK_SPECIAL) {
        notify(ex, STYLE_ERROR, "Expected a register such as v5, s8 or a0, not '%s'.", operand);
        return;
    }
    select_candidate(ex, phys_tuple(phys_info(phys)->bank, phys_info(phys)->index, 1));
    raise_pane(ex, PANE_REGISTERS);
    focus_pane(ex, PANE_SELECTION);
}

static void run_bank(Explorer *ex, const char *operand)
{
    for (int bank = 0; bank < BANK_COUNT; bank++) {
        if (strcmp(operand, bank_name((Bank)bank)) == 0) {
            select_bank(ex, (Bank)bank);
            return;
        }
    }
    notify(ex, STYLE_ERROR, "Expected 'sgpr', 'vgpr' or 'agpr', not '%s'.", operand);
}

static void run_function(Explorer *ex, const char *operand)
{
    int32_t index = module_pick_function(ex->scene.replay->setup.build->module, operand);
    if (index >= 0)
        open_function(ex, (uint32_t)index);
    else
        notify(ex, STYLE_ERROR, "There is no function '%s'; f lists them.", operand);
}

static void run_pass(Explorer *ex, const char *operand)
{
    uint32_t pass = 0;
    if (read_number(ex, operand, snapshot_count(ex->scene.replay), &pass))
        open_snapshot(ex, pass ? pass - 1 : 0);
}

static void change_budget(Explorer *ex, Bank bank, const char *operand)
{
    Setup setup = ex->scene.replay->setup;
    uint32_t count = 0;
    setup.budget.given[bank] = strcmp(operand, "auto") != 0;
    if (setup.budget.given[bank] && !read_number(ex, operand, LARGEST_BANK, &count))
        return;
    setup.budget.registers[bank] = count;
    try_what_if(ex, &setup);
}

static void run_vgprs(Explorer *ex, const char *operand)
{
    change_budget(ex, BANK_VGPR, operand);
}

static void run_sgprs(Explorer *ex, const char *operand)
{
    change_budget(ex, BANK_SGPR, operand);
}

static void run_agprs(Explorer *ex, const char *operand)
{
    change_budget(ex, BANK_AGPR, operand);
}

/* A file is read afresh each time, so that a rule can be edited and tried again. */
static void with_rule(Explorer *ex, const char *name, void (*use)(Explorer *, const Setup *))
{
    Diag diag = {0};
    Setup setup = ex->scene.replay->setup;
    progress_goes_on(&ex->progress, "Reading the rule.");
    if (load_rule(ex, &setup, name, &diag))
        use(ex, &setup);
    /* A misspelt rule matters more than what came of it. */
    FOR_EACH_REVERSE (note, diag.list)
        if (note->severity == SEVERITY_WARNING)
            notify(ex, STYLE_WARNING, "Warning: %s", note->message);
    notify_diagnostics(ex, &diag);
}

static void run_rule(Explorer *ex, const char *operand)
{
    with_rule(ex, operand, try_what_if);
}

static void run_compare(Explorer *ex, const char *operand)
{
    with_rule(ex, operand, compare_with);
}

static void run_colouring(Explorer *ex, const char *operand)
{
    Setup setup = ex->scene.replay->setup;
    setup.keep_sgpr_slots = strcmp(operand, "off") == 0;
    if (setup.keep_sgpr_slots || strcmp(operand, "on") == 0)
        try_what_if(ex, &setup);
    else
        notify(ex, STYLE_ERROR, "Expected 'on' or 'off', not '%s'.", operand);
}

static void run_allocate(Explorer *ex, const char *operand)
{
    (void)operand;
    Setup setup = ex->scene.replay->setup;
    setup.treatment = setup.treatment == TAKE_AS_IT_IS && ex->scene.replay->allocation->has_virtuals
                          ? ALLOCATE_ANYWAY
                          : setup.treatment;
    if (open_setup(ex, &setup))
        arrive(ex);
}

static void run_llc(Explorer *ex, const char *operand)
{
    (void)operand;
    Setup setup = setup_as_built(ex->scene.replay->setup);
    setup.ignores_compiler = !ex->scene.replay->allocation->is_what_if;
    if (build_has_compiler(setup.build))
        try_what_if(ex, &setup);
    else
        notify(ex, STYLE_ERROR, "No compiler was run on this file; --llc=PATH names one.");
}

static void run_reload(Explorer *ex, const char *operand)
{
    (void)operand;
    reload_now(ex);
}

static void run_debug(Explorer *ex, const char *operand)
{
    if (strcmp(operand, "on") == 0 || strcmp(operand, "off") == 0)
        show_debug_code(ex, strcmp(operand, "on") == 0);
    else
        notify(ex, STYLE_ERROR, "Usage: :debug on|off");
}

static void run_theme(Explorer *ex, const char *operand)
{
    Diag diag = {0};
    theme_load(&ex->options.theme, operand, &diag);
    notify_diagnostics(ex, &diag);
}

static void run_quit(Explorer *ex, const char *operand)
{
    (void)operand;
    ex->quitting = true;
}

static const char *function_choice(const Explorer *ex, size_t index)
{
    const Module *module = ex->scene.replay->setup.build->module;
    return index < module_function_count(module) ? module_function_name(module, (uint32_t)index)
                                                 : NULL;
}

static const char *rule_choice(const Explorer *ex, size_t index)
{
    (void)ex;
    return prologue_builtin_name(index);
}

static const char *command_choice(const Explorer *ex, size_t index)
{
    (void)ex;
    return index < prompt_command_count ? prompt_commands[index].name : NULL;
}

const PromptCommand prompt_commands[] = {
    {"step", "N", "go to a step; a bare number does the same", run_step, NULL},
    {"line", "N", "go to a line of the file", run_line, NULL},
    {"row", "N", "go to a row of the Code pane", run_row, NULL},
    {"why", "REG", "what keeps the selected register out of a physical one", run_why, NULL},
    {"bank", "BANK", "show sgpr, vgpr or agpr", run_bank, NULL},
    {"debug", "on|off", "whether the code shows its debug instructions", run_debug, NULL},
    {"function", "NAME", "open a function", run_function, function_choice},
    {"pass", "N", "open a pass of a dump", run_pass, NULL},
    {"vgprs", "N", "allocate again with N VGPRs; 'auto' is the function's own budget", run_vgprs,
     NULL},
    {"sgprs", "N", "the same for SGPRs", run_sgprs, NULL},
    {"agprs", "N", "the same for AGPRs", run_agprs, NULL},
    {"rule", "RULE", "allocate again under a built-in rule or a YAML file", run_rule, rule_choice},
    {"compare", "RULE", "show that rule beside the present one", run_compare, rule_choice},
    {"colouring", "on|off", "whether SGPR slots are coloured before they become lanes",
     run_colouring, NULL},
    {"allocate", "", "replay from this pass of a dump, or after cancelling", run_allocate, NULL},
    {"llc", "", "switch between the compiler's allocation and regscope's own", run_llc, NULL},
    {"reload", "", "read the files again, as happens when one of them changes", run_reload, NULL},
    {"define", "WORD", "what a term means", define_term, NULL},
    {"guess", "NAME", "in predict mode, answer with this register or victim", predict_guess, NULL},
    {"theme", "NAME", "dark, light, mono, colour-blind, or one of your own", run_theme, NULL},
    {"quit", "", "quit; 'q' does the same", run_quit, NULL},
};

const size_t prompt_command_count = COUNT_OF(prompt_commands);

/* A command may be cut short, as long as only one starts that way. */
static const PromptCommand *find_command(const char *name, size_t length)
{
    const PromptCommand *found = NULL;
    unsigned matches = 0;
    for (size_t i = 0; i < prompt_command_count; i++) {
        if (strncmp(prompt_commands[i].name, name, length) == 0) {
            found = &prompt_commands[i];
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

static void say_unknown(Explorer *ex, const char *line)
{
    Text names = {0};
    for (size_t i = 0; i < prompt_command_count; i++)
        text_format(&names, "%s%s", i ? ", " : "", prompt_commands[i].name);
    notify(ex, STYLE_ERROR,
           "'%s' is neither a place (40, bb.2, %%7, v3, %%stack.0, 112r) nor a command (%s).", line,
           text_string(&names));
    text_free(&names);
}

static void run_trimmed(Explorer *ex, const char *line)
{
    size_t length = strcspn(line, " =");
    const char *operand = line + length + strspn(line + length, " =");
    const PromptCommand *command = find_command(line, length);
    /* A value comes before a command that is cut short, but `:q` always quits. */
    if (!*line || go_to_name(ex, line) || (strcmp(line, "q") != 0 && go_to_short_name(ex, line)))
        return;
    if (!command)
        say_unknown(ex, line);
    else if (!*operand != !*command->operand)
        notify(ex, STYLE_ERROR, "Usage: :%s %s", command->name, command->operand);
    else
        command->run(ex, operand);
}

void run_command_line(Explorer *ex, const char *line)
{
    line += strspn(line, " ");
    size_t length = strlen(line);
    while (length && line[length - 1] == ' ')
        length--;
    Text trimmed = {0};
    text_add_bytes(&trimmed, line, length);
    run_trimmed(ex, text_string(&trimmed));
    text_free(&trimmed);
}

void complete_command_line(const Explorer *ex, Text *line, Text *choices)
{
    const char *text = text_string(line);
    const char *space = strchr(text, ' ');
    const PromptCommand *command = space ? find_command(text, (size_t)(space - text)) : NULL;
    if (space && !(command && command->choice))
        return;
    const char *(*choice)(const Explorer *, size_t) = space ? command->choice : command_choice;
    const char *typed = space ? space + 1 : text;
    size_t typed_length = strlen(typed);
    const char *first = NULL;
    size_t agreed = 0;
    for (size_t i = 0; choice(ex, i); i++) {
        const char *name = choice(ex, i);
        if (strncmp(name, typed, typed_length) != 0)
            continue;
        text_format(choices, "%s%s", first ? " " : "", name);
        agreed = first ? agreed : strlen(name);
        first = first ? first : name;
        while (strncmp(first, name, agreed) != 0)
            agreed--;
    }
    if (first)
        text_add_bytes(line, first + typed_length, agreed - typed_length);
    if (first && !space && agreed == choices->count)
        text_add(line, " ");
}
