/* Finds a prologue rule by name. The built-in ones are the files in rules/. */
#include "exec/rule.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/yaml_file.h"

#include <unistd.h>

#define DEFAULT_RULE "llvm22"

static const char *const builtin_names[] = {
    "llvm17", "pr69924",  "llvm19",   "pr109439", "pr111496", "pr112872", "llvm21",
    "llvm22", "pr113303", "pr168259", "pr175080", "pr209704", "pr223508", "pr225433",
};

const char *prologue_builtin_name(size_t index)
{
    return index < COUNT_OF(builtin_names) ? builtin_names[index] : NULL;
}

static const PrologueRule *load_builtin(Arena *arena, const char *name, Diag *diag)
{
    Source source = *embedded_find(arena_format(arena, "src/exec/rules/%s.yaml", name));
    source.name = name;
    return prologue_rule_parse(arena, &source, diag);
}

const PrologueRule *rule_find_builtin(Arena *arena, const char *name, Diag *diag)
{
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        if (strcmp(name, builtin_names[i]) == 0)
            return load_builtin(arena, name, diag);
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++) {
        const PrologueRule *rule = load_builtin(arena, builtin_names[i], diag);
        FOR_EACH (alias, rule->aliases)
            if (strcmp(name, *alias) == 0)
                return rule;
    }
    return NULL;
}

void rule_list_builtins(Text *out)
{
    for (size_t i = 0; i < COUNT_OF(builtin_names); i++)
        text_format(out, "%s, ", builtin_names[i]);
}

static void report_unknown(const char *name, Diag *diag)
{
    Text choices = {0};
    rule_list_builtins(&choices);
    diag_report(diag, SEVERITY_ERROR, (Location){0},
                "unknown prologue rule '%s'; the choices are %sor a YAML file", name,
                text_string(&choices));
    text_free(&choices);
}

const PrologueRule *prologue_rule_load(Arena *arena, const char *name, Diag *diag)
{
    name = name ? name : DEFAULT_RULE;
    const PrologueRule *builtin = rule_find_builtin(arena, name, diag);
    if (builtin)
        return builtin;
    if (!strpbrk(name, "./") && access(name, F_OK) != 0) {
        report_unknown(name, diag);
        return NULL;
    }
    const Source *source = yaml_file_read(arena, name, diag);
    return source ? prologue_rule_parse(arena, source, diag) : NULL;
}

const char *prologue_rule_name(const PrologueRule *rule)
{
    return rule->name;
}

const char *prologue_rule_summary(const PrologueRule *rule)
{
    return rule->summary;
}

const char *prologue_rule_yaml(const PrologueRule *rule)
{
    return rule->yaml;
}

const char *prologue_rule_alias(const PrologueRule *rule, size_t index)
{
    return index < rule->aliases.count ? rule->aliases.items[index] : NULL;
}
