/* Searching the pane that has the focus, for Desk.search. */
#ifndef REGSCOPE_VIEWS_CONTROL_SEARCH_H
#define REGSCOPE_VIEWS_CONTROL_SEARCH_H

#include "views/control/session.h"

/* Moves to the nearest match, starting at `row` itself and wrapping round. */
void search_from(Explorer *ex, int row, int direction);

#endif
