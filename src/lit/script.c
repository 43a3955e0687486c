#include "lit/script.h"

#include "base/memory.h"
#include "lit/define.h"
#include "mir/read/syntax.h"

typedef enum {
    DIRECTIVE_NONE,
    DIRECTIVE_RUN,
    DIRECTIVE_DEFINE,
    DIRECTIVE_END
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    Lines body; /* what follows the keyword, without blanks at either end */
} Directive;

static Lines without_blanks(Lines line)
{
    line = line_trimmed(line);
    while (line.end > line.start && strchr(" \t\r", line.end[-1]))
        line.end--;
    return line;
}

/* lit reads every line, but one of code could hold a keyword in a string. Text above a split file's
 * first part reaches no tool, and so needs no comment sign. */
static bool may_be_directive(Lines line)
{
    static const char *const starts[] = {";", "#", "//", "RUN:", "DEFINE:", "REDEFINE:"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (line_starts(line, starts[i]))
            return true;
    return false;
}

/* As in lit, the first keyword counts wherever it stands in the comment. That makes REDEFINE: one
 * more DEFINE:. */
static Directive directive_of(Lines line)
{
    static const char *const keywords[] = {
        [DIRECTIVE_RUN] = "RUN:", [DIRECTIVE_DEFINE] = "DEFINE:", [DIRECTIVE_END] = "END."};
    Directive found = {0};
    line = without_blanks(line);
    if (!may_be_directive(line))
        return found;
    Lines before = line;
    for (size_t kind = DIRECTIVE_RUN; kind < COUNT_OF(keywords); kind++) {
        const char *at = lines_find(before, keywords[kind]);
        if (!at)
            continue;
        found.kind = (DirectiveKind)kind;
        found.body = line_trimmed((Lines){at + strlen(keywords[kind]), line.end, line.line});
        before.end = at;
    }
    if (found.kind == DIRECTIVE_END && found.body.start < found.body.end)
        found.kind = DIRECTIVE_NONE;
    return found;
}

static Directive next_directive(Lines *rest)
{
    for (Lines line; lines_take(rest, &line);) {
        Directive directive = directive_of(line);
        if (directive.kind != DIRECTIVE_NONE)
            return directive;
    }
    return (Directive){.kind = DIRECTIVE_END};
}

/* Appends the directive and those that continue it. False if a continuation is missing. */
static bool join(Text *out, Directive directive, Lines *rest)
{
    for (DirectiveKind kind = directive.kind;;) {
        Lines body = directive.body;
        bool continued = body.end > body.start && body.end[-1] == '\\';
        text_add_bytes(out, body.start, (size_t)(body.end - body.start) - continued);
        if (!continued)
            return true;
        text_add(out, " ");
        Lines after = *rest;
        directive = next_directive(&after);
        if (directive.kind != kind)
            return false;
        *rest = after;
    }
}

static ScriptLine expand_line(Arena *arena, const Definitions *definitions, const Text *joined)
{
    const char *text = definitions_expand(arena, definitions, text_string(joined));
    if (!text)
        return (ScriptLine){
            .problem = arena_format(arena, "it is longer than %d bytes", LIT_LONGEST_LINE)};
    if (strlen(text_string(joined)) != joined->count)
        return (ScriptLine){.problem = "it has a zero byte"};
    if (strstr(text, "%if "))
        return (ScriptLine){.problem = "its %if depends on lit's configuration"};
    return (ScriptLine){.text = text};
}

/* RUN lines are nearly always at the top, and a file can have millions of lines after them. */
static void end_after_last_run(Lines *text)
{
    const char *end = text->start;
    for (const char *found; (found = strstr(end, "RUN:"));) {
        end = memchr(found, '\n', (size_t)(text->end - found));
        end = end ? end : text->end;
    }
    text->end = end;
}

Script script_read(Arena *arena, const Source *file)
{
    Script script = {0};
    Definitions definitions = {0};
    Text joined = {0};
    Lines rest = source_lines(file);
    end_after_last_run(&rest);
    while (script.count <= LIT_MOST_RUN_LINES) {
        Directive directive = next_directive(&rest);
        if (directive.kind == DIRECTIVE_END)
            break;
        text_clear(&joined);
        bool whole = join(&joined, directive, &rest);
        if (directive.kind == DIRECTIVE_DEFINE) {
            definitions_add(arena, &definitions, text_string(&joined));
            continue;
        }
        ScriptLine line = {.problem = "no RUN line continues it"};
        if (script.count == LIT_MOST_RUN_LINES)
            line.problem =
                arena_format(arena, "only the first %d RUN lines are read", LIT_MOST_RUN_LINES);
        else if (whole)
            line = expand_line(arena, &definitions, &joined);
        line.line = directive.body.line;
        vec_push_in(arena, script, line);
    }
    text_free(&joined);
    return script;
}
