/* How each style looks. Themes are YAML files; docs/themes.md describes them. */
#ifndef REGSCOPE_VIEWS_SCREEN_THEME_H
#define REGSCOPE_VIEWS_SCREEN_THEME_H

#include "base/diag.h"
#include "views/screen/colour.h"
#include "views/screen/grid.h"

enum {
    EMPHASIS_BOLD = 1 << 0,
    EMPHASIS_DIM = 1 << 1,
    EMPHASIS_UNDERLINE = 1 << 2,
    EMPHASIS_REVERSE = 1 << 3,
};

typedef struct {
    Colour foreground, background;
    uint8_t emphasis;
} Look;

typedef struct {
    Look looks[STYLE_COUNT];
} Theme;

/* `name` is a theme in the user's folder, a built-in one, or a path. NULL means the user's
 * `default` theme or else `dark`, and `mono` under NO_COLOR. An error leaves `theme` as it was. */
bool theme_load(Theme *theme, const char *name, Diag *diag);
bool theme_parse(Theme *theme, const Source *source, Diag *diag);

/* The cell's style over its backdrop over plain text. No colour is COLOUR_UNSET. */
Look theme_look(const Theme *theme, const Cell *cell);

/* A look as red, green and blue, for a file. */
typedef struct {
    uint32_t ink, paper;
    unsigned emphasis;
} Paint;

Paint theme_paint(const Theme *theme, const Cell *cell);
const char *style_name(Style style); /* as in a theme's file */

/* The nearest thing to it on a terminal with that many colours. */
Theme theme_for_colours(const Theme *theme, int colours);

#endif
