/* Where the panes go. The screen is cut into areas afresh for each frame, from its size alone, and
 * each area shows the one of its panes that was raised last. */
#ifndef REGSCOPE_VIEWS_FRAME_LAYOUT_H
#define REGSCOPE_VIEWS_FRAME_LAYOUT_H

#include "views/frame/display.h"

enum {
    LEAST_WIDTH = 60,
    LEAST_HEIGHT = 16,
    MOST_AREAS = 10,
};

/* Its first row is the title. Unless it is at the left edge, its first column is a border. */
typedef struct {
    Rect rect;
    PaneSet tabs;
    PaneId shown;
} Area;

typedef struct {
    Area items[MOST_AREAS];
    int count;
} Areas;

bool layout_fits(const Display *display);
/* Gives each pane its rectangle, and brings those that show up to date. */
Areas layout_arrange(Display *display);
/* The panes that show when none is maximised. */
PaneSet layout_shown_panes(const Display *display);

#endif
