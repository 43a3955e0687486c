/* The glossary. Its one source is the table in docs/glossary.md, which the program carries. */
#ifndef REGSCOPE_LESSON_GLOSSARY_H
#define REGSCOPE_LESSON_GLOSSARY_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    VEC(const char *) names; /* as the table has them, with any backticks */
    const char *heading;     /* all of those */
    const char *meaning;
} Term;

typedef VEC(Term) Glossary;

Glossary glossary_load(Arena *arena);
/* Whether the text has one of the term's names as a word, maybe inflected. */
bool term_occurs(const Term *term, const char *text);
/* The term with a name that spells the whole of `words`, or NULL. */
const Term *glossary_find(const Glossary *glossary, const char *words);

#endif
