#include "compile/messages.h"

#include "base/memory.h"

#include <ctype.h>
#include <sys/wait.h>

enum {
    MOST_QUOTED_LINES = 60,
    LONGEST_QUOTED_LINE = 500,
};

static const char function_mark[] = "# Machine code for function ";

static int shown_length(Lines line)
{
    return (int)MIN(line.end - line.start, LONGEST_QUOTED_LINE);
}

const char *version_in(Arena *arena, const Text *output)
{
    const char *found = strstr(text_string(output), "LLVM version ");
    found = found ? found : strstr(text_string(output), "clang version ");
    if (!found)
        return NULL;
    found = strstr(found, "version ") + strlen("version ");
    return isdigit((unsigned char)*found) ? arena_string(arena, found, strcspn(found, " \r\n"))
                                          : NULL;
}

/* The next line that is no part of a dump, and no job of a driver. */
static bool take_message(Lines *rest, Lines *line)
{
    for (bool in_dump = false; lines_take(rest, line);) {
        if (line_starts(*line, function_mark))
            in_dump = true;
        else if (line_starts(*line, "# End machine code"))
            in_dump = false;
        else if (!in_dump && line->start < line->end && !line_starts(*line, " \"") &&
                 !lines_find(*line, "*** IR Dump "))
            return true;
    }
    return false;
}

static bool is_error(Lines line)
{
    return lines_find(line, "error: ") || lines_find(line, "LLVM ERROR") ||
           lines_find(line, "Assertion ") || lines_find(line, "UNREACHABLE executed");
}

bool driver_complains(const Text *errors)
{
    Lines rest = text_lines(errors);
    for (Lines line; take_message(&rest, &line);)
        if (is_error(line))
            return true;
    return false;
}

static bool is_shortage(Lines line)
{
    static const char *const phrases[] = {
        "ran out of registers", "requires more registers than available",
        "register allocation failed", "no registers from class available", "find enough VGPRs"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (lines_find(line, phrases[i]))
            return true;
    return false;
}

/* The pass that complains is the next to print its function. */
static const char *next_function(Arena *arena, Lines rest)
{
    Lines line = {lines_find(rest, function_mark), rest.end, 0};
    if (!line.start || !lines_take(&(Lines){line.start, rest.end, 0}, &line))
        return NULL;
    const char *name = line.start + strlen(function_mark);
    const char *colon = memrchr(name, ':', (size_t)(line.end - name));
    return arena_string(arena, name, (size_t)((colon ? colon : line.end) - name));
}

bool find_shortages(Arena *arena, const Text *errors, Shortages *shortages)
{
    bool only_those = true;
    Lines rest = text_lines(errors);
    for (Lines line; take_message(&rest, &line);) {
        if (is_error(line) && is_shortage(line)) {
            const char *words = lines_find(line, "error: ");
            line.start = words ? words + strlen("error: ") : line.start;
            words = lines_find(line, "<unknown>:0:0: ");
            line.start = words ? words + strlen("<unknown>:0:0: ") : line.start;
            vec_push_in(arena, *shortages,
                        (Shortage){next_function(arena, rest),
                                   arena_string(arena, line.start, (size_t)shown_length(line))});
        } else if (is_error(line)) {
            only_those = false;
        }
    }
    return only_those;
}

/* clang catches its own crashes, and a shell reports those of a program that it wraps. */
bool process_crashed(const Process *process)
{
    return WIFSIGNALED(process->status) || WEXITSTATUS(process->status) > 128 ||
           (process->status && (strstr(text_string(&process->errors), "\nStack dump:") ||
                                strstr(text_string(&process->errors), "error in backend")));
}

const char *function_at_crash(Arena *arena, const Process *process)
{
    static const char mark[] = "' on function '@";
    const char *stack = strstr(text_string(&process->errors), "Stack dump:");
    const char *name = stack ? strstr(stack, mark) : NULL;
    if (!name)
        return NULL;
    name += strlen(mark);
    name += *name == '"';
    return arena_string(arena, name, strcspn(name, "\"'\n"));
}

Lines main_complaint(const Process *process)
{
    Lines rest = text_lines(&process->errors);
    Lines best = {rest.start, rest.start, 0};
    for (Lines line; take_message(&rest, &line);) {
        if (is_error(line)) {
            best = line;
            break;
        }
        if (lines_find(line, "Running pass '"))
            best = (Lines){lines_find(line, "Running pass '"), line.end, 0};
        else if (best.start == best.end && !line_starts(line, "PLEASE"))
            best = line;
    }
    best.end = best.start + shown_length(best);
    return best;
}

/* `<stdin>:3:7: error: text` is about the text that it was given. */
static void relocate(Lines *complaint, Location *where)
{
    const char *position = lines_find(*complaint, "<stdin>:");
    if (!where->source || !position || !isdigit((unsigned char)position[strlen("<stdin>:")]))
        return;
    char *rest = NULL;
    where->line = (uint32_t)strtoul(position + strlen("<stdin>:"), &rest, 10);
    where->column = *rest == ':' ? (uint32_t)strtoul(rest + 1, &rest, 10) : 0;
    complaint->start = MIN(rest + strspn(rest, ": "), complaint->end);
    if (line_starts(*complaint, "error: "))
        complaint->start += strlen("error: ");
}

/* A driver's own lines about itself come before its errors, and a crash's stack after them. */
static bool is_noise(Lines line)
{
    return lines_find(line, "clang version ") || line_starts(line, "Target: ") ||
           line_starts(line, "Thread model: ") || line_starts(line, "InstalledDir: ") ||
           line_starts(line, "PLEASE ") || lines_find(line, "Program arguments: ") ||
           line_starts(line, "Stack dump:");
}

static void quote_messages(const Process *process, Diag *diag)
{
    Text text = {0};
    uint32_t count = 0;
    Lines rest = text_lines(&process->errors);
    for (Lines line; take_message(&rest, &line) && !line_starts(line, "Stack dump without") &&
                     !line_starts(line_trimmed(line), "#0 ");)
        if (!is_noise(line) && ++count <= MOST_QUOTED_LINES)
            text_format(&text, "%.*s\n", shown_length(line), line.start);
    if (count > MOST_QUOTED_LINES)
        text_format(&text, "and %u more lines\n", count - MOST_QUOTED_LINES);
    if (count > 1)
        diag_quote(diag, text_string(&text));
    text_free(&text);
}

void process_report_failure(const char *program, const Process *process, Severity severity,
                            Diag *diag)
{
    Lines complaint = main_complaint(process);
    Location where = {.source = process->input};
    relocate(&complaint, &where);
    Text ending = {0};
    if (WIFSIGNALED(process->status))
        text_format(&ending, "crashed (%s)", strsignal(WTERMSIG(process->status)));
    else if (process_crashed(process))
        text_add(&ending, "crashed");
    else
        text_format(&ending, "failed with status %d", WEXITSTATUS(process->status));
    diag_report(diag, severity, where, "%s %s%s%.*s", program, text_string(&ending),
                complaint.start < complaint.end ? ": " : "", shown_length(complaint),
                complaint.start);
    if (!where.line)
        quote_messages(process, diag);
    text_free(&ending);
}
