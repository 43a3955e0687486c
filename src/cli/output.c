#include "cli/output.h"

#include "base/map.h"
#include "compile/workspace.h"

#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A reader that has left, such as `head`, is no news. Its SIGPIPE usually ends regscope before this
 * is reached, but waits while there are compilers to stop. */
static void cannot_write(void)
{
    if (errno == EPIPE && workspace_interrupted())
        return;
    if (errno != EPIPE)
        fprintf(stderr, "regscope: error: cannot write the output: %s\n", strerror(errno));
    _exit(STATUS_BAD);
}

void output_raw(Text *text)
{
    if (fwrite(text_string(text), 1, text->count, stdout) != text->count)
        cannot_write();
    text_clear(text);
}

void output_text(Text *text)
{
    Text safe = {0};
    const char *at = text_string(text);
    const char *end = at + text->count;
    while (at < end) {
        const char *stop = at;
        while (stop < end && ((*stop >= ' ' && *stop <= '~') || *stop == '\n' || *stop == '\t'))
            stop++;
        text_add_bytes(&safe, at, (size_t)(stop - at));
        for (at = stop; stop < end && *stop != '\n' && *stop != '\t';)
            stop++;
        text_add_printable(&safe, at, (size_t)(stop - at));
        at = stop;
    }
    output_raw(&safe);
    text_free(&safe);
    text_clear(text);
}

void add_wrapped(Text *out, const char *line, size_t width)
{
    size_t indent = strspn(line, " ");
    line += indent;
    while (indent + strlen(line) > width && indent < width) {
        const char *space = memrchr(line, ' ', width - indent + 1);
        if (!space)
            break;
        text_format(out, "%*s%.*s\n", (int)indent, "", (int)(space - line), line);
        line = space + 1;
    }
    text_format(out, "%*s%s\n", (int)indent, "", line);
}

void output_prose(Text *text)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !text->count) {
        output_text(text);
        return;
    }
    Text wrapped = {0};
    char *rest = text->items;
    for (const char *line; (line = next_line(&rest));)
        add_wrapped(&wrapped, line, size.ws_col);
    output_text(&wrapped);
    text_free(&wrapped);
    text_clear(text);
}

void output_flush(void)
{
    if (fflush(stdout) != 0)
        cannot_write();
}

void add_name(Text *out, const char *name)
{
    text_add_printable(out, name, strlen(name));
}

char *next_line(char **rest)
{
    return *rest && **rest ? strsep(rest, "\n") : NULL;
}

/* ---- Messages ---- */

static void report(const Diagnostic *diagnostic)
{
    Text text = {0};
    diagnostic_format(&text, diagnostic);
    output_flush(); /* keeps the order where both streams go to one place */
    fputs(text_string(&text), stderr);
    text_free(&text);
}

__attribute__((format(printf, 2, 0))) static void report_as(Severity severity, const char *format,
                                                            va_list arguments)
{
    Text message = {0};
    text_vformat(&message, format, arguments);
    report(&(Diagnostic){.severity = severity, .message = text_string(&message)});
    text_free(&message);
}

void report_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_as(SEVERITY_ERROR, format, arguments);
    va_end(arguments);
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_as(SEVERITY_NOTE, format, arguments);
    va_end(arguments);
}

/* An unknown key or opcode is usually in every function of a file, and once is enough. */
static bool is_repeated_warning(const Diagnostic *diagnostic)
{
    static Arena arena;
    static Map said;
    if (diagnostic->severity != SEVERITY_WARNING || !diagnostic->file)
        return false;
    const char *words = arena_format(&arena, "%s: %s", diagnostic->file, diagnostic->message);
    return (*map_at_text(&said, words, strlen(words)))++ > 0;
}

bool report_diagnostics(Diag *diag)
{
    FOR_EACH (diagnostic, diag->list)
        if (!is_repeated_warning(diagnostic))
            report(diagnostic);
    bool clean = diag->error_count == 0;
    diag_free(diag);
    return clean;
}

void add_choice(Text *choices, const char *name)
{
    text_format(choices, "%s%s", choices->count ? ", " : "", name);
}

void report_choices(Text *choices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_as(SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    report_note("choose from %s", text_string(choices));
    text_free(choices);
}
