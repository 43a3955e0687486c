#include "lit/refuse.h"

#include "base/memory.h"
#include "lit/names.h"

#include <ctype.h>

/* In the form of name_listed. The first that matches gives the reason. */
static const struct {
    const char *names; /* whole */
    const char *words; /* anywhere in a name */
    const char *effect;
} harms[] = {
    {"load load-*", "plugin* dlopen", "would load code"},
    {"exec exec-* print-changed-diff-path print-changed-dot-path",
     "view* graphviz exe executable program command shell assembler", "would run a program"},
    {"save-stats save-temps time-trace* info-output-file",
     "output dot dotcfg dump export write gcov log summaries", "would write a file"},
    {"chr-function-list chr-module-list dfsan-abilist lowertypetests-read-summary "
     "memprof-import-summary ml-inliner-model-under-training regalloc-model "
     "regalloc-priority-model thinlto-workload-def use-ctx-profile "
     "wholeprogramdevirt-read-summary",
     "", "would read a file"},
    {"", "file files filename* path dir directory folder channel interactive replay socket polly",
     "could read or write a file"},
};

/* Known to be harmless in spite of their words. */
static const char harmless[] =
    "amdgpu-dump-hsa-metadata amdgpu-export-kernel-runtime-handles asan-always-slow-path "
    "code-model dag-dump-verbose dfa-max-path-length disable-output disable-sched-critical-path "
    "dse-memoryssa-path-check-limit dwarf-directory enable-vplan-native-path exception-model "
    "load-store-vectorizer misched-dump-* output-asm-variant print-lsr-output relocation-model "
    "thread-model";

/* Ordinary in the name of a switch or a threshold, but not of a flag that takes a text. */
static const char doubtful_words[] =
    "load exec run tool read save import profile summary abilist list def cache model";

static const char *harm_of(const char *name)
{
    if (name_listed(name, harmless))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(harms); i++)
        if (name_listed(name, harms[i].names) || name_has_word(name, harms[i].words))
            return harms[i].effect;
    return NULL;
}

static bool made_of(const char *text, const char *characters)
{
    return !text[strspn(text, characters)];
}

/* LLVM lets one-letter flags be grouped, or run into their values: -So=x is -S -o x, and -fIx names
 * a folder. All of them but f, h, o, p and x are capitals, so a name is no group if another small
 * letter, a digit or a dash comes before its first capital. */
static bool is_plain_name(const char *name)
{
    if (name_listed(name, "O O0 O1 O2 O3 Os Oz S f h x"))
        return true;
    char after_group = name[strspn(name, "fhopx")];
    return *name != '-' && after_group && !isupper((unsigned char)after_group) &&
           made_of(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");
}

const char *refuse_name(Arena *arena, const char *name)
{
    const char *effect = is_plain_name(name) ? harm_of(name) : "is not known to be safe";
    return effect ? arena_format(arena, "-%.80s %s", name, effect) : NULL;
}

/* A dot before a digit belongs to a number or a triple, as in amdgpu9.0a. */
static bool looks_like_path(const char *value)
{
    for (const char *dot = value; (dot = strchr(dot, '.')); dot++)
        if (!isdigit((unsigned char)dot[1]))
            return true;
    return strpbrk(value, "/\\~@$`") != NULL;
}

static bool is_text(const char *value)
{
    return !made_of(value, "0123456789.-") && !name_listed(value, "true false");
}

static bool could_name_file(const char *name, const char *value)
{
    /* Any other value of this one is a file that lists functions. */
    if (name_is(name, "basic-block-sections"))
        return !name_listed(value, "all labels none");
    bool doubtful = name_has_word(name, doubtful_words) && !name_listed(name, harmless);
    return looks_like_path(value) || (doubtful && is_text(value));
}

/* A pass's name and parameters say what it does as a flag's name would. */
static const char *refuse_passes(Arena *arena, const char *pipeline)
{
    while (*pipeline) {
        size_t length = strcspn(pipeline, ",() ");
        const char *pass = arena_string(arena, pipeline, length);
        const char *effect = harm_of(pass);
        if (effect)
            return arena_format(arena, "the pass %.80s %s", pass, effect);
        pipeline += length + strspn(pipeline + length, ",() ");
    }
    return NULL;
}

const char *refuse_value(Arena *arena, const char *name, const char *value)
{
    if (strchr(value, '%'))
        return arena_format(arena, "-%.80s has a substitution in its value", name);
    if (could_name_file(name, value))
        return arena_format(arena, "-%.80s could name a file", name);
    return name_has_word(name, "passes pipeline") ? refuse_passes(arena, value) : NULL;
}
