/* A test's RUN lines, with their continuations joined and the test's own definitions expanded.
 * lit's substitutions, such as %s and %t, stay as they are, and serve as the names of files. */
#ifndef REGSCOPE_LIT_SCRIPT_H
#define REGSCOPE_LIT_SCRIPT_H

#include "lit/lit.h"

typedef struct {
    uint32_t line;
    const char *text;
    const char *problem; /* why there is no text, or NULL */
} ScriptLine;

typedef VEC(ScriptLine) Script;

/* Past LIT_MOST_RUN_LINES, one line with a problem stands for all the rest. */
Script script_read(Arena *arena, const Source *file);

#endif
