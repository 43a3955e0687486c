/* Searching the pane that has the focus, for Explorer.search. */
#ifndef REGSCOPE_VIEWS_CONTROL_SEARCH_H
#define REGSCOPE_VIEWS_CONTROL_SEARCH_H

#include "views/state.h"

/* Moves to the nearest match, starting at `row` itself and wrapping round. */
void search_from(Explorer *ex, int row, int direction);
/* Restyles the matches in a stretch of the screen. */
void search_mark(const Explorer *ex, const Pen *pen);

#endif
