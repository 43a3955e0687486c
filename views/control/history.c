#include "views/control/history.h"

#include "views/control/focus.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"

static Place present_place(const Explorer *ex)
{
    Place place = {ex->scene.replay->setup, current_step(ex), ex->scene.selection, selected_row(ex),
                   pane_covers(ex->desk.focus) ? ex->desk.focus_below : ex->desk.focus};
    place.selection.block = NULL;
    place.selection.instr = NULL;
    return place;
}

static bool same_place(const Place *a, const Place *b)
{
    return setup_equals(&a->setup, &b->setup) && a->step == b->step && a->row == b->row &&
           a->selection.reg == b->selection.reg && a->selection.finding == b->selection.finding &&
           a->selection.candidate == b->selection.candidate && a->focus == b->focus;
}

void history_mark(Explorer *ex)
{
    vec_push(ex->back, present_place(ex));
}

void history_settle(Explorer *ex)
{
    Place present = present_place(ex);
    /* Reading the files again forgets all places, the marked one too. */
    if (ex->back.count && same_place(&vec_last(ex->back), &present))
        ex->back.count--;
    else
        ex->forward.count = 0;
}

static bool return_to(Explorer *ex, const Place *place)
{
    if (!setup_equals(&place->setup, &ex->scene.replay->setup) && !open_setup(ex, &place->setup))
        return false;
    seek_keeping_selection(ex, place->step);
    ex->scene.selection = place->selection;
    select_row(ex, place->row);
    focus_pane(ex, pane_is_available(&ex->display, place->focus) ? place->focus : PANE_CODE);
    return true;
}

void history_retrace(Explorer *ex, int direction)
{
    Places *from = direction < 0 ? &ex->back : &ex->forward;
    Places *to = direction < 0 ? &ex->forward : &ex->back;
    Place present = present_place(ex);
    if (!from->count) {
        notify(ex, STYLE_TEXT, "There is no jump to %s.", direction < 0 ? "undo" : "redo");
    } else if (return_to(ex, &vec_last(*from))) {
        from->count--;
        vec_push(*to, present);
    }
}
