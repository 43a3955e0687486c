/* A row on which position in the function runs from left to right. Ranges are laid on it first,
 * and it is then written with each owner's name on its stretch. */
#ifndef REGSCOPE_VIEWS_DRAW_STRIP_H
#define REGSCOPE_VIEWS_DRAW_STRIP_H

#include "views/draw/window.h"

typedef struct {
    Window window;
    int width;
    Reg owners[LARGEST_SCREEN];
    bool clashes[LARGEST_SCREEN];
} Strip;

void strip_start(Strip *strip, Window window, int width);
/* Slot numbers from `start` up to `end` go to `owner`. */
void strip_add_span(Strip *strip, uint32_t start, uint32_t end, Reg owner);
/* Also marks where it is live together with `rival`, which may be NULL. */
void strip_add_range(Strip *strip, const Range *range, Reg owner, const Range *rival);
void strip_write(Pen *pen, const View *view, const Strip *strip);

/* The blocks' names at their positions, and a mark at the code cursor. */
void write_ruler(Pen *pen, const View *view, Window window);

#endif
