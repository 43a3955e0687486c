#include "log/scan.h"

#include "mir/read/limits.h"

#include <ctype.h>
#include <math.h>

enum {
    LONGEST_CLASS_NAME = 200,
    LONGEST_CRASH_LINE = 4000 /* an interval can take megabytes, and need not be searched */
};

bool scan(Lines *at, const char *text)
{
    Lines rest = line_trimmed(*at);
    if (!line_starts(rest, text))
        return false;
    at->start = rest.start + strlen(text);
    return true;
}

bool scan_past(Lines *at, const char *text)
{
    const char *found = lines_find(*at, text);
    if (found)
        at->start = found + strlen(text);
    return found != NULL;
}

bool scan_number(Lines *at, uint32_t *number)
{
    const char *first = line_trimmed(*at).start;
    const char *digit = first;
    uint64_t value = 0;
    for (; digit < at->end && isdigit((unsigned char)*digit) && value <= LIMIT_LABEL; digit++)
        value = value * 10 + (uint64_t)(*digit - '0');
    if (digit == first || value > LIMIT_LABEL)
        return false;
    at->start = digit;
    *number = (uint32_t)value;
    return true;
}

bool scan_slot(Lines *at, uint32_t *number)
{
    static const char kinds[4] = {'B', 'e', 'r', 'd'};
    Lines rest = *at;
    uint32_t base = 0;
    if (!scan_number(&rest, &base) || lines_are_empty(rest) || base % sizeof kinds)
        return false;
    const char *kind = memchr(kinds, *rest.start, sizeof kinds);
    if (!kind)
        return false;
    at->start = rest.start + 1;
    *number = base + (uint32_t)(kind - kinds);
    return true;
}

float scan_float(Lines *at)
{
    *at = line_trimmed(*at);
    if (scan(at, "INF") || scan(at, "inf"))
        return INFINITY;
    if (lines_are_empty(*at) || !isdigit((unsigned char)*at->start))
        return NAN;
    char *end = NULL;
    float value = strtof(at->start, &end);
    at->start = end;
    return value;
}

static Lines scan_word(Lines *at)
{
    Lines word = *at = line_trimmed(*at);
    while (at->start < at->end && (isalnum((unsigned char)*at->start) || *at->start == '_'))
        at->start++;
    word.end = at->start;
    return word;
}

Reg scan_phys(Lines *at)
{
    if (!scan(at, "$"))
        return REG_NONE;
    Lines word = scan_word(at);
    return phys_by_name(word.start, (size_t)lines_length(word));
}

const RegClass *scan_class(Lines *at)
{
    Lines word = scan_word(at);
    char name[LONGEST_CLASS_NAME];
    size_t length = 0;
    for (; word.start < word.end && length < sizeof name; word.start++)
        name[length++] = (char)tolower((unsigned char)*word.start);
    const RegClass *rc = length ? class_by_name(name, length) : NULL;
    return rc && rc->allocatable ? rc : NULL;
}

bool class_fits(const RegClass *rc, Reg phys)
{
    return phys && phys_word_count(phys) == (rc->bits + 31U) / 32;
}

bool line_starts_one_of(Lines line, const char *const *prefixes)
{
    for (; *prefixes && !lines_are_empty(line); prefixes++)
        if (*line.start == **prefixes && line_starts(line, *prefixes))
            return true;
    return false;
}

bool line_tells_of_crash(Lines line)
{
    static const char *const openings[] = {
        "PLEASE submit a bug report",    "Stack dump:",          "LLVM ERROR:",
        "UNREACHABLE executed",          "*** Bad machine code", "Assertion failed",
        "fatal error: error in backend", "Segmentation fault",   NULL};
    return line_starts_one_of(line, openings) ||
           (lines_length(line) < LONGEST_CRASH_LINE && lines_find(line, ": Assertion "));
}
