#include "views/control/cursor.h"

#include "views/control/focus.h"
#include "views/control/navigate.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"
#include "views/frame/viewport.h"

static void go_as_wished(Explorer *ex, PaneId id, Wish wish)
{
    switch (wish.kind) {
    case WISH_NOTHING:
        break;
    case WISH_INSTR:
        ex->scene.selection.subject = SUBJECT_INSTR;
        select_row(ex, wish.number);
        break;
    case WISH_CODE_ROW:
        select_row(ex, wish.number);
        break;
    case WISH_OWN_ROW:
        pane_move_to(ex, id, (int)wish.number);
        break;
    case WISH_PICK:
        pick_register(ex, wish.number);
        break;
    case WISH_REVEAL:
        reveal_register(ex, wish.number);
        break;
    case WISH_CANDIDATE:
        select_candidate(ex, wish.number);
        break;
    case WISH_FINDING:
        go_to_finding(ex, wish.number);
        break;
    case WISH_FUNCTION:
        open_function(ex, wish.number);
        break;
    case WISH_SNAPSHOT:
        open_snapshot(ex, wish.number);
        break;
    }
}

static void grant(Explorer *ex, PaneId id, Wish wish)
{
    go_as_wished(ex, id, wish);
    if (wish.then == THEN_RAISE)
        raise_pane(ex, wish.pane);
    else if (wish.then == THEN_FOCUS)
        focus_pane(ex, wish.pane);
    if (wish.message)
        notify(ex, STYLE_TEXT, "%s", wish.message);
}

void pane_move_to(Explorer *ex, PaneId id, int row)
{
    PaneState *state = &ex->display.panes[id];
    if (!state->port.count)
        return;
    pane_place_cursor(&ex->display, id, row);
    View view = pane_view(&ex->display, id);
    if (pane_of(id)->select)
        grant(ex, id, pane_of(id)->select(&view, state->port.cursor));
    state->seen = ex->scene.version;
}

void pane_move_by(Explorer *ex, PaneId id, int rows)
{
    pane_move_to(ex, id, ex->display.panes[id].port.cursor + rows);
}

void pane_scroll(Explorer *ex, PaneId id, int rows)
{
    PaneState *state = &ex->display.panes[id];
    Viewport scrolled = pane_scrolled(&ex->display, id, rows);
    pane_move_to(ex, id, scrolled.cursor);
    state->port.top = scrolled.top;
    state->wants_centring = false;
}

void pane_move_sideways(Explorer *ex, PaneId id, int direction)
{
    Viewport *port = &ex->display.panes[id].port;
    if (pane_of(id)->move_sideways) {
        View view = pane_view(&ex->display, id);
        grant(ex, id, pane_of(id)->move_sideways(&view, direction));
    } else if (port->count) {
        Grid row = {0};
        port->link += direction;
        if (pane_find_link(&ex->display, id, &row) < 0)
            port->link -= direction;
        grid_free(&row);
    }
}

void pane_open(Explorer *ex, PaneId id, int row)
{
    View view = pane_view(&ex->display, id);
    grant(ex, id, pane_of(id)->open(&view, row));
}

void pane_zoom(Explorer *ex, PaneId id, int direction)
{
    View view = pane_view(&ex->display, id);
    pane_of(id)->zoom(&view, direction);
    raise_pane(ex, id);
    ex->scene.version++;
}
