#define NCURSES_WIDECHAR 1
#include "views/screen/tty.h"

#include "base/memory.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum {
    ESCAPE_DELAY_MS = 25
};

static struct {
    FILE *tty;
    SCREEN *screen;
    bool unicode;
    bool mouse;
} terminal;

static volatile sig_atomic_t suspension_wanted;

/* curses asks only for presses; the timeline also needs movement while a button is held. */
static void report_drags(bool on)
{
    const char *request = on ? "\033[?1002h" : "\033[?1002l";
    if (terminal.mouse && write(fileno(terminal.tty), request, strlen(request)) < 0)
        terminal.mouse = false;
}

static void restore(void)
{
    report_drags(false);
    endwin();
}

/* endwin is not safe in a handler, but the process is ending, and a shell left without echo is
 * the greater harm. */
static void die_of_signal(int number)
{
    if (terminal.screen)
        restore();
    raise(number);
}

static void want_suspension(int number)
{
    (void)number;
    suspension_wanted = 1;
}

static void handle_unless_taken(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {0};
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
        action = (struct sigaction){.sa_handler = handler, .sa_flags = flags};
        sigaction(number, &action, NULL);
    }
}

static void handle_signals(void)
{
    static const int fatal[] = {SIGHUP,  SIGINT, SIGQUIT, SIGILL, SIGABRT,
                                SIGSEGV, SIGBUS, SIGFPE,  SIGTERM};
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        handle_unless_taken(fatal[i], die_of_signal, (int)SA_RESETHAND);
    handle_unless_taken(SIGTSTP, want_suspension, 0);
}

static void suspend(void)
{
    suspension_wanted = 0;
    restore();
    signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    handle_unless_taken(SIGTSTP, want_suspension, 0);
    refresh();
    report_drags(true);
}

static bool start_curses(void)
{
    terminal.screen = newterm(NULL, terminal.tty, terminal.tty);
    if (!terminal.screen || !tigetstr("cup"))
        return false;
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    curs_set(0);
    set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    return true;
}

bool tty_open(Diag *diag)
{
    terminal.tty = fopen("/dev/tty", "r+e");
    if (!terminal.tty) {
        diag_report(diag, SEVERITY_ERROR, (Location){0},
                    "the explorer needs a terminal; 'regscope screenshot' and 'regscope trace' "
                    "work without one");
        return false;
    }
    setlocale(LC_CTYPE, "");
    terminal.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    handle_signals();
    atexit(tty_close);
    if (start_curses())
        return true;
    tty_close();
    const char *type = getenv("TERM");
    diag_report(diag, SEVERITY_ERROR, (Location){0},
                "cannot draw on a terminal of type '%s'; set TERM, for example to xterm-256color",
                type ? type : "");
    return false;
}

void tty_close(void)
{
    SCREEN *screen = terminal.screen;
    if (screen) {
        restore();
        terminal.screen = NULL;
        delscreen(screen);
    }
    if (terminal.tty)
        fclose(terminal.tty);
    terminal.tty = NULL;
}

bool tty_has_unicode(void)
{
    return terminal.unicode;
}

void tty_use_mouse(bool on)
{
    if (on == terminal.mouse)
        return;
    report_drags(false);
    mmask_t events = BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED |
                     REPORT_MOUSE_POSITION;
    terminal.mouse = mousemask(on ? events : 0, NULL) != 0;
    refresh();
    report_drags(true);
}

Input tty_size(void)
{
    return (Input){INPUT_RESIZE, MIN(COLS, LARGEST_SCREEN), MIN(LINES, LARGEST_SCREEN)};
}

static Input read_mouse(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (Input){INPUT_NONE, 0, 0};
    Key key = event.bstate & BUTTON1_PRESSED         ? INPUT_CLICK
              : event.bstate & BUTTON4_PRESSED       ? INPUT_WHEEL_UP
              : event.bstate & BUTTON5_PRESSED       ? INPUT_WHEEL_DOWN
              : event.bstate & REPORT_MOUSE_POSITION ? INPUT_DRAG
                                                     : INPUT_NONE;
    return (Input){key, event.x, event.y};
}

