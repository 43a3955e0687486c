/* The rows above and below the panes. */
#ifndef REGSCOPE_VIEWS_DRAW_BARS_H
#define REGSCOPE_VIEWS_DRAW_BARS_H

#include "views/state.h"

void draw_header(Explorer *ex);
void draw_timeline(Explorer *ex);
/* The hints or the prompt, and the message. */
void draw_footer(Explorer *ex);

/* The position that a column of the timeline stands for, as it was last drawn. */
uint32_t timeline_position_at(const Explorer *ex, int x);
/* The last frame, with `status` on its bottom row. It reads no replay. */
const Grid *draw_progress(Explorer *ex, const char *status);

#endif
