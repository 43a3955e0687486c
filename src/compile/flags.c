/* LLVM's own flags, as they stand in an llc command or after clang's -mllvm. */
#include "compile/planning.h"

#include "base/memory.h"

const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Without its dashes; "" if it is no flag. */
static const char *flag_name(const char *word)
{
    return word[0] == '-' ? word + 1 + (word[1] == '-') : "";
}

bool is_llvm_flag(const char *word, const char *name)
{
    const char *own = flag_name(word);
    return strcspn(own, "=") == strlen(name) && starts_with(own, name);
}

const char *take_flag_value(const Words *words, uint32_t *at)
{
    const char *equals = strchr(words->items[*at], '=');
    if (equals)
        return equals + 1;
    return *at + 1 < words->count ? words->items[++*at] : "";
}

unsigned disturbing_flag_length(const Words *words, uint32_t at)
{
    static const char *const with_values[] = {"o",
                                              "filetype",
                                              "stop-before",
                                              "stop-after",
                                              "run-pass",
                                              "passes",
                                              "print-before",
                                              "print-after",
                                              "filter-print-funcs",
                                              "filter-passes",
                                              "print-regmask-num-regs",
                                              "ir-dump-directory",
                                              "info-output-file",
                                              "pass-remarks-output",
                                              "split-dwarf-output",
                                              "split-dwarf-file",
                                              "time-trace-file",
                                              "stack-usage-file",
                                              "debug-only"};
    static const char *const switches[] = {"print-before-all",
                                           "print-after-all",
                                           "print-changed",
                                           "print-before-changed",
                                           "print-after-isel",
                                           "print-module-scope",
                                           "print-slotindexes",
                                           "time-trace",
                                           "time-passes",
                                           "save-stats",
                                           "stats",
                                           "debug",
                                           "simplify-mir"};
    const char *word = words->items[at];
    for (size_t i = 0; i < COUNT_OF(with_values); i++)
        if (is_llvm_flag(word, with_values[i]))
            return strchr(word, '=') || at + 1 == words->count ? 1 : 2;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (is_llvm_flag(word, switches[i]))
            return 1;
    return 0;
}

static bool is_start_flag(const char *word)
{
    return is_llvm_flag(word, "start-before") || is_llvm_flag(word, "start-after");
}

bool starts_before_allocation(const Words *words)
{
    for (uint32_t i = 0; i < words->count; i++)
        if (is_start_flag(words->items[i]))
            return !starts_with(take_flag_value(words, &i), "greedy");
    return false;
}

void add_with_greedy_start(Arena *arena, Words *out, const Words *words)
{
    vec_push_in(arena, *out, "-start-before=greedy");
    for (uint32_t i = 0; i < words->count; i++) {
        if (is_start_flag(words->items[i]))
            take_flag_value(words, &i);
        else
            vec_push_in(arena, *out, words->items[i]);
    }
}
