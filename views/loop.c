/* The explorer on a terminal. */
#include "views/control/session.h"
#include "views/explorer.h"
#include "views/screen/tty.h"

#include <time.h>

enum {
    PLAY_INTERVAL_MS = 400,
    PROGRESS_INTERVAL_MS = 80
};

typedef struct {
    Explorer *ex;
    int64_t quiet_until; /* short work should not flash a message */
    Inputs typed_ahead;
} Loop;

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Other keys wait for their turn. */
static bool user_cancels(Loop *loop)
{
    for (Input input = tty_read(0); input.key != INPUT_TICK; input = tty_read(0)) {
        if (input.key == INPUT_ESCAPE)
            return true;
        vec_push(loop->typed_ahead, input);
        if (input.key == INPUT_CLOSED)
            return true;
    }
    return false;
}

static bool show_progress(void *context, const char *status)
{
    Loop *loop = context;
    if (now_ms() < loop->quiet_until)
        return true;
    loop->quiet_until = now_ms() + PROGRESS_INTERVAL_MS;
    tty_show(display_progress(&loop->ex->display, status), explorer_theme(loop->ex));
    return !user_cancels(loop);
}

static void show(Explorer *ex)
{
    if (ex->repaint)
        tty_forget();
    ex->repaint = false;
    tty_use_mouse(ex->options.mouse);
    tty_show(explorer_draw(ex), explorer_theme(ex));
}

/* Input that is already waiting is handled before a redraw, so a held key never falls behind. */
static Input next_input(Loop *loop)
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
    return tty_read(loop->ex->desk.playing ? PLAY_INTERVAL_MS : WAIT_FOR_EVER);
}

bool explorer_run(Explorer *ex, const Inputs *script, Diag *diag)
{
    if (!tty_open(diag))
        return false;
    Loop loop = {.ex = ex};
    FOR_EACH (input, *script)
        vec_push(loop.typed_ahead, *input);
    ex->display.ascii |= !tty_has_unicode();
    ex->progress = (Progress){show_progress, &loop};
    explorer_start(ex, tty_size().x, tty_size().y);
    for (bool open = true; open;) {
        Input input = next_input(&loop);
        loop.quiet_until = now_ms() + PROGRESS_INTERVAL_MS;
        open = explorer_handle(ex, input);
    }
    ex->progress = (Progress){0};
    vec_free(loop.typed_ahead);
    tty_close();
    return true;
}
