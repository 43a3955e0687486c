/* What a build system puts before each line of a compiler's output, such as the time. */
#ifndef REGSCOPE_MIR_READ_MARGINS_H
#define REGSCOPE_MIR_READ_MARGINS_H

#include "mir/read/syntax.h"

#define MARK_OF_LOG "********** Function: "
#define MARK_OF_DUMP "# Machine code for function "

/* Keeps the lines. What stands before each `mark` is the margin of the lines around it. */
void margins_remove(Text *text, const char *mark);

/* Whether the line is a comment, in which a lit test may quote such output. */
bool line_is_test_comment(Lines line);

#endif
