/* What each binding does. */
#ifndef REGSCOPE_VIEWS_CONTROL_ACTIONS_H
#define REGSCOPE_VIEWS_CONTROL_ACTIONS_H

#include "views/control/session.h"

void perform(Explorer *ex, const Binding *binding);
/* Follows the link in a cell of the screen. */
void follow_cell(Explorer *ex, const Grid *grid, int x, int y);

#endif
