/* The substitutions that a test makes for itself with DEFINE: and REDEFINE:. */
#ifndef REGSCOPE_LIT_DEFINE_H
#define REGSCOPE_LIT_DEFINE_H

#include "lit/lit.h"

typedef struct {
    const char *name; /* with its %{ and } */
    const char *value;
} Definition;

typedef VEC(Definition) Definitions;

/* Takes `%{name} = value`. Anything else is ignored, as are new names past LIT_MOST_DEFINITIONS:
 * a line that needs one is then left out for its unknown substitution. */
void definitions_add(Arena *arena, Definitions *definitions, const char *text);

/* NULL if the result, counted with the names that were replaced, exceeds LIT_LONGEST_LINE. */
const char *definitions_expand(Arena *arena, const Definitions *definitions, const char *text);

#endif
