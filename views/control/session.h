/* One run of the explorer, as the code that answers keys sees it. Nothing that draws includes it.
 */
#ifndef REGSCOPE_VIEWS_CONTROL_SESSION_H
#define REGSCOPE_VIEWS_CONTROL_SESSION_H

#include "views/frame/display.h"
#include "views/model/survey.h"
#include "views/state/keymap.h"
#include "views/state/options.h"

/* A view to go back to. It holds no pointer into a replay, so it outlives a what-if. */
typedef struct {
    Setup setup;
    StepId step;
    Selection selection; /* without `block` and `instr` */
    uint32_t row;
    PaneId focus;
} Place;

typedef VEC(Place) Places;

typedef struct Explorer {
    ExplorerOptions options;
    Arena arena;
    Progress progress;
    Scene scene;
    Desk desk;
    Display display;

    /* What no drawing depends on. */
    Material reread; /* what `options` points to once the files have been read again */
    Places back, forward;
    Text shared;    /* the command line that was asked for last */
    Survey *survey; /* NULL unless one is under way */
    bool touched;   /* the user has pressed a key */
    bool on_peak_tour, dragging, quitting, repaint;
} Explorer;

/* Sets the message. */
void notify(Explorer *ex, Style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Says the first error in `diag`, adds all of it to the notes, and frees it. */
void notify_diagnostics(Explorer *ex, Diag *diag);

static inline StepId current_step(const Explorer *ex)
{
    return ex->scene.replay->trace->position;
}

static inline uint32_t selected_row(const Explorer *ex)
{
    return selection_row(&ex->scene.selection, ex->scene.replay);
}

#endif
