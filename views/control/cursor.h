/* Moving in a pane, and granting what the pane then wishes for. */
#ifndef REGSCOPE_VIEWS_CONTROL_CURSOR_H
#define REGSCOPE_VIEWS_CONTROL_CURSOR_H

#include "views/control/session.h"

void pane_move_to(Explorer *ex, PaneId id, int row);
void pane_move_by(Explorer *ex, PaneId id, int rows);
/* Moves the view, and the cursor with it. */
void pane_scroll(Explorer *ex, PaneId id, int rows);
void pane_move_sideways(Explorer *ex, PaneId id, int direction);
/* The pane must have Pane.open. */
void pane_open(Explorer *ex, PaneId id, int row);
/* The pane must have Pane.zoom. */
void pane_zoom(Explorer *ex, PaneId id, int direction);

#endif
