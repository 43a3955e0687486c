/* Where the text of a search occurs. */
#ifndef REGSCOPE_VIEWS_FRAME_MATCHES_H
#define REGSCOPE_VIEWS_FRAME_MATCHES_H

#include "views/screen/grid.h"

/* NULL if nowhere. `pattern` is not empty. */
const char *match_find(const char *text, const char *pattern);
/* Restyles the matches in a stretch of the screen. */
void matches_mark(const Pen *pen, const char *pattern);

#endif
