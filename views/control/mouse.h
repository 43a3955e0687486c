/* The mouse selects, scrolls and drags the timeline. It reads the screen as it was last drawn. */
#ifndef REGSCOPE_VIEWS_CONTROL_MOUSE_H
#define REGSCOPE_VIEWS_CONTROL_MOUSE_H

#include "views/control/session.h"

void mouse_handle(Explorer *ex, Input input);

#endif
