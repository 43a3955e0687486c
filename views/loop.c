/* The explorer on a terminal. */
#include "views/control/reload.h"
#include "views/explorer.h"
#include "views/screen/tty.h"
#include "views/waiting.h"

enum {
    TICK_MS = 400
};

typedef struct {
    Explorer *ex;
    Inputs typed_ahead;
} EventLoop;

static void show(Explorer *ex)
{
    if (ex->repaint)
        tty_forget();
    ex->repaint = false;
    tty_use_mouse(ex->options.mouse);
    tty_show(explorer_draw(ex), explorer_theme(ex));
}

/* Input that is already waiting is handled before a redraw, so a held key never falls behind. */
static Input next_input(EventLoop *loop)
{
    if (loop->typed_ahead.count) {
        Input input = loop->typed_ahead.items[0];
        vec_remove(loop->typed_ahead, 0, 1);
        return input;
    }
    Input input = tty_read(0);
    if (input.key != INPUT_TICK)
        return input;
    show(loop->ex);
    do
        input = tty_read(TICK_MS);
    while (input.key == INPUT_TICK && !loop->ex->desk.playing && !loop->ex->survey &&
           !reload_is_near(loop->ex));
    return input;
}

bool explorer_run(Explorer *ex, const Inputs *script, Diag *diag)
{
    if (!tty_open(diag))
        return false;
    EventLoop loop = {.ex = ex};
    FOR_EACH (input, *script)
        vec_push(loop.typed_ahead, *input);
    ex->display.ascii |= !tty_has_unicode();
    Waiting waiting = {.theme = explorer_theme(ex),
                       .typed_ahead = &loop.typed_ahead,
                       .backdrop = &ex->display.screen,
                       .heeds_earlier_keys = true};
    ex->progress = waiting_progress(&waiting);
    explorer_start(ex, tty_size().x, tty_size().y);
    waiting.heeds_earlier_keys = false;
    for (bool open = true; !waiting_end(&waiting) && open;)
        open = explorer_handle(ex, next_input(&loop));
    ex->progress = (Progress){0};
    vec_free(loop.typed_ahead);
    tty_close();
    return true;
}
