/* Jumps within a replay. One that has nowhere to go says so. */
#ifndef REGSCOPE_VIEWS_CONTROL_NAVIGATE_H
#define REGSCOPE_VIEWS_CONTROL_NAVIGATE_H

#include "views/control/session.h"

/* Any link but a LINK_WORD or a LINK_ACTION. */
void follow_link(Explorer *ex, Link link);

void go_to_finding(Explorer *ex, uint32_t index);
void go_to_line(Explorer *ex, uint32_t line);
void go_to_next_finding(Explorer *ex);
void go_to_next_peak(Explorer *ex);
void go_to_next_mention(Explorer *ex, int direction, bool def);
void go_to_inserting_step(Explorer *ex);

#endif
