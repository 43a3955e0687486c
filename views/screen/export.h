/* A grid as the contents of a file. Each call appends to `out`. */
#ifndef REGSCOPE_VIEWS_SCREEN_EXPORT_H
#define REGSCOPE_VIEWS_SCREEN_EXPORT_H

#include "views/screen/theme.h"

/* A line for each row, without trailing spaces. */
void export_text(Text *out, const Grid *grid);
void export_ansi(Text *out, const Grid *grid, const Theme *theme);
void export_svg(Text *out, const Grid *grid, const Theme *theme);

#endif
