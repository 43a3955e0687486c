#include "views/control/mouse.h"

#include "base/memory.h"
#include "views/control/actions.h"
#include "views/control/cursor.h"
#include "views/control/focus.h"
#include "views/control/history.h"
#include "views/control/stepping.h"
#include "views/frame/bars.h"
#include "views/frame/viewport.h"

enum {
    ROWS_PER_NOTCH = 3
};

/* PANE_COUNT if there is none. */
static PaneId pane_under(const Explorer *ex, Input input)
{
    int pane = 0;
    while (pane < PANE_COUNT && !rect_contains(ex->display.panes[pane].port.rect, input.x, input.y))
        pane++;
    return (PaneId)pane;
}

static void click_in_pane(Explorer *ex, PaneId pane, Input input)
{
    const PaneState *state = &ex->display.panes[pane];
    int row = state->port.top + input.y - state->port.rect.y - pane_of(pane)->fixed_rows;
    focus_pane(ex, pane);
    if (row < state->port.top || row >= state->port.count)
        return;
    pane_move_to(ex, pane, row);
    if (pane_covers(pane) && pane_of(pane)->open)
        pane_open(ex, pane, row);
}

static void click(Explorer *ex, Input input)
{
    Link link = grid_cell(&ex->display.screen, input.x, input.y)->link;
    PaneId pane = pane_under(ex, input);
    if (link.kind == LINK_ACTION) {
        perform(ex, &bindings[link.number]);
        return;
    }
    history_mark(ex);
    if (ex->dragging)
        timeline_go_to(ex, timeline_position_at(&ex->display, input.x));
    if (pane != PANE_COUNT)
        click_in_pane(ex, pane, input);
    follow_cell(ex, &ex->display.screen, input.x, input.y);
    history_settle(ex);
}

static void turn_wheel(Explorer *ex, Input input)
{
    int direction = input.key == INPUT_WHEEL_DOWN ? 1 : -1;
    PaneId pane = pane_under(ex, input);
    if (pane != PANE_COUNT)
        pane_scroll(ex, pane, direction * ROWS_PER_NOTCH);
    else if (rect_contains(ex->display.timeline, input.x, input.y))
        step_to_next(ex, direction, ANY_KIND, "step");
}

void mouse_handle(Explorer *ex, Input input)
{
    if (!rect_contains((Rect){0, 0, ex->display.screen.width, ex->display.screen.height}, input.x,
                       input.y))
        return;
    if (input.key == INPUT_CLICK) {
        ex->dragging = rect_contains(ex->display.timeline, input.x, input.y);
        click(ex, input);
    } else if (input.key != INPUT_DRAG) {
        turn_wheel(ex, input);
    } else if (ex->dragging) {
        timeline_go_to(ex, timeline_position_at(&ex->display, input.x));
    }
}
