#include "lit/flags.h"

#include "lit/names.h"
#include "lit/refuse.h"

typedef struct {
    const char *name;  /* without dashes */
    const char *value; /* or NULL */
} Flag;

/* The next word is their value even if it looks like a flag or a file, as in `-mattr -xnack`. */
static const char always_valued[] = "o O mtriple march mcpu mattr stress-regalloc";

/* These choose what is printed, or end the work early. */
static const char dropped_by_both[] =
    "print-* filter-print-funcs filter-passes debug* stats stats-json time-passes* pass-remarks* "
    "amdgpu-print-* amdgpu-dump-hsa-metadata dag-dump-verbose misched-dump-*";
static const char dropped_by_llc[] =
    "stop-before stop-after run-pass passes enable-new-pm filetype simplify-mir mir-debug-loc "
    "asm-verbose asm-show-inst show-mc-encoding output-asm-variant compile-twice time-compilations";
static const char dropped_by_opt[] = "f thinlto-bc";
/* They match `debug*`, but can change the code. */
static const char never_dropped[] =
    "debug-counter debug-entry-values debug-info-* debugger-tune debugify*";

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

/* Which flags take a value is not known, so a word after one is its value unless it is a file. */
static bool could_be_value(const char *word)
{
    const char *extension = strrchr(word, '.');
    return *word != '-' && *word != '%' && !strchr(word, '/') &&
           !(extension && name_listed(extension, ".ll .mir .bc"));
}

/* Moves `index` to the flag's last word. */
static Flag take_flag(Arena *arena, const Words *words, uint32_t *index)
{
    const char *word = words->items[*index];
    word += word[1] == '-' ? 2 : 1;
    size_t length = strcspn(word, "=");
    Flag flag = {arena_string(arena, word, length), word[length] ? word + length + 1 : NULL};
    if (!flag.value && *index + 1 < words->count &&
        (name_listed(flag.name, always_valued) || could_be_value(words->items[*index + 1])))
        flag.value = words->items[++*index];
    return flag;
}

static void complain(Flags *flags, const char *problem)
{
    if (!flags->problem)
        flags->problem = problem;
}

static bool is_number(const char *text)
{
    return *text && strlen(text) <= 9 && !text[strspn(text, "0123456789")];
}

/* False if the flag has no field of its own. */
static bool set_field(Arena *arena, Flags *flags, Flag flag)
{
    const char *value = flag.value ? flag.value : "";
    if (name_is(flag.name, "mtriple"))
        flags->triple = *value ? value : NULL;
    else if (name_is(flag.name, "march"))
        flags->architecture = *value ? value : NULL;
    else if (name_is(flag.name, "mcpu"))
        flags->cpu = *value ? value : NULL;
    else if (name_is(flag.name, "mattr") && flags->features && *value)
        flags->features = arena_format(arena, "%s,%s", flags->features, value);
    else if (name_is(flag.name, "mattr"))
        flags->features = *value ? value : flags->features;
    else if (*flag.name == 'O')
        flags->level = flag.name[1] ? flag.name + 1 : value;
    else if (name_is(flag.name, "stress-regalloc") && is_number(value))
        flags->stress = (unsigned)strtoul(value, NULL, 10);
    else if (name_is(flag.name, "stress-regalloc"))
        complain(flags, "-stress-regalloc needs a number");
    else
        return false;
    return true;
}

static bool is_dropped(const char *name, bool for_llc)
{
    return !name_listed(name, never_dropped) &&
           (name_listed(name, dropped_by_both) ||
            name_listed(name, for_llc ? dropped_by_llc : dropped_by_opt));
}

static bool only_prints(Flag flag)
{
    if (name_listed(flag.name, "mcpu mattr"))
        return flag.value && name_listed(flag.value, "help +help");
    return name_listed(flag.name, "disable-output h help* version");
}

static void sort_flag(Arena *arena, Flags *flags, Flag flag, bool for_llc)
{
    if (name_is(flag.name, "o")) {
        flags->output = flag.value;
        return;
    }
    if (!for_llc && name_is(flag.name, "S"))
        return;
    if (name_is(flag.name, "p"))
        flag.name = "passes";
    const char *word = flag.value ? arena_format(arena, "-%s=%s", flag.name, flag.value)
                                  : arena_format(arena, "-%s", flag.name);
    complain(flags, refuse_name(arena, flag.name));
    if (is_dropped(flag.name, for_llc)) {
        vec_push_in(arena, flags->dropped, word);
        return;
    }
    if (flag.value)
        complain(flags, refuse_value(arena, flag.name, flag.value));
    if (only_prints(flag))
        complain(flags, arena_format(arena, "%.80s leaves nothing to compile", word));
    if (!set_field(arena, flags, flag) || !for_llc)
        vec_push_in(arena, flags->kept, word);
}

/* LLVM opens a response file wherever its word stands, even as the value of a flag. */
static const char *refuse_word(Arena *arena, const char *word)
{
    if (*word == '@')
        return arena_format(arena, "%.80s would read flags from a file", word);
    if (name_starts(word, "%{"))
        return arena_format(arena, "the substitution %.80s is not known", word);
    for (const char *at = word; *at; at++)
        if (*at < ' ' || *at > '~')
            return arena_format(arena, "%.80s is not plain ASCII", word);
    return NULL;
}

static Flags sort_arguments(Arena *arena, const Words *arguments, bool for_llc)
{
    Flags flags = {0};
    FOR_EACH (word, *arguments)
        complain(&flags, refuse_word(arena, *word));
    for (uint32_t i = 0; i < arguments->count; i++) {
        if (is_flag(arguments->items[i]))
            sort_flag(arena, &flags, take_flag(arena, arguments, &i), for_llc);
        else
            vec_push_in(arena, flags.inputs, arguments->items[i]);
    }
    return flags;
}

Flags flags_of_llc(Arena *arena, const Words *arguments)
{
    Flags flags = sort_arguments(arena, arguments, true);
    if (flags.level && !name_listed(flags.level, "0 1 2 3"))
        complain(&flags, arena_format(arena, "llc has no level -O%.80s", flags.level));
    return flags;
}

Flags flags_of_opt(Arena *arena, const Words *arguments)
{
    return sort_arguments(arena, arguments, false);
}
