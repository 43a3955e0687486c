#include "views/control/learning.h"

#include "views/control/focus.h"

static void show_lesson_from(Viewport *port, int top)
{
    port->top = top;
    port->cursor = top + port->rect.height / 2; /* or keeping it in sight would scroll back */
}

void turn_lesson_page(Explorer *ex, int direction)
{
    Viewport *port = &ex->display.panes[PANE_LESSON].port;
    if (!ex->scene.lesson) {
        notify(ex, STYLE_TEXT, "No lesson is open. 'regscope learn' lists them.");
    } else if (!port->rect.height) {
        uncover(ex);
        ex->desk.lesson_hidden = ex->desk.maximised = false;
    } else if (direction < 0 || port->top + port->rect.height < port->count) {
        View view = pane_view(&ex->display, PANE_LESSON);
        show_lesson_from(port, pane_of(PANE_LESSON)->turn(&view, direction));
    } else {
        ex->desk.lesson_hidden = true;
        port->cursor = port->top = 0;
        focus_pane(ex, ex->desk.focus == PANE_LESSON ? PANE_CODE : ex->desk.focus);
    }
}

void switch_view(Explorer *ex)
{
    ex->scene.plain = !ex->scene.plain;
    ex->scene.epoch++;
    ex->scene.version++;
    if (!ex->scene.lesson)
        close_side(ex);
}
