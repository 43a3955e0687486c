/* The line that `:` and `/` open. */
#ifndef REGSCOPE_VIEWS_CONTROL_PROMPT_H
#define REGSCOPE_VIEWS_CONTROL_PROMPT_H

#include "views/control/session.h"

/* `line` is `:` or `/`, and what is typed in already. */
void prompt_open(Explorer *ex, const char *line);
void prompt_handle(Explorer *ex, Key key);

#endif
