#include "base/diag.h"

#include "base/memory.h"

/* Generated code has lines of many kilobytes, so only the part round the caret is shown. */
enum {
    EXCERPT_WIDTH = 160,
    EXCERPT_LEAD = 100
};

/* A file may have an error in each of thousands of functions, so lines are skipped in bulk. */
enum {
    STRIDE = 128
};

static uint32_t newlines_in_stride(const char *at)
{
    uint8_t count = 0;
    for (size_t i = 0; i < STRIDE; i++)
        count += at[i] == '\n';
    return count;
}

static const char *copy_line(Arena *arena, const Source *source, uint32_t line)
{
    const char *at = source->text;
    const char *end = at + source->size;
    for (; line > STRIDE + 1 && end - at >= STRIDE; at += STRIDE)
        line -= newlines_in_stride(at);
    for (; line > 1; line--) {
        at = memchr(at, '\n', (size_t)(end - at));
        if (!at)
            return NULL;
        at++;
    }
    const char *stop = memchr(at, '\n', (size_t)(end - at));
    return arena_string(arena, at, (size_t)((stop ? stop : end) - at));
}

void diag_vreport(Diag *diag, Severity severity, Location where, const char *format,
                  va_list arguments)
{
    Diagnostic diagnostic = {.severity = severity, .line = where.line, .column = where.column};
    diagnostic.message = arena_vformat(&diag->arena, format, arguments);
    if (where.source) {
        const char *name = where.source->name;
        diagnostic.file = arena_string(&diag->arena, name, strlen(name));
        if (where.line && where.source->text)
            diagnostic.excerpt = copy_line(&diag->arena, where.source, where.line);
    }
    vec_push_in(&diag->arena, diag->list, diagnostic);
    diag->error_count += severity == SEVERITY_ERROR;
}

void diag_report(Diag *diag, Severity severity, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(diag, severity, where, format, arguments);
    va_end(arguments);
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void format_excerpt(Text *out, const char *line, uint32_t column)
{
    size_t length = strlen(line);
    size_t caret = MIN(column ? column - 1 : 0, length);
    size_t start = length > EXCERPT_WIDTH && caret > EXCERPT_LEAD ? caret - EXCERPT_LEAD : 0;
    while (start < caret && continues_character(line[start]))
        start++;
    size_t end = MIN(length, start + EXCERPT_WIDTH);
    while (end < length && continues_character(line[end]))
        end++;

    uint32_t line_start = out->count;
    text_add(out, start ? "..." : "");
    text_add_printable(out, line + start, caret - start);
    int indent = 0;
    for (uint32_t i = line_start; i < out->count; i++)
        indent += !continues_character(out->items[i]);
    text_add_printable(out, line + caret, end - caret);
    text_add(out, end < length ? "...\n" : "\n");
    if (column)
        text_format(out, "%*s^\n", indent, "");
}

void diagnostic_format(Text *out, const Diagnostic *diagnostic)
{
    static const char *const severities[] = {"note", "warning", "error"};
    const char *file = diagnostic->file ? diagnostic->file : "regscope";
    text_add_printable(out, file, strlen(file));
    if (diagnostic->line)
        text_format(out, ":%u", diagnostic->line);
    if (diagnostic->line && diagnostic->column)
        text_format(out, ":%u", diagnostic->column);
    text_format(out, ": %s: ", severities[diagnostic->severity]);
    text_add_printable(out, diagnostic->message, strlen(diagnostic->message));
    text_add(out, "\n");
    if (diagnostic->excerpt)
        format_excerpt(out, diagnostic->excerpt, diagnostic->column);
    for (const char *line = diagnostic->quotation; line && *line;) {
        size_t length = strcspn(line, "\n");
        text_add(out, "  ");
        text_add_printable(out, line, length);
        text_add(out, "\n");
        line += length + (line[length] == '\n');
    }
}

void diag_quote(Diag *diag, const char *lines)
{
    vec_last(diag->list).quotation = arena_text(&diag->arena, lines);
}

void diag_add(Diag *diag, const Diagnostic *diagnostic)
{
    Diagnostic copy = *diagnostic;
    copy.file = arena_text(&diag->arena, copy.file);
    copy.message = arena_text(&diag->arena, copy.message);
    copy.excerpt = arena_text(&diag->arena, copy.excerpt);
    copy.quotation = arena_text(&diag->arena, copy.quotation);
    vec_push_in(&diag->arena, diag->list, copy);
    diag->error_count += copy.severity == SEVERITY_ERROR;
}

void diag_free(Diag *diag)
{
    arena_free(&diag->arena);
    *diag = (Diag){0};
}
