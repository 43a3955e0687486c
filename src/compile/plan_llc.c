/* A plan for the user's own llc command, and the choice between that and a driver's. */
#include "compile/planning.h"

#include "base/memory.h"
#include "mir/read/input.h"

#include <sys/stat.h>

bool plan_read_text(Arena *arena, Plan *plan, const char *path, Diag *diag)
{
    plan->name = strcmp(path, "-") == 0 ? "<stdin>" : path;
    Text bytes = {0};
    bool good = input_read(path, plan->name, &bytes, diag);
    plan->text =
        (Source){plan->name, arena_string(arena, text_string(&bytes), bytes.count), bytes.count};
    text_free(&bytes);
    return good;
}

/* Notes what the flag at `*at` says of the target, and moves to its last word. */
static void read_flag(Arena *arena, Plan *plan, const Words *words, uint32_t *at, bool *is_mir)
{
    const char *word = words->items[*at];
    LoadOptions *target = &plan->target;
    if (is_llvm_flag(word, "mtriple")) {
        target->triple = take_flag_value(words, at);
    } else if (is_llvm_flag(word, "mcpu")) {
        target->cpu = take_flag_value(words, at);
    } else if (is_llvm_flag(word, "mattr")) {
        target->features = arena_format(arena, "%s%s%s", target->features ? target->features : "",
                                        target->features ? "," : "", take_flag_value(words, at));
    } else if (is_llvm_flag(word, "stress-regalloc")) {
        target->budget.stress = (unsigned)strtoul(take_flag_value(words, at), NULL, 10);
    } else if (is_llvm_flag(word, "x")) {
        *is_mir = strcmp(take_flag_value(words, at), "mir") == 0;
    } else if (strcmp(word, "-O0") == 0 || strcmp(word, "-O=0") == 0) {
        plan->allocates_fast = true;
    }
}

/* Only llc knows which flags take the next word, so the input is the word that names a file. */
static const char *input_path(Arena *arena, const char *directory, const char *word)
{
    const char *path =
        directory && word[0] != '/' ? arena_format(arena, "%s/%s", directory, word) : word;
    struct stat status;
    if (strcmp(word, "-") == 0)
        return word;
    bool is_file = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    const char *suffix = strrchr(word, '.');
    bool is_named_like_one = suffix && (strcmp(suffix, ".ll") == 0 || strcmp(suffix, ".bc") == 0 ||
                                        strcmp(suffix, ".mir") == 0);
    return word[0] != '-' && word[0] != '@' && (is_file || is_named_like_one) ? path : NULL;
}

static void note_early_end(const char *flag, Diag *diag)
{
    if (strstr(flag, "-stop-") || is_llvm_flag(flag, "run-pass") || is_llvm_flag(flag, "passes"))
        diag_report(diag, SEVERITY_NOTE, (Location){0},
                    "%s is left out, so that llc runs to its end", flag);
}

/* The input goes to llc through standard input, since it is read here too. */
bool plan_llc_command(Arena *arena, Words command, const char *directory,
                      const CompileOptions *options, Plans *plans, Diag *diag)
{
    Plan plan = {.program = command.items[0],
                 .directory = directory,
                 .target = {.cpu_is_implied = true, .ignores_run_lines = true}};
    Words flags = {0};
    const char *path = NULL;
    bool is_mir = false;
    for (uint32_t i = 1; i < command.count; i++) {
        unsigned length = disturbing_flag_length(&command, i);
        const char *found = path ? NULL : input_path(arena, directory, command.items[i]);
        if (length) {
            note_early_end(command.items[i], diag);
            i += length - 1;
        } else if (found) {
            path = found;
        } else {
            uint32_t first = i;
            read_flag(arena, &plan, &command, &i, &is_mir);
            for (; first <= i; first++)
                vec_push_in(arena, flags, command.items[first]);
        }
    }
    if (!plan_read_text(arena, &plan, path ? path : "-", diag))
        return false;
    vec_push_in(arena, plan.command, plan.program);
    const char *suffix = strrchr(plan.name, '.');
    if (!is_mir && suffix && strcmp(suffix, ".mir") == 0) {
        vec_push_in(arena, plan.command, "-x=mir");
        is_mir = true;
    }
    if (options->load.budget.stress && !plan.target.budget.stress) {
        plan.target.budget.stress = options->load.budget.stress;
        vec_push_in(arena, plan.command,
                    arena_format(arena, "-stress-regalloc=%u", plan.target.budget.stress));
    }
    plan.starts_at_greedy = is_mir && !starts_before_allocation(&flags);
    if (plan.starts_at_greedy)
        add_with_greedy_start(arena, &plan.last_flags, &flags);
    else
        plan.last_flags = flags;
    vec_push_in(arena, *plans, plan);
    return true;
}

/* A cache would answer without compiling. */
static bool is_launcher(const char *word)
{
    static const char *const names[] = {"ccache", "sccache", "distcc", "icecc"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(base_name(word), names[i]) == 0)
            return true;
    return false;
}

static const char *overriding_option(const CompileOptions *options, bool is_llc)
{
    if (options->load.triple || options->load.features)
        return options->load.triple ? "--mtriple" : "--mattr";
    if (options->llc || options->clang)
        return options->llc ? "--llc" : "--clang";
    if (options->level)
        return "-O";
    return is_llc && options->load.cpu ? "--mcpu" : NULL;
}

bool plan_command(Arena *arena, Words command, const char *directory, const CompileOptions *options,
                  Plans *plans, Diag *diag)
{
    while (command.count > 1 && is_launcher(command.items[0]))
        command = (Words){command.items + 1, command.count - 1, 0};
    bool is_llc = strstr(base_name(command.items[0]), "llc") != NULL;
    const char *option = overriding_option(options, is_llc);
    if (option) {
        diag_report(diag, SEVERITY_ERROR, (Location){0},
                    "%s does not apply to a compile command, which is run as it is; change the "
                    "command instead",
                    option);
        return false;
    }
    return (is_llc ? plan_llc_command : plan_driver_command)(arena, command, directory, options,
                                                             plans, diag);
}
