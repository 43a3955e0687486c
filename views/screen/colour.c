#include "views/screen/colour.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLACK = 0,
    WHITE = 7,
    FIRST_BRIGHT = 8,
    FIRST_OF_CUBE = 16,
    FIRST_GREY = 232,
    PALETTE_SIZE = 256
};

static uint32_t cube_level(int step)
{
    return step ? 55U + 40U * (uint32_t)step : 0;
}

uint32_t colour_rgb(Colour colour)
{
    static const uint32_t named[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
                                     0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                     0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    if (colour < FIRST_OF_CUBE)
        return named[MAX(colour, 0)];
    if (colour >= FIRST_GREY)
        return 0x010101U * (8U + 10U * (uint32_t)(colour - FIRST_GREY));
    int index = colour - FIRST_OF_CUBE;
    return cube_level(index / 36) << 16 | cube_level(index / 6 % 6) << 8 | cube_level(index % 6);
}

static int channel(uint32_t rgb, int index)
{
    return (int)(rgb >> (16 - 8 * index) & 0xff);
}

static int distance(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (channel(a, i) - channel(b, i)) * (channel(a, i) - channel(b, i));
    return sum;
}

/* The first sixteen differ from terminal to terminal, so they are never the nearest. */
static Colour nearest(uint32_t rgb)
{
    int best = FIRST_OF_CUBE;
    for (int colour = FIRST_OF_CUBE; colour < PALETTE_SIZE; colour++)
        if (distance(colour_rgb((Colour)colour), rgb) < distance(colour_rgb((Colour)best), rgb))
            best = colour;
    return (Colour)best;
}

static bool parse_name(const char *word, Colour *colour)
{
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    static const char bright[] = "bright-";
    bool is_bright = strncmp(word, bright, strlen(bright)) == 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(word + (is_bright ? strlen(bright) : 0), names[i]) == 0) {
            *colour = (Colour)(i + (is_bright ? FIRST_BRIGHT : 0));
            return true;
        }
    }
    *colour = COLOUR_DEFAULT;
    return strcmp(word, "default") == 0;
}

bool colour_parse(const char *word, Colour *colour)
{
    size_t length = strlen(word);
    if (word[0] == '#' && length == 7 && strspn(word + 1, "0123456789abcdefABCDEF") == 6) {
        *colour = nearest((uint32_t)strtoul(word + 1, NULL, 16));
        return true;
    }
    if (length && length <= 3 && strspn(word, "0123456789") == length) {
        *colour = (Colour)strtol(word, NULL, 10);
        return *colour < PALETTE_SIZE;
    }
    return parse_name(word, colour);
}

Colour colour_among_eight(Colour colour)
{
    enum {
        LEAST_TINT = 24,
        LIGHT_GREY = 120
    };
    if (colour < FIRST_OF_CUBE)
        return (Colour)(colour < 0 ? colour : colour % FIRST_BRIGHT);
    uint32_t rgb = colour_rgb(colour);
    int high = MAX(channel(rgb, 0), MAX(channel(rgb, 1), channel(rgb, 2)));
    int low = MIN(channel(rgb, 0), MIN(channel(rgb, 1), channel(rgb, 2)));
    if (high - low < LEAST_TINT)
        return high > LIGHT_GREY ? WHITE : BLACK;
    int reduced = 0;
    for (int i = 0; i < 3; i++)
        reduced |= (2 * channel(rgb, i) > high + low) << i;
    return (Colour)reduced;
}
