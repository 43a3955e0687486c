#include "views/waiting.h"

#include "base/memory.h"
#include "compile/workspace.h"
#include "views/screen/tty.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum {
    QUIET_BEATS = 3, /* short work should not flash a message */
    GRACE_BEATS = 3, /* for the work to end by itself after `q` */
    BEAT_NS = 30 * 1000 * 1000,
    SECOND_NS = 1000 * 1000 * 1000,
};

typedef struct Attendant {
    Waiting *waiting;
    Theme theme;
    Grid screen;
    bool on_duty;   /* there is a terminal, and a thread to watch it */
    bool in_prompt; /* the keys typed ahead end within a `:` or `/` line, where `q` is a letter */
    pthread_t thread;
    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t wake;
    Text status;
    bool ended, cancelled, quit;
} Attendant;

static void take_key(Attendant *a, Input input)
{
    Key key = input.key;
    bool escapes = key == INPUT_ESCAPE && !a->in_prompt;
    if ((!a->in_prompt && (key == 'q' || key == 'Q')) || key == INPUT_CLOSED ||
        (escapes && !a->waiting->backdrop))
        a->quit = true;
    else if (escapes)
        a->cancelled = true;
    else
        vec_push(*a->waiting->typed_ahead, input);
    a->in_prompt =
        a->in_prompt ? key != INPUT_ENTER && key != INPUT_ESCAPE : key == ':' || key == '/';
}

static void read_keys(Attendant *a)
{
    for (Input input; !a->quit && (input = tty_read(0)).key != INPUT_TICK;)
        take_key(a, input);
}

static void draw(Attendant *a)
{
    Input size = tty_size();
    if (a->screen.width != size.x || a->screen.height != size.y)
        grid_reset(&a->screen, size.x, MAX(size.y, 1));
    Pen pen = pen_blank_row(&a->screen, a->screen.height - 1);
    pen_format(&pen, STYLE_WARNING, " %s %s", text_string(&a->status),
               !a->waiting->backdrop ? "q stops it."
               : a->cancelled        ? "Cancelling; q quits."
                                     : "Esc cancels, q quits.");
    if (!tty_has_unicode())
        grid_to_ascii(&a->screen);
    tty_show(&a->screen, &a->theme);
}

/* False once the work has ended. */
static bool rest_for_a_beat(Attendant *a)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += BEAT_NS;
    until.tv_sec += until.tv_nsec / SECOND_NS;
    until.tv_nsec %= SECOND_NS;
    if (!a->ended)
        pthread_cond_timedwait(&a->wake, &a->lock, &until);
    return !a->ended;
}

static void *attend(void *context)
{
    Attendant *a = context;
    unsigned beats_since_quit = 0;
    pthread_mutex_lock(&a->lock);
    for (unsigned beat = 1; rest_for_a_beat(a); beat++) {
        if (beat < QUIET_BEATS)
            continue;
        read_keys(a);
        draw(a);
        if (a->quit && ++beats_since_quit > GRACE_BEATS && workspaces_end()) {
            tty_close();
            _exit(0);
        }
    }
    pthread_mutex_unlock(&a->lock);
    return NULL;
}

/* Without a terminal the work goes on, and the explorer says later that it needs one. */
static bool take_terminal(Attendant *a)
{
    const Grid *backdrop = a->waiting->backdrop;
    if (backdrop) {
        grid_reset(&a->screen, backdrop->width, backdrop->height);
        for (int y = 0; y < backdrop->height; y++) {
            Pen pen = pen_blank_row(&a->screen, y);
            pen_copy(&pen, backdrop, y);
        }
        return true;
    }
    Diag unheard = {0};
    bool open = tty_open(&unheard);
    diag_free(&unheard);
    return open;
}

static Attendant *attendant_new(Waiting *waiting)
{
    Attendant *a = NEW(Attendant);
    a->waiting = waiting;
    a->theme = *waiting->theme;
    pthread_mutex_init(&a->lock, NULL);
    pthread_cond_init(&a->wake, NULL);
    if (!take_terminal(a))
        return a;
    if (waiting->heeds_earlier_keys)
        read_keys(a);
    a->on_duty = pthread_create(&a->thread, NULL, attend, a) == 0;
    return a;
}

static bool report(void *context, const char *status)
{
    Waiting *waiting = context;
    if (!waiting->attendant)
        waiting->attendant = attendant_new(waiting);
    Attendant *a = waiting->attendant;
    pthread_mutex_lock(&a->lock);
    text_clear(&a->status);
    text_add(&a->status, status);
    bool goes_on = !a->quit && !a->cancelled;
    pthread_mutex_unlock(&a->lock);
    return goes_on;
}

Progress waiting_progress(Waiting *waiting)
{
    return (Progress){report, waiting};
}

bool waiting_end(Waiting *waiting)
{
    Attendant *a = waiting->attendant;
    if (!a)
        return false;
    pthread_mutex_lock(&a->lock);
    a->ended = true;
    pthread_cond_signal(&a->wake);
    pthread_mutex_unlock(&a->lock);
    if (a->on_duty)
        pthread_join(a->thread, NULL);
    if (!waiting->backdrop)
        tty_close();
    bool quit = a->quit;
    pthread_cond_destroy(&a->wake);
    pthread_mutex_destroy(&a->lock);
    grid_free(&a->screen);
    text_free(&a->status);
    free(a);
    waiting->attendant = NULL;
    return quit;
}
