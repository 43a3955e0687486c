/* What a pane must supply, and the scrolling that all of them share.
 *
 * A pane is a list or a page. A list draws any one of its rows on request, so its length costs
 * nothing. A page is written whole, with wrapped text, and then shown like a list. */
#ifndef REGSCOPE_VIEWS_DRAW_PANE_H
#define REGSCOPE_VIEWS_DRAW_PANE_H

#include "views/draw/page.h"

/* A page has `fill`; a list has `prepare` and `draw_row`. The rest is optional. */
typedef struct {
    const char *title;
    void (*caption)(const Explorer *ex, Text *out); /* for the right of the title */
    void (*fill)(Explorer *ex, Page *page);

    int (*prepare)(Explorer *ex); /* after a change of step or bank; returns the number of rows */
    int (*locate)(Explorer *ex);  /* the row of the selection, or -1 */
    void (*draw_row)(Explorer *ex, Pen *pen, int row);
    int fixed_rows; /* stay at the top, and are drawn before the others */
    void (*draw_fixed)(Explorer *ex, Pen *pen, int index);
    const char *when_empty;

    void (*row_text)(Explorer *ex, int row, Text *out); /* to search, if not what is drawn */
    void (*select)(Explorer *ex, int row);              /* the cursor has come to it */
    void (*open)(Explorer *ex, int row);                /* Enter, if not to follow a link */
    void (*move_sideways)(Explorer *ex, int direction); /* if not from link to link */
} Pane;

extern const Pane blocks_pane, budget_pane, code_pane, compare_pane, findings_pane, functions_pane,
    help_pane, lesson_pane, live_pane, masks_pane, notes_pane, passes_pane, queue_pane,
    registers_pane, selection_pane, slots_pane, step_pane;

const Pane *pane_of(PaneId id);

/* Brings its rows and its cursor up to date with the selection and with its size. */
void pane_catch_up(Explorer *ex, PaneId id);
void pane_draw(Explorer *ex, PaneId id);
/* Those that scroll. */
int pane_visible_rows(const Explorer *ex, PaneId id);

void pane_move_to(Explorer *ex, PaneId id, int row);
void pane_move_by(Explorer *ex, PaneId id, int rows);
/* Moves the view, and the cursor with it. */
void pane_scroll(Explorer *ex, PaneId id, int rows);
void pane_move_sideways(Explorer *ex, PaneId id, int direction);

void pane_row_text(Explorer *ex, PaneId id, int row, Text *out);
/* Draws the cursor's row into `row`, and returns the column of its chosen link, or -1. */
int pane_find_link(Explorer *ex, PaneId id, Grid *row);

#endif
