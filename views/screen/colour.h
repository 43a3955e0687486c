/* Colours are numbers in the 256-colour palette of xterm. */
#ifndef REGSCOPE_VIEWS_SCREEN_COLOUR_H
#define REGSCOPE_VIEWS_SCREEN_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

typedef int16_t Colour;

enum {
    COLOUR_UNSET = -2,   /* whatever lies below shows through */
    COLOUR_DEFAULT = -1, /* the terminal's own */
};

/* Takes `default`, `red`, `bright-red`, `0` to `255`, or `#rrggbb`, which gets the nearest. */
bool colour_parse(const char *word, Colour *colour);
uint32_t colour_rgb(Colour colour);
/* The one of the first eight that has the same hue. */
Colour colour_among_eight(Colour colour);

#endif
