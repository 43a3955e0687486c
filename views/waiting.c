#include "views/waiting.h"

#include "base/memory.h"
#include "views/screen/tty.h"

static void draw(Waiting *waiting, const char *status)
{
    Grid grid = {0};
    grid_reset(&grid, tty_size().x, MAX(tty_size().y, 1));
    Pen pen = pen_blank_row(&grid, grid.height - 1);
    pen_format(&pen, STYLE_WARNING, " %s q stops it.", status);
    tty_show(&grid, waiting->theme);
    grid_free(&grid);
    text_clear(&waiting->shown);
    text_add(&waiting->shown, status);
}

/* Without a terminal the work goes on, and the explorer says later that it needs one. */
static bool report(void *context, const char *status)
{
    Waiting *waiting = context;
    if (!waiting->tried) {
        Diag unheard = {0};
        waiting->open = tty_open(&unheard);
        diag_free(&unheard);
    }
    waiting->tried = true;
    if (!waiting->open)
        return true;
    for (Input input; !waiting->quit && (input = tty_read(0)).key != INPUT_TICK;) {
        waiting->quit = input.key == 'q' || input.key == INPUT_ESCAPE || input.key == INPUT_CLOSED;
        if (input.key == INPUT_RESIZE)
            text_clear(&waiting->shown);
        else
            vec_push(*waiting->typed_ahead, input);
    }
    if (strcmp(status, text_string(&waiting->shown)) != 0)
        draw(waiting, status);
    return !waiting->quit;
}

Progress waiting_progress(Waiting *waiting)
{
    return (Progress){report, waiting};
}

bool waiting_end(Waiting *waiting)
{
    if (waiting->open)
        tty_close();
    text_free(&waiting->shown);
    return waiting->quit;
}
