#include "views/control/window.h"

#include "base/memory.h"
#include "views/control/focus.h"

enum {
    SHORTEST_WINDOW = 4 * SLOT_SPACING
};

Window window_of_function(const Function *fn)
{
    return (Window){.length = MAX(vec_last(fn->blocks)->end->number, 1)};
}

static void place(Explorer *ex, int64_t centre, int64_t length)
{
    int64_t whole = window_of_function(ex->replay->fn).length;
    length = MIN(MAX(length, SHORTEST_WINDOW), whole);
    ex->window.start = (uint32_t)MIN(MAX(centre - length / 2, 0), whole - length);
    ex->window.length = (uint32_t)length;
}

static uint32_t cursor_number(const Explorer *ex)
{
    return row_slot(&ex->replay->listing.rows.items[selected_row(ex)])->number;
}

static bool shows_cursor(const Explorer *ex)
{
    return cursor_number(ex) - ex->window.start < ex->window.length;
}

static void fit(Explorer *ex, int columns)
{
    const Range *range = replay_range(ex->replay, ex->selection.reg);
    int64_t whole = window_of_function(ex->replay->fn).length;
    int64_t comfortable = (int64_t)columns * SLOT_SPACING;
    if (!range || whole <= 2 * comfortable) {
        place(ex, 0, whole);
        return;
    }
    int64_t start = range_start(range)->number;
    int64_t end = range_end(range)->number;
    place(ex, (start + end) / 2, MAX((end - start) * 5 / 4, comfortable));
}

void window_follow(Explorer *ex, int columns)
{
    if (!ex->window.manual)
        fit(ex, columns);
    else if (!shows_cursor(ex) && ex->focus != PANE_REGISTERS)
        place(ex, cursor_number(ex), ex->window.length);
}

void window_zoom(Explorer *ex, int direction)
{
    Window *window = &ex->window;
    if (!window->length)
        *window = window_of_function(ex->replay->fn);
    int64_t length = window->length;
    place(ex, shows_cursor(ex) ? cursor_number(ex) : window->start + length / 2,
          direction > 0 ? length / 2 : length * 2);
    window->manual = direction != 0;
    raise_pane(ex, PANE_REGISTERS);
    ex->version++;
}

void window_pan(Explorer *ex, int direction)
{
    int64_t length = ex->window.length;
    place(ex, ex->window.start + length / 2 + direction * length / 4, length);
    ex->window.manual = true;
}
