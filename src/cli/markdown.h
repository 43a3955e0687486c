/* Text from a user's file, written so that Markdown shows it as it is. */
#ifndef REGSCOPE_CLI_MARKDOWN_H
#define REGSCOPE_CLI_MARKDOWN_H

#include "base/text.h"

/* As a code span. Not for a table's cell, which a `|` would end. */
void markdown_add_code(Text *out, const char *text);
/* As prose, anywhere but at the start of a line. */
void markdown_add_text(Text *out, const char *text);

#endif
