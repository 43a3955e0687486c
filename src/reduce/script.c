#include "reduce/script.h"

#include "base/memory.h"

#include <regex.h>

typedef struct {
    Text value;     /* of REG */
    size_t capture; /* the group of the last pattern that defines it, or 0 */
} Variable;

static void add_literal(Text *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text_format(out, strchr("\\^$.|?*+()[]{}", text[i]) ? "\\%c" : "%c", text[i]);
}

static size_t count_groups(const char *expression)
{
    size_t count = 0;
    for (; *expression; expression++) {
        count += *expression == '(';
        expression += *expression == '\\';
    }
    return count;
}

/* FileCheck's own expressions are POSIX's. */
static void translate(Text *out, const char *pattern, Variable *variable)
{
    static const char definition[] = "[[REG:";
    variable->capture = 0;
    while (*pattern) {
        bool defines = strncmp(pattern, definition, strlen(definition)) == 0;
        const char *end = defines                          ? strstr(pattern, "]]")
                          : strncmp(pattern, "{{", 2) == 0 ? strstr(pattern, "}}")
                                                           : NULL;
        if (end) {
            const char *start = pattern + (defines ? strlen(definition) : 2);
            variable->capture = defines ? count_groups(text_string(out)) + 1 : variable->capture;
            text_format(out, "(%.*s)", (int)(end - start), start);
            pattern = end + 2;
        } else if (strncmp(pattern, "[[REG]]", strlen("[[REG]]")) == 0) {
            text_add(out, text_string(&variable->value));
            pattern += strlen("[[REG]]");
        } else {
            add_literal(out, pattern++, 1);
        }
    }
}

/* Its offsets in `text`; negative if there is none. */
static regmatch_t find(const char *pattern, const char *text, Variable *variable)
{
    Text expression = {0};
    translate(&expression, pattern, variable);
    regmatch_t *groups = NEW_ARRAY(regmatch_t, variable->capture + 1);
    regmatch_t found = {-1, -1};
    regex_t compiled;
    if (regcomp(&compiled, text_string(&expression), REG_EXTENDED | REG_NEWLINE) == 0) {
        if (regexec(&compiled, text, variable->capture + 1, groups, 0) == 0)
            found = groups[0];
        regfree(&compiled);
    }
    if (found.rm_so >= 0 && variable->capture) {
        regmatch_t group = groups[variable->capture];
        text_clear(&variable->value);
        text_add_bytes(&variable->value, text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
    }
    free(groups);
    text_free(&expression);
    return found;
}

static bool any_matches(const Directive *first, const Directive *end, const char *text,
                        size_t length, Variable *variable)
{
    Text gap = {0};
    text_add_bytes(&gap, text, length);
    while (first < end && find(first->pattern, text_string(&gap), variable).rm_so < 0)
        first++;
    text_free(&gap);
    return first < end;
}

static bool is_on_next_line(const char *text, regmatch_t match)
{
    const char *newline = strchr(text, '\n');
    return match.rm_so >= 0 && newline && newline < text + match.rm_so &&
           text + match.rm_so <= strchrnul(newline + 1, '\n');
}

ScriptResult script_run(const Script *script, const char *printed)
{
    const char *text = strstr(printed, "\nbody:");
    ScriptResult result = text ? SCRIPT_PASSES : SCRIPT_IS_LOST;
    Variable variable = {0};
    const Directive *waiting = script->items; /* the CHECK-NOTs since the last match */
    const Directive *end = script->items + script->count;
    for (const Directive *directive = waiting; directive < end && !result; directive++) {
        if (directive->kind == DIRECTIVE_NOT)
            continue;
        regmatch_t match = find(directive->pattern, text, &variable);
        bool is_misplaced = directive->kind == DIRECTIVE_NEXT && !is_on_next_line(text, match);
        if (match.rm_so < 0 && !is_misplaced)
            result = SCRIPT_IS_LOST;
        else if (is_misplaced ||
                 any_matches(waiting, directive, text, (size_t)match.rm_so, &variable))
            result = SCRIPT_OBJECTS;
        else
            text += match.rm_eo;
        waiting = directive + 1;
    }
    if (!result && any_matches(waiting, end, text, strlen(text), &variable))
        result = SCRIPT_OBJECTS;
    text_free(&variable.value);
    return result;
}

void script_print(Text *out, const Script *script)
{
    static const char *const names[] = {"CHECK", "CHECK-NEXT", "CHECK-NOT"};
    FOR_EACH (directive, *script)
        text_format(out, "# %s: %s\n", names[directive->kind], directive->pattern);
}
