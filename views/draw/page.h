/* Writing a page: text that is wrapped to a width, with links. */
#ifndef REGSCOPE_VIEWS_DRAW_PAGE_H
#define REGSCOPE_VIEWS_DRAW_PAGE_H

#include "views/model/short_names.h"
#include "views/screen/grid.h"

typedef struct {
    Grid *grid;
    Pen pen;
    const ShortNames *names; /* to put in place of the real ones; or NULL */
} Page;

Page page_start(Grid *grid, int width);
/* Starts a row, which is not wrapped. */
Pen *page_line(Page *page);
/* An empty row, except at the top or after another. */
void page_gap(Page *page);

/* Goes on from the pen's position and wraps, indenting further rows by `indent`. Names of
 * registers, blocks and steps become links, and what stands in backticks is shown as a key. */
void page_flow(Page *page, Style style, int indent, const char *text);
/* The same from a new row, and a new one for each line of the text. */
void page_prose(Page *page, Style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Rows that end in a newline, of cells that tabs set apart. The first is the heading. */
void page_table(Page *page, const char *rows);
/* Breaks at the edge and changes nothing, so that the text can be copied. */
void page_verbatim(Page *page, Style style, const char *text);

#endif
