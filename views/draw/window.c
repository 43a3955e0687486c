#include "views/draw/window.h"

#include "base/memory.h"

enum {
    SHORTEST_WINDOW = 4 * SLOT_SPACING
};

Window window_of_function(const Function *fn)
{
    return (Window){.length = MAX(vec_last(fn->blocks)->end->number, 1)};
}

static void place(Window *window, const View *view, int64_t centre, int64_t length)
{
    int64_t whole = window_of_function(view->replay->fn).length;
    length = MIN(MAX(length, SHORTEST_WINDOW), whole);
    window->start = (uint32_t)MIN(MAX(centre - length / 2, 0), whole - length);
    window->length = (uint32_t)length;
}

static uint32_t cursor_number(const View *view)
{
    return row_slot(&view->replay->listing.rows.items[view_row(view)])->number;
}

static bool shows_cursor(const Window *window, const View *view)
{
    return cursor_number(view) - window->start < window->length;
}

static void fit(Window *window, const View *view, int columns)
{
    const Range *range = replay_range(view->replay, view->selection.reg);
    int64_t whole = window_of_function(view->replay->fn).length;
    int64_t comfortable = (int64_t)columns * SLOT_SPACING;
    if (!range || whole <= 2 * comfortable) {
        place(window, view, 0, whole);
        return;
    }
    int64_t start = range_start(range)->number;
    int64_t end = range_end(range)->number;
    place(window, view, (start + end) / 2, MAX((end - start) * 5 / 4, comfortable));
}

void window_follow(Window *window, const View *view, int columns)
{
    if (!window->manual)
        fit(window, view, columns);
    else if (!shows_cursor(window, view) && !view->focused)
        place(window, view, cursor_number(view), window->length);
}

void window_zoom(Window *window, const View *view, int direction)
{
    if (!window->length)
        *window = window_of_function(view->replay->fn);
    int64_t length = window->length;
    place(window, view,
          shows_cursor(window, view) ? cursor_number(view) : window->start + length / 2,
          direction > 0 ? length / 2 : length * 2);
    window->manual = direction != 0;
}

void window_pan(Window *window, const View *view, int direction)
{
    int64_t length = window->length;
    place(window, view, window->start + length / 2 + direction * length / 4, length);
    window->manual = true;
}
