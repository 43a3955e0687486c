/* Lists of strings, and command lines split into them. */
#ifndef REGSCOPE_BASE_WORDS_H
#define REGSCOPE_BASE_WORDS_H

#include "base/text.h"

#include <stdbool.h>

typedef VEC(const char *) Words;

/* Appends the words of `text` to `out`, which lives in `arena` as they do. Quotes and backslashes
 * act as in a POSIX shell, but nothing is expanded, and there are no operators or comments.
 * False on an unclosed quote, with the words before it appended. */
bool words_split(Arena *arena, const char *text, Words *out);

/* The word at `*at`, which moves to the first unquoted blank or character of `stops`, or to the
 * end. NULL on an unclosed quote. */
const char *words_take(Arena *arena, const char **at, const char *stops);

/* `text` past its blanks and escaped newlines. */
const char *words_skip_blanks(const char *text);

/* Appends the word, quoted if a POSIX shell would otherwise change it. */
void words_add_quoted(Text *out, const char *word);

#endif
