/* Finding one's way from a function's spills to their source, code and steps. */
#ifndef REGSCOPE_VIEWS_CONTROL_SPILLS_H
#define REGSCOPE_VIEWS_CONTROL_SPILLS_H

#include "views/control/session.h"

/* For a function without errors: the summary if it is a kernel that spills, and else the map. */
void greet(Explorer *ex);
/* Opens the function of a compile that spills most, unless the open one spills. */
void open_spilling_function(Explorer *ex);
/* Lets the code have its place back. */
void leave_summary(Explorer *ex);
/* To the costliest spill code of that line of the report, at the step that made it. */
void go_to_blame(Explorer *ex, uint32_t index);
/* To the next cheaper spill, or with -1 the next costlier. */
void step_by_cost(Explorer *ex, int direction);

void toggle_by_cost(Explorer *ex);
void toggle_by_line(Explorer *ex);
/* False after saying that the function has no line tables. */
bool require_lines(Explorer *ex);
void show_debug_code(Explorer *ex, bool shown);

#endif
