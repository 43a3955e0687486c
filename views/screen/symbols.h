/* Characters as the screen holds them. Text is UTF-8 whatever the user's locale is. */
#ifndef REGSCOPE_VIEWS_SCREEN_SYMBOLS_H
#define REGSCOPE_VIEWS_SCREEN_SYMBOLS_H

#include "base/text.h"

typedef struct {
    uint32_t code; /* always printable: control characters and bad bytes become U+FFFD */
    int width;     /* in columns; 0 for a mark that combines with the symbol before it */
    size_t bytes;  /* that it took in the text, at least one */
} Symbol;

Symbol symbol_read(const char *text, size_t length);
void symbol_write(Text *out, uint32_t code);
/* The stand-in on a terminal that has only ASCII. */
uint32_t symbol_in_ascii(uint32_t code);

/* In columns. */
int symbols_width(const char *text, size_t length);
int string_width(const char *text);

#endif
