/* Zooming and panning the stretch of code that the register map shows. */
#ifndef REGSCOPE_VIEWS_DRAW_WINDOW_H
#define REGSCOPE_VIEWS_DRAW_WINDOW_H

#include "views/draw/view.h"

/* The stretch of the function that the register map shows, in slot numbers. */
typedef struct {
    uint32_t start, length;
    bool manual; /* otherwise it fits the selected register */
} Window;

Window window_of_function(const Function *fn);
/* Keeps the code cursor in sight. Until the user zooms or pans, the window is the whole function
 * if `columns` can show that well, and otherwise the selected register's surroundings. */
void window_follow(Window *window, const View *view, int columns);
/* 1 zooms in, -1 out, and 0 hands the window back to window_follow. */
void window_zoom(Window *window, const View *view, int direction);
void window_pan(Window *window, const View *view, int direction);

#endif
