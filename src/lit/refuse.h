/* Which flags a file may not give to llc or opt. Each function returns the reason, or NULL.
 *
 * LLVM has some 3,000 flags and each release adds more, so they are judged by their shape and not
 * looked up. A harmless flag that looks like a harmful one costs only a line that is left out. */
#ifndef REGSCOPE_LIT_REFUSE_H
#define REGSCOPE_LIT_REFUSE_H

#include "base/arena.h"

/* `name` has no leading dashes. */
const char *refuse_name(Arena *arena, const char *name);
/* Only for flags that are passed on: those that are dropped may hold patterns. */
const char *refuse_value(Arena *arena, const char *name, const char *value);

#endif
