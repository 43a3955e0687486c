/* The test's own text, and those that split-file and sed make of it. */
#ifndef REGSCOPE_LIT_TEXTS_H
#define REGSCOPE_LIT_TEXTS_H

#include "lit/sed.h"

/* The same step from the same parent gives the same object, so they compare as pointers. */
typedef struct LitText {
    const char *problem; /* why it could not be made, or NULL */
    Source source;
    const char *triple; /* that of its `target triple` line, or NULL */
    const struct LitText *parent;
    const char *step;
} LitText;

typedef struct {
    Arena *arena;
    const LitText *whole;
    VEC(const LitText *) made;
    size_t budget; /* the bytes that may still be read or made */
} Texts;

Texts texts_new(Arena *arena, const Source *file);

/* A parent's problem is handed on. */
const LitText *texts_part(Texts *texts, const LitText *parent, const char *name);
const LitText *texts_edit(Texts *texts, const LitText *parent, const SedEdit *edit);

#endif
