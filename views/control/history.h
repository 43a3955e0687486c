/* Going back. Whatever may jump runs between history_mark and history_settle. */
#ifndef REGSCOPE_VIEWS_CONTROL_HISTORY_H
#define REGSCOPE_VIEWS_CONTROL_HISTORY_H

#include "views/control/session.h"

void history_mark(Explorer *ex);
/* Forgets the last mark if nothing came of it. */
void history_settle(Explorer *ex);
/* -1 goes back, and 1 forward again. */
void history_retrace(Explorer *ex, int direction);

#endif
