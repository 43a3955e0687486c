/* The command line that reopens the present view. */
#ifndef REGSCOPE_VIEWS_CONTROL_SHARE_H
#define REGSCOPE_VIEWS_CONTROL_SHARE_H

#include "views/control/session.h"

/* Appends it, quoted for a POSIX shell. */
void share_command_line(Text *out, const Explorer *ex);

#endif
