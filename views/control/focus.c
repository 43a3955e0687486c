#include "views/control/focus.h"

#include "views/control/learning.h"
#include "views/control/prompt.h"
#include "views/control/spills.h"
#include "views/frame/layout.h"

void raise_pane(Explorer *ex, PaneId pane)
{
    ex->desk.raised[pane] = ++ex->desk.raisings;
    ex->desk.raised[pane_covers(ex->desk.focus) ? ex->desk.focus_below : ex->desk.focus] =
        ++ex->desk.raisings;
}

void focus_pane(Explorer *ex, PaneId pane)
{
    if (pane_covers(pane) && !pane_covers(ex->desk.focus))
        ex->desk.focus_below = ex->desk.focus;
    if (pane == PANE_BLOCKS || pane == PANE_QUEUE)
        ex->desk.raised[PANE_CODE] = ++ex->desk.raisings; /* a comparison takes their room */
    ex->desk.focus = pane;
    ex->desk.raised[pane] = ++ex->desk.raisings;
}

bool uncover(Explorer *ex)
{
    if (!pane_covers(ex->desk.focus))
        return false;
    focus_pane(ex, pane_is_available(&ex->display, ex->desk.focus_below) ? ex->desk.focus_below
                                                                         : PANE_CODE);
    return true;
}

void close_side(Explorer *ex)
{
    ex->desk.side_closed = ex->desk.raisings;
}

void show_pane(Explorer *ex, PaneId pane)
{
    if (pane == PANE_SPILLS)
        replay_explain(ex->scene.replay);
    if (pane == PANE_SOURCE && !require_lines(ex))
        return;
    if (pane == PANE_LESSON)
        turn_lesson_page(ex, 1);
    else if (pane == PANE_LOG && !ex->scene.replay->setup.build->log)
        notify(ex, STYLE_TEXT, "These steps are not from a -debug-only=regalloc log.");
    else if (pane == PANE_GLOSSARY && ex->desk.focus != pane)
        open_glossary(ex);
    else if (pane == PANE_COMPARE && !ex->scene.rival)
        prompt_open(ex, ":compare ");
    else if (pane != ex->desk.focus || !uncover(ex))
        focus_pane(ex, pane);
}

void focus_next_pane(Explorer *ex, int direction)
{
    uncover(ex);
    PaneSet shown = layout_shown_panes(&ex->display);
    PaneId ring[PANE_COUNT] = {0};
    int count = 0;
    int at = 0;
    for (int home = 0; home < HOME_COUNT; home++) {
        PaneSet panes = shown & panes_at_home((Home)home);
        for (int pane = 0; pane < PANE_COUNT; pane++) {
            at = panes & PANE_BIT(pane) && (PaneId)pane == ex->desk.focus ? count : at;
            if (panes & PANE_BIT(pane))
                ring[count++] = (PaneId)pane;
        }
    }
    if (count)
        focus_pane(ex, ring[(at + direction + count) % count]);
}
