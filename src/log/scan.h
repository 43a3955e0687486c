/* Reading a line from left to right. Each call passes over blanks, and moves `at` past what it has
 * read. Blanks are not told apart, since a log that was copied from a page has lost its tabs. */
#ifndef REGSCOPE_LOG_SCAN_H
#define REGSCOPE_LOG_SCAN_H

#include "mir/read/syntax.h"
#include "target/classes.h"

bool scan(Lines *at, const char *text);
/* To just after the next `text`, however far that is. */
bool scan_past(Lines *at, const char *text);
bool scan_number(Lines *at, uint32_t *number);
/* `112r`, as the number of a Point. */
bool scan_slot(Lines *at, uint32_t *number);
/* NAN if there is none. */
float scan_float(Lines *at);
/* `$vgpr0`; REG_NONE if there is none. */
Reg scan_phys(Lines *at);
/* `VGPR_32`; NULL if there is none. */
const RegClass *scan_class(Lines *at);

static inline bool lines_are_empty(Lines lines)
{
    return lines.start >= lines.end;
}

static inline int lines_length(Lines lines)
{
    return (int)(lines.end - lines.start);
}

static inline bool lines_equal(Lines a, Lines b)
{
    return lines_length(a) == lines_length(b) &&
           (lines_are_empty(a) || memcmp(a.start, b.start, (size_t)lines_length(a)) == 0);
}

/* Whether `phys` has the size of the class. Its members differ from release to release. */
bool class_fits(const RegClass *rc, Reg phys);

/* `prefixes` ends with NULL. */
bool line_starts_one_of(Lines line, const char *const *prefixes);
/* Whether it is the first line of what a compiler says as it dies. */
bool line_tells_of_crash(Lines line);

#endif
