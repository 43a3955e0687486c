/* Zooming and panning the stretch of code that the register map shows. */
#ifndef REGSCOPE_VIEWS_CONTROL_WINDOW_H
#define REGSCOPE_VIEWS_CONTROL_WINDOW_H

#include "views/state.h"

Window window_of_function(const Function *fn);
/* Keeps the code cursor in sight. Until the user zooms or pans, the window is the whole function
 * if `columns` can show that well, and otherwise the selected register's surroundings. */
void window_follow(Explorer *ex, int columns);
/* 1 zooms in, -1 out, and 0 hands the window back to window_follow. */
void window_zoom(Explorer *ex, int direction);
void window_pan(Explorer *ex, int direction);

#endif
