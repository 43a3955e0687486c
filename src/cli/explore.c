#include "cli/explore.h"

#include "base/memory.h"
#include "views/explorer.h"
#include "views/screen/export.h"

enum {
    DEFAULT_COLUMNS = 120,
    DEFAULT_ROWS = 40
};

static const char *const *command_line(Arena *arena, const Options *options, const Exhibit *exhibit)
{
    static const OptionId kept[] = {OPTION_MCPU, OPTION_MATTR, OPTION_MTRIPLE, OPTION_STRESS,
                                    OPTION_LLC,  OPTION_LEVEL, OPTION_INPUT};
    Words words = {0};
    const char *operand = options->operands.items[0];
    bool mistakable = command_find(operand) || (operand[0] == '-' && operand[1]);
    vec_push_in(arena, words, "regscope");
    if (exhibit->reopen_with)
        vec_push_in(arena, words, exhibit->reopen_with);
    vec_push_in(
        arena, words,
        arena_format(arena, "%s%s", mistakable && !exhibit->reopen_with ? "./" : "", operand));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (options->given[kept[i]])
            vec_push_in(arena, words,
                        arena_format(arena, "--%s=%s", option_table[kept[i]].name,
                                     options->given[kept[i]]));
    vec_push_in(arena, words, NULL);
    return words.items;
}

static void print_screenshot(Explorer *ex, const Options *options, const Inputs *script)
{
    explorer_start(ex, options->columns ? (int)options->columns : DEFAULT_COLUMNS,
                   options->rows ? (int)options->rows : DEFAULT_ROWS);
    FOR_EACH (input, *script) {
        explorer_draw(ex);
        if (!explorer_handle(ex, *input))
            break;
    }
    Text out = {0};
    if (options->format == FORMAT_ANSI)
        export_ansi(&out, explorer_draw(ex), explorer_theme(ex));
    else if (options->format == FORMAT_SVG)
        export_svg(&out, explorer_draw(ex), explorer_theme(ex));
    else
        export_text(&out, explorer_draw(ex));
    output_raw(&out);
    text_free(&out);
}

/* On the screen a long one is cut into rows, which spoils copying it. */
static void print_shared_command(const Explorer *ex)
{
    Text out = {0};
    if (*explorer_shared_command(ex))
        text_format(&out, "%s\n", explorer_shared_command(ex));
    output_text(&out);
    text_free(&out);
}

/* False after an error. */
static bool read_request(const Options *options, ExplorerOptions *request, Inputs *script,
                         Diag *diag)
{
    if (options->given[OPTION_FUNCTION]) {
        FunctionRange range = select_functions(options, request->module);
        if (range.first == range.end)
            return false;
        request->function = (int32_t)range.first;
    }
    return theme_load(&request->theme, options->given[OPTION_THEME], diag) &&
           (!options->given[OPTION_KEYS] ||
            inputs_parse(options->given[OPTION_KEYS], script, diag));
}

Status explore_module(const Options *options, const Exhibit *exhibit, Diag *diag)
{
    Arena arena = {0};
    Inputs script = {0};
    const char *input = options->given[OPTION_INPUT];
    Module *before = input ? module_open(input, &options->load, diag) : NULL;
    ExplorerOptions request = {
        .module = exhibit->module,
        .before = before,
        .function = -1,
        .rule = options->rule,
        .rule_argument = options->given[OPTION_PROLOGUE],
        .keep_sgpr_slots = options->given[OPTION_KEEP_SGPR_SLOTS] != NULL,
        .command_line = command_line(&arena, options, exhibit),
        .lesson = exhibit->lesson,
        .ascii = options->given[OPTION_ASCII] != NULL,
        .mouse = !options->given[OPTION_NO_MOUSE],
    };
    bool ready = (before || !input) && read_request(options, &request, &script, diag);
    Explorer *ex = ready ? explorer_new(&request, diag) : NULL;
    if (ex && exhibit->as_screenshot)
        print_screenshot(ex, options, &script);
    else if (ex && explorer_run(ex, &script, diag))
        print_shared_command(ex);
    Status status = report_diagnostics(diag) && ex ? STATUS_DONE : STATUS_BAD;
    explorer_free(ex);
    module_free(before);
    vec_free(script);
    arena_free(&arena);
    return status;
}

Status explore_file(const Options *options, bool as_screenshot)
{
    Diag diag = {0};
    Module *module = module_open(options->operands.items[0], &options->load, &diag);
    if (!module) {
        report_diagnostics(&diag);
        return STATUS_BAD;
    }
    Status status = explore_module(
        options, &(Exhibit){.module = module, .as_screenshot = as_screenshot}, &diag);
    module_free(module);
    return status;
}

static Status run(const Options *options)
{
    return explore_file(options, false);
}

const Command explore_command = {
    .name = "explore",
    .operands = "FILE",
    .summary = "Step through the allocation in the terminal (the default)",
    .details = "] and [ step, ? lists the keys, and q quits. Keys come from the terminal, so the\n"
               "file may come through a pipe. It also opens allocated MIR, assembly and dumps.\n",
    .example = "regscope kernel.mir --function=attention",
    .min_operands = 1,
    .max_operands = 1,
    .options = SCREEN_OPTIONS | ONE_OF(OPTION_INPUT) | ONE_OF(OPTION_NO_MOUSE),
    .run = run,
};
