/* The part of sed that only replaces one literal text with another. */
#ifndef REGSCOPE_LIT_SED_H
#define REGSCOPE_LIT_SED_H

#include "lit/lit.h"

typedef struct {
    const char *from, *to; /* `from` is not empty, and neither has a newline */
    bool global;           /* else only the first of each line is replaced */
} SedEdit;

typedef struct {
    VEC(SedEdit) edits;
    Words inputs;
} Sed;

/* False if the arguments ask for anything more. */
bool sed_parse(Arena *arena, const Words *arguments, Sed *out);

/* Appends the edited text. False if `out` would exceed `limit` bytes. */
bool sed_apply(Text *out, const SedEdit *edit, const Source *text, size_t limit);

#endif
