/* Following the files on disk. What cannot be read leaves the view as it was, marked as stale. */
#ifndef REGSCOPE_VIEWS_CONTROL_RELOAD_H
#define REGSCOPE_VIEWS_CONTROL_RELOAD_H

#include "views/control/session.h"

/* Gives the setup that rule, read afresh, and watches its file. NULL names the build's own. False
 * after an error. */
bool load_rule(Explorer *ex, Setup *setup, const char *name, Diag *diag);

/* Whether reload_poll has anything to look at. */
bool reload_is_near(const Explorer *ex);
void reload_poll(Explorer *ex);
/* Reads again all that can be, changed or not. */
void reload_now(Explorer *ex);

#endif
