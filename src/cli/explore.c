#include "cli/explore.h"

#include "base/memory.h"
#include "views/explorer.h"
#include "views/screen/export.h"
#include "views/waiting.h"

enum {
    DEFAULT_COLUMNS = 120,
    DEFAULT_ROWS = 40,
};

static const char *const *command_line(Arena *arena, const Options *options, const Exhibit *exhibit)
{
    static const OptionId kept[] = {OPTION_MCPU, OPTION_MATTR, OPTION_MTRIPLE,  OPTION_STRESS,
                                    OPTION_LLC,  OPTION_CLANG, OPTION_LEVEL,    OPTION_DATABASE,
                                    OPTION_RUN,  OPTION_INPUT, OPTION_NUM_VGPR, OPTION_NUM_SGPR};
    Words words = {0};
    const char *operand = options->operands.items[0];
    bool mistakable = operand && (command_find(operand) || (operand[0] == '-' && operand[1]));
    vec_push_in(arena, words, "regscope");
    if (exhibit->lesson)
        vec_push_in(arena, words, "learn");
    if (operand)
        vec_push_in(arena, words, arena_format(arena, "%s%s", mistakable ? "./" : "", operand));
    if (options->operands.count > 1)
        vec_push_in(arena, words, options->operands.items[1]);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (options->given[kept[i]])
            vec_push_in(arena, words,
                        arena_format(arena, "--%s=%s", option_table[kept[i]].name,
                                     options->given[kept[i]]));
    vec_push_in(arena, words, NULL);
    return words.items;
}

/* False after an error. */
static bool print_screenshot(Explorer *ex, const Options *options, const Inputs *script)
{
    explorer_start(ex, options->columns ? (int)options->columns : DEFAULT_COLUMNS,
                   options->rows ? (int)options->rows : DEFAULT_ROWS);
    FOR_EACH (input, *script) {
        explorer_draw(ex);
        if (!explorer_handle(ex, *input))
            break;
    }
    if (options->format == FORMAT_HTML)
        return print_web_page(ex, options);
    Text out = {0};
    if (options->format == FORMAT_ANSI)
        export_ansi(&out, explorer_draw(ex), explorer_theme(ex));
    else if (options->format == FORMAT_SVG)
        export_svg(&out, explorer_draw(ex), explorer_theme(ex));
    else
        export_text(&out, explorer_draw(ex));
    output_raw(&out);
    text_free(&out);
    return true;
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
    *request = (ExplorerOptions){.function = -1,
                                 .compile_command = options->compile.command,
                                 .ascii = options->given[OPTION_ASCII] != NULL,
                                 .mouse = !options->given[OPTION_NO_MOUSE]};
    return theme_load(&request->theme, options->given[OPTION_THEME], diag) &&
           (!options->given[OPTION_KEYS] ||
            inputs_parse(options->given[OPTION_KEYS], script, diag));
}

/* False after an error. */
static bool show(const Options *options, const Exhibit *exhibit, ExplorerOptions *request,
                 Inputs *script, Diag *diag)
{
    Span functions = select_functions(options, request->setup.build);
    if (options->given[OPTION_FUNCTION])
        request->function = (int32_t)functions.first;
    request->deterministic = exhibit->as_screenshot || options->given[OPTION_KEYS];
    Waiting waiting = {.theme = &request->theme, .typed_ahead = script};
    Progress progress = waiting_progress(&waiting);
    if (!exhibit->as_screenshot && module_source(request->setup.build->module)->size > SLOW_TO_READ)
        progress_goes_on(&progress, "Reading the function.");
    Explorer *ex = functions.first < functions.end ? explorer_new(request, diag) : NULL;
    bool abandoned = waiting_end(&waiting);
    bool good = ex != NULL;
    if (ex && exhibit->as_screenshot)
        good = print_screenshot(ex, options, script);
    else if (ex && !abandoned && explorer_run(ex, script, diag))
        print_shared_command(ex);
    explorer_free(ex);
    return good;
}

Status explore(const Options *options, const Exhibit *exhibit)
{
    Arena arena = {0};
    Diag diag = {0};
    Inputs script = {0};
    ExplorerOptions request;
    Shelf shelf = {.typed = options, .exhibit = exhibit};
    Material material = {0};
    bool abandoned = false;
    if (read_request(options, &request, &script, &diag)) {
        Waiting waiting = {.theme = &request.theme, .typed_ahead = &script};
        Progress progress = exhibit->as_screenshot ? (Progress){0} : waiting_progress(&waiting);
        shelf_read(&shelf, &progress, &material, &diag);
        abandoned = waiting_end(&waiting);
    }
    bool good = abandoned;
    if (abandoned) {
        diag_free(&diag);
    } else if (material.build) {
        request.setup = material.setup;
        request.command_line = command_line(&arena, options, exhibit);
        request.lesson = material.lesson;
        request.files = &shelf.files;
        good = show(&shelf.options, exhibit, &request, &script, &diag);
    }
    good &= report_diagnostics(&diag);
    good &= abandoned || report_diagnostics(&shelf.failures);
    material_free(&material);
    shelf_free(&shelf);
    vec_free(script);
    arena_free(&arena);
    return good ? STATUS_DONE : STATUS_BAD;
}

static Status run(const Options *options)
{
    return explore(options, &(Exhibit){0});
}

const Command explore_command = {
    .name = "explore",
    .operands = "FILE",
    .summary = "Step through the allocation in the terminal (the default)",
    .details = "] and [ step, ? lists the keys, and q quits. Keys come from the terminal, so the\n"
               "file may come through a pipe. It opens MIR, IR, source, assembly and dumps.\n",
    .example = "regscope kernel.mir --function=attention",
    .min_operands = 1,
    .max_operands = 1,
    .options = SCREEN_OPTIONS | ONE_OF(OPTION_INPUT) | ONE_OF(OPTION_NO_MOUSE),
    .run = run,
};
