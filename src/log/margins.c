/* A build system puts the same kind of thing before every line. What stands before one of the
 * allocator's own lines is the pattern, in which any number or word stands for any other. */
#include "log/index.h"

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

/* A pass names its function on the line after its banner, so both lines have the margin. */
static Lines find_pattern(Lines all)
{
    static const char mark[] = "********** Function: ";
    for (Lines rest = all; scan_past(&rest, mark);) {
        const char *at = rest.start - strlen(mark);
        const char *newline = memrchr(all.start, '\n', (size_t)(at - all.start));
        if (!newline)
            continue;
        Lines pattern = {newline + 1, at, 0};
        const char *above = memrchr(all.start, '\n', (size_t)(newline - all.start));
        Lines banner = without_margin(pattern, (Lines){above ? above + 1 : all.start, newline, 0});
        if (line_starts(banner, "*"))
            return pattern;
        scan_past(&rest, "\n");
    }
    return (Lines){0};
}

void margins_remove(Text *text)
{
    Lines rest = {text_string(text), text_string(text) + text->count, 1};
    Lines found = find_pattern(rest);
    if (lines_are_empty(found))
        return;
    Text kept = {0};
    text_add_bytes(&kept, found.start, (size_t)lines_length(found));
    Lines pattern = {kept.items, kept.items + kept.count, 0};
    char *out = text->items;
    for (Lines line; lines_take(&rest, &line); *out++ = '\n') {
        line = without_margin(pattern, line);
        memmove(out, line.start, (size_t)lines_length(line));
        out += lines_length(line);
    }
    *out = '\0';
    text->count = (uint32_t)(out - text->items);
    text_free(&kept);
}
