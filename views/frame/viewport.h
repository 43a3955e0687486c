/* The scrolling that all panes share. */
#ifndef REGSCOPE_VIEWS_FRAME_VIEWPORT_H
#define REGSCOPE_VIEWS_FRAME_VIEWPORT_H

#include "views/frame/display.h"

/* Brings its rows and its cursor up to date with the selection and with its size. */
void pane_catch_up(Display *display, PaneId id);
void pane_draw(Display *display, PaneId id);
/* Those that scroll. */
int pane_visible_rows(const Display *display, PaneId id);

/* Puts the cursor on the nearest row that exists. There must be one. */
void pane_place_cursor(Display *display, PaneId id, int row);
/* Where the top and the cursor would be after scrolling by so many rows. */
Viewport pane_scrolled(const Display *display, PaneId id, int rows);

void pane_row_text(Display *display, PaneId id, int row, Text *out);
/* Draws the cursor's row into `row`, and returns the column of its chosen link, or -1. */
int pane_find_link(Display *display, PaneId id, Grid *row);

#endif
