/* Which panes show, and which one takes the keys. */
#ifndef REGSCOPE_VIEWS_CONTROL_FOCUS_H
#define REGSCOPE_VIEWS_CONTROL_FOCUS_H

#include "views/control/session.h"

/* Brings a pane to the front of its area, unless that would hide the one with the focus. */
void raise_pane(Explorer *ex, PaneId pane);
void focus_pane(Explorer *ex, PaneId pane);
/* What a pane's own key does. */
void show_pane(Explorer *ex, PaneId pane);
void focus_next_pane(Explorer *ex, int direction);
/* Closes the help or a list. False if none was open. */
bool uncover(Explorer *ex);
/* In the layout for study, gives the code the whole width until another pane is raised. */
void close_side(Explorer *ex);

#endif
