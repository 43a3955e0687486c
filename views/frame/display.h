/* The drawing side of the explorer. It reads the scene and the desk, and owns only what it has
 * worked out from them: the screen, and each pane's rows and place in them. */
#ifndef REGSCOPE_VIEWS_FRAME_DISPLAY_H
#define REGSCOPE_VIEWS_FRAME_DISPLAY_H

#include "views/draw/pane.h"
#include "views/state/desk.h"

typedef struct {
    Viewport port;
    uint64_t seen;     /* the Scene.version that it last caught up with */
    uint64_t prepared; /* likewise the epoch, with the bank */
    bool wants_centring;
    Grid page;
    int page_height; /* of the pane when `page` was written */
    void *memory;
} PaneState;

/* Set the first five, and leave the rest zero. */
typedef struct {
    const Scene *scene;
    const Desk *desk;
    void (*list_keys)(const ReferenceWriter *writer);
    CodeCache cache;
    bool ascii;
    Grid screen;
    Rect timeline;
    PaneState panes[PANE_COUNT];
} Display;

/* Clears the panes' memories, which were about another replay. */
void display_forget(Display *display);
void display_free(Display *display);

const Pane *pane_of(PaneId id);
bool pane_is_available(const Display *display, PaneId id);
/* What the pane is handed. */
View pane_view(Display *display, PaneId id);
/* Starts a page that names values as the present view does. */
Page display_page(const Display *display, Grid *grid, int width);

/* Valid until the next call. */
const Grid *display_draw(Display *display);

#endif
