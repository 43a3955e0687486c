/* A growing string. The engine writes all its words into these; only commands and panes show them.
 * A zeroed Text is empty and ready. */
#ifndef REGSCOPE_BASE_TEXT_H
#define REGSCOPE_BASE_TEXT_H

#include "base/vec.h"

#include <stdarg.h>

typedef VEC(char) Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
/* For text from a file on its way to a terminal: a tab becomes a space, and any other control
 * character or byte that is not UTF-8 becomes `?`. */
void text_add_printable(Text *text, const char *bytes, size_t length);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vformat(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* What a web page puts on the clipboard in place of some spaces. */
#define NO_BREAK_SPACE "\xC2\xA0"

/* Every `from` becomes `to`, which must be no longer. */
void text_replace(Text *text, const char *from, const char *to);

/* Terminated, never NULL, and valid until the next change. */
const char *text_string(const Text *text);
void text_clear(Text *text);
void text_free(Text *text);

/* "" for a count of one and "s" for any other. */
const char *plural(size_t count);

#endif
