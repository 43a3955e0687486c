/* The rows above and below the panes. */
#ifndef REGSCOPE_VIEWS_FRAME_BARS_H
#define REGSCOPE_VIEWS_FRAME_BARS_H

#include "views/frame/display.h"

void draw_header(Display *display);
void draw_timeline(Display *display);
/* The hints or the prompt, and the message. */
void draw_footer(Display *display);

/* The position that a column of the timeline stands for, as it was last drawn. */
uint32_t timeline_position_at(const Display *display, int x);

#endif
