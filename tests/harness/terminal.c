#include "tests/harness/terminal.h"

#include "tests/harness/internal.h"

#include <time.h>

enum {
    PATIENCE_SECONDS = 30,
    POLL_NANOSECONDS = 30 * 1000 * 1000
};

const char *terminal_command(const char *const *words)
{
    const char *const prefix[] = {"tmux",      "-u", "-f",
                                  "/dev/null", "-S", temp_path(TMUX_SOCKET_NAME)};
    Paths argv = {0};
    for (size_t i = 0; i < sizeof prefix / sizeof *prefix; i++)
        vec_push_in(test_arena(), argv, prefix[i]);
    for (const char *const *word = words; *word; word++)
        vec_push_in(test_arena(), argv, *word);
    vec_push_in(test_arena(), argv, NULL);
    Run run = run_program(NULL, argv.items);
    CHECK_STATUS(run, 0);
    return run.out;
}

void terminal_open(unsigned columns, unsigned rows)
{
    require_tool("tmux");
    TERMINAL_COMMAND("set-option", "-g", "status", "off", ";", "set-option", "-s", "escape-time",
                     "0", ";", "new-session", "-d", "-x", test_format("%u", columns), "-y",
                     test_format("%u", rows), "env", test_format("PS1=%s ", TERMINAL_PROMPT),
                     test_format("PATH=%s", getenv("PATH")), "HISTFILE=", "bash", "--norc", "-i");
    TERMINAL_AWAIT(TERMINAL_PROMPT);
}

void terminal_resize(unsigned columns, unsigned rows)
{
    TERMINAL_COMMAND("resize-window", "-x", test_format("%u", columns), "-y",
                     test_format("%u", rows));
}

void terminal_type(const char *text)
{
    /* tmux takes a final semicolon for the end of its own command, unless it is escaped. */
    size_t length = strlen(text);
    if (length && text[length - 1] == ';')
        text = test_format("%.*s\\;", (int)length - 1, text);
    TERMINAL_COMMAND("send-keys", "-l", "--", text);
}

void terminal_enter(const char *line)
{
    terminal_type(line);
    TERMINAL_KEYS("Enter");
}

const char *terminal_screen(void)
{
    return TERMINAL_COMMAND("capture-pane", "-p");
}

const char *terminal_await(const char *file, int line, const char *text, bool wanted)
{
    time_t deadline = time(NULL) + PATIENCE_SECONDS;
    const char *screen = terminal_screen();
    while ((strstr(screen, text) != NULL) != wanted && time(NULL) < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        screen = terminal_screen();
    }
    check_part(file, line, "the screen", screen, text, wanted);
    return screen;
}
