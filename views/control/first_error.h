/* Opening on the file's first error, in whichever function it is. */
#ifndef REGSCOPE_VIEWS_CONTROL_FIRST_ERROR_H
#define REGSCOPE_VIEWS_CONTROL_FIRST_ERROR_H

#include "views/control/session.h"

/* Starts to look in the later functions, unless the open one has an error or the user named it. It
 * waits only for a moment, or to the end if the explorer is to be deterministic. */
void first_error_seek(Explorer *ex);
/* Takes up the result once there is one. A user who has begun to work is only told of it. */
void first_error_poll(Explorer *ex);
void end_survey(Explorer *ex);

#endif