static Input read_function_key(wint_t code)
{
    static const struct {
        wint_t code;
        Key key;
    } keys[] = {
        {KEY_UP, INPUT_UP},       {KEY_DOWN, INPUT_DOWN},     {KEY_LEFT, INPUT_LEFT},
        {KEY_RIGHT, INPUT_RIGHT}, {KEY_PPAGE, INPUT_PAGE_UP}, {KEY_NPAGE, INPUT_PAGE_DOWN},
        {KEY_HOME, INPUT_HOME},   {KEY_END, INPUT_END},       {KEY_BTAB, INPUT_BACK_TAB},
        {KEY_F(1), INPUT_F1},     {KEY_ENTER, INPUT_ENTER},   {KEY_BACKSPACE, INPUT_BACKSPACE},
    };
    if (code == KEY_RESIZE)
        return tty_size();
    if (code == KEY_MOUSE)
        return read_mouse();
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].code == code)
            return (Input){.key = keys[i].key};
    return (Input){.key = INPUT_NONE};
}

static bool hung_up(void)
{
    struct pollfd tty = {.fd = fileno(terminal.tty)};
    return poll(&tty, 1, 0) > 0;
}

Input tty_read(int milliseconds)
{
    if (suspension_wanted) {
        suspend();
        return tty_size();
    }
    wint_t code = 0;
    timeout(milliseconds);
    int kind = get_wch(&code);
    if (kind == KEY_CODE_YES)
        return read_function_key(code);
    if (kind == ERR)
        return (Input){.key = hung_up() ? INPUT_CLOSED : INPUT_TICK};
    return (Input){.key = code == '\n' ? INPUT_ENTER : code == '\b' ? INPUT_BACKSPACE : code};
}

/* A direct-colour terminal takes a number as red, green and blue, apart from the first few, which
 * stay those of its palette. A blue that would fall among them gets the least touch of green. */
static int terminal_colour(Colour colour)
{
    enum {
        DIRECT_COLOURS = 1 << 24,
        LEAST_INDEXED = 8,
        LEAST_GREEN = 1 << 8
    };
    if (COLORS < DIRECT_COLOURS)
        return colour;
    int indexed = MAX(tigetnum("CO"), LEAST_INDEXED);
    if (colour < indexed)
        return colour;
    int rgb = (int)colour_rgb(colour);
    return rgb < indexed ? rgb + LEAST_GREEN : rgb;
}

static void show_cell(const Cell *cell, Look look)
{
    attr_t attributes = (look.emphasis & EMPHASIS_BOLD ? A_BOLD : 0) |
                        (look.emphasis & EMPHASIS_DIM ? A_DIM : 0) |
                        (look.emphasis & EMPHASIS_UNDERLINE ? A_UNDERLINE : 0) |
                        (look.emphasis & EMPHASIS_REVERSE ? A_REVERSE : 0);
    int pair =
        has_colors()
            ? MAX(alloc_pair(terminal_colour(look.foreground), terminal_colour(look.background)), 0)
            : 0;
    const wchar_t symbols[] = {(wchar_t)cell->symbol, (wchar_t)cell->accent, 0};
    cchar_t character;
    setcchar(&character, symbols, attributes, (short)pair, NULL);
    add_wch(&character);
}

void tty_show(const Grid *grid, const Theme *theme)
{
    Theme shown = theme_for_colours(theme, has_colors() ? COLORS : 0);
    for (int y = 0; y < MIN(grid->height, LINES); y++) {
        for (int x = 0; x < MIN(grid->width, COLS); x++) {
            const Cell *cell = grid_cell(grid, x, y);
            if (cell->symbol) {
                move(y, x);
                show_cell(cell, theme_look(&shown, cell));
            }
        }
    }
    refresh();
}

void tty_forget(void)
{
    clearok(curscr, TRUE);
}
