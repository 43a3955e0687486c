/* A build system puts the same kind of thing before every line of a job. What stands before one of
 * the compiler's own lines is the pattern, in which any number or word stands for any other. */
#include "mir/read/margins.h"

#include "base/memory.h"

#include <ctype.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static const char *past_run(const char *at, const char *end, bool blanks)
{
    while (at < end && (blanks ? is_blank(*at) : isalnum((unsigned char)*at) != 0))
        at++;
    return at;
}

/* A line that lacks it stays whole. The blanks at the pattern's end are counted exactly,
 * since the line may begin with more; others may be padding. */
static Lines without_margin(Lines pattern, Lines line)
{
    const char *at = line.start;
    const char *want = pattern.start;
    for (const char *next; (next = past_run(want, pattern.end, true)) < pattern.end;) {
        at = past_run(at, line.end, true);
        bool is_word = isalnum((unsigned char)*next);
        if (at == line.end || (is_word ? !isalnum((unsigned char)*at) : *at != *next))
            return line;
        at = is_word ? past_run(at, line.end, false) : at + 1;
        want = is_word ? past_run(next, pattern.end, false) : next + 1;
    }
    for (; want < pattern.end && at < line.end; want++, at++)
        if (!is_blank(*at))
            return line;
    line.start = at;
    return line;
}

/* A build tool's margin may also start with `#`, but goes on with a number, or with lit's bar. */
bool line_is_test_comment(Lines line)
{
    line = line_trimmed(line);
    if (line_starts(line, "#"))
        return !isdigit((unsigned char)line.start[1]) && !line_starts(line, "# |");
    return line_starts(line, ";") || line_starts(line, "//");
}

/* The lines from `start` on, which have one pattern. */
typedef struct {
    const char *start;
    Lines pattern;
} Job;

typedef VEC(Job) Jobs;

static size_t margin_length(Lines pattern, Lines line)
{
    return (size_t)(without_margin(pattern, line).start - line.start);
}

/* From the start of the line that `at` is in, up to `at`. */
static Lines line_before(const char *first, const char *at)
{
    const char *newline = memrchr(first, '\n', (size_t)(at - first));
    return (Lines){newline ? newline + 1 : first, at, 0};
}

/* Prose or another pass may name a mark, but its margin is then not that of the lines beside it. A
 * log's mark follows a banner. A dump's is followed by code, unless it has a diff's signs. */
static bool is_pattern(Lines pattern, Lines all)
{
    if (pattern.start == pattern.end)
        return true;
    if (line_starts((Lines){pattern.end, all.end, 0}, MARK_OF_LOG))
        return pattern.start > all.start &&
               line_starts(without_margin(pattern, line_before(all.start, pattern.start - 1)), "*");
    Lines below = {pattern.start, all.end, 0};
    Lines line;
    lines_take(&below, &line);
    return pattern.end - pattern.start > 1 && !line_is_test_comment(pattern) &&
           lines_take(&below, &line) && margin_length(pattern, line);
}

/* A job's output begins some way above its first mark. */
static const char *job_start(Lines pattern, Lines earlier, const char *earliest)
{
    const char *start = pattern.start;
    while (start > earliest) {
        Lines line = line_before(earliest, start - 1);
        size_t own = margin_length(pattern, line);
        if (own <= margin_length(earlier, line) && line.start < line.end)
            break;
        start = line.start;
    }
    return start;
}

static Jobs find_jobs(Arena *arena, Lines all, const char *mark)
{
    Jobs jobs = {0};
    Lines current = {all.start, all.start, 0};
    Lines rest = all;
    const char *earliest = all.start;
    for (const char *at; (at = lines_find(rest, mark));) {
        rest.start = at + strcspn(at, "\n");
        Lines pattern = line_before(all.start, at);
        if (!is_pattern(pattern, all))
            continue;
        size_t length = (size_t)(at - pattern.start);
        if (margin_length(current, (Lines){pattern.start, rest.start, 0}) != length) {
            const char *start =
                earliest == all.start ? earliest : job_start(pattern, current, earliest);
            const char *copy = arena_string(arena, pattern.start, length);
            current = (Lines){copy, copy + length, 0};
            vec_push_in(arena, jobs, (Job){start, current});
        }
        earliest = MIN(rest.start + 1, all.end);
    }
    return jobs;
}

void margins_remove(Text *text, const char *mark)
{
    Arena arena = {0};
    Lines rest = {text_string(text), text_string(text) + text->count, 1};
    Jobs jobs = find_jobs(&arena, rest, mark);
    if (!jobs.count)
        return;
    char *out = text->items;
    Lines pattern = {rest.start, rest.start, 0};
    uint32_t next = 0;
    for (Lines line; lines_take(&rest, &line); *out++ = '\n') {
        while (next < jobs.count && jobs.items[next].start <= line.start)
            pattern = jobs.items[next++].pattern;
        line = without_margin(pattern, line);
        memmove(out, line.start, (size_t)(line.end - line.start));
        out += line.end - line.start;
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
    arena_free(&arena);
}
