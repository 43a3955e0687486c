#include "views/control/focus.h"

#include "views/control/prompt.h"
#include "views/draw/layout.h"
#include "views/draw/pane.h"

bool pane_is_available(const Explorer *ex, PaneId pane)
{
    if (pane == PANE_COMPARE)
        return ex->rival != NULL;
    return pane != PANE_LESSON || (ex->options.lesson && !ex->lesson_hidden);
}

void raise_pane(Explorer *ex, PaneId pane)
{
    ex->panes[pane].raised = ++ex->raisings;
    ex->panes[pane_covers(ex->focus) ? ex->focus_below : ex->focus].raised = ++ex->raisings;
}

void focus_pane(Explorer *ex, PaneId pane)
{
    if (pane_covers(pane) && !pane_covers(ex->focus))
        ex->focus_below = ex->focus;
    if (pane == PANE_BLOCKS || pane == PANE_QUEUE)
        ex->panes[PANE_CODE].raised = ++ex->raisings; /* a comparison takes their room */
    ex->focus = pane;
    ex->panes[pane].raised = ++ex->raisings;
}

bool uncover(Explorer *ex)
{
    if (!pane_covers(ex->focus))
        return false;
    focus_pane(ex, pane_is_available(ex, ex->focus_below) ? ex->focus_below : PANE_CODE);
    return true;
}

/* The focus stays where it is, so that one can try things while reading. */
static void read_lesson_on(Explorer *ex)
{
    PaneState *state = &ex->panes[PANE_LESSON];
    if (!ex->options.lesson) {
        notify(ex, STYLE_TEXT, "No lesson is open. 'regscope learn' lists them.");
    } else if (!state->rect.height) {
        uncover(ex);
        ex->lesson_hidden = ex->maximised = false;
    } else if (state->top + state->rect.height < state->count) {
        pane_scroll(ex, PANE_LESSON, state->rect.height - 1);
    } else {
        ex->lesson_hidden = true;
        state->cursor = state->top = 0;
        focus_pane(ex, ex->focus == PANE_LESSON ? PANE_CODE : ex->focus);
    }
}

void show_pane(Explorer *ex, PaneId pane)
{
    if (pane == PANE_LESSON)
        read_lesson_on(ex);
    else if (pane == PANE_COMPARE && !ex->rival)
        prompt_open(ex, ":compare ");
    else if (pane != ex->focus || !uncover(ex))
        focus_pane(ex, pane);
}

void focus_next_pane(Explorer *ex, int direction)
{
    uncover(ex);
    PaneSet shown = layout_shown_panes(ex);
    PaneId pane = ex->focus;
    do
        pane = (PaneId)(((int)pane + direction + PANE_COUNT) % PANE_COUNT);
    while (!(shown & PANE_BIT(pane)));
    focus_pane(ex, pane);
}
