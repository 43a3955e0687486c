/* The real binary on a real terminal. */
#include "tests/harness/terminal.h"
#include "tests/views/screen.h"

static const char *pane_flags(void)
{
    return TERMINAL_COMMAND(
        "display-message", "-p",
        "alternate=#{alternate_on} mouse=#{mouse_any_flag} cursor=#{cursor_flag}");
}

static void start(const char *command, const char *awaited)
{
    terminal_open(80, 24);
    terminal_enter("before=$(stty -g)");
    terminal_enter(command);
    TERMINAL_AWAIT(awaited);
}

static void check_restored(const char *status)
{
    TERMINAL_AWAIT_GONE("? help");
    TERMINAL_AWAIT(TERMINAL_PROMPT);
    terminal_enter("s=$?; [ \"$before\" = \"$(stty -g)\" ] && echo \"restored with $s\"");
    TERMINAL_AWAIT(test_format("restored with %s", status));
    CHECK_CONTAINS(pane_flags(), "alternate=0 mouse=0 cursor=1");
}

TEST(terminal_opens_steps_resizes_and_quits)
{
    start("regscope " EVICT, "step 0 of 20");
    CHECK_CONTAINS(pane_flags(), "alternate=1 mouse=1 cursor=0");
    TERMINAL_KEYS("]", "]", "]");
    TERMINAL_AWAIT("step 3 of 20");
    TERMINAL_KEYS("[", "Down", "BTab");
    TERMINAL_AWAIT("[5 Queue]");
    CHECK_CONTAINS(terminal_screen(), "step 2 of 20");
    terminal_resize(40, 10);
    TERMINAL_AWAIT("The window is 40x10");
    terminal_resize(200, 60);
    TERMINAL_AWAIT("SGPRs here");
    TERMINAL_AWAIT("step 2 of 20");
    TERMINAL_KEYS("q");
    check_restored("0");
}

TEST(terminal_shows_what_screenshot_prints)
{
    start("regscope " MISCOMPILE, "? help");
    CHECK_STRING(terminal_screen(), screen_sized(MISCOMPILE, "", "80x24"));
}

TEST(terminal_takes_keys_while_the_file_is_piped)
{
    start("cat " EVICT " | regscope", "step 0 of 20");
    TERMINAL_KEYS(":", "7", "Enter");
    TERMINAL_AWAIT("step 7 of 20");
    TERMINAL_KEYS("Q");
    check_restored("0");
}

TEST(terminal_mouse_clicks_drags_and_scrolls)
{
    start("TERM=xterm-256color regscope " EVICT, "step 0 of 20");
    terminal_type("\033[<0;6;23M");
    TERMINAL_AWAIT("step 2 of 20");
    terminal_type("\033[<32;22;23M");
    TERMINAL_AWAIT("step 10 of 20");
    terminal_type("\033[<0;22;23m");
    terminal_type("\033[<65;22;23M");
    TERMINAL_AWAIT("step 11 of 20");
    TERMINAL_KEYS("m");
    TERMINAL_AWAIT("The mouse is off");
    CHECK_CONTAINS(pane_flags(), "mouse=0");
}

TEST(terminal_suspends_and_resumes)
{
    start("regscope " EVICT, "step 0 of 20");
    TERMINAL_KEYS("e");
    TERMINAL_AWAIT("step 10 of 20");
    TERMINAL_KEYS("C-z");
    check_restored("148");
    terminal_resize(100, 30);
    terminal_enter("fg");
    CHECK_CONTAINS(TERMINAL_AWAIT("? help"), "step 10 of 20");
    TERMINAL_AWAIT("live:sgpr");
    CHECK_CONTAINS(pane_flags(), "alternate=1 mouse=1");
    TERMINAL_KEYS("]");
    TERMINAL_AWAIT("step 11 of 20");
}

TEST(terminal_is_restored_after_an_interrupt)
{
    start("regscope " EVICT, "? help");
    TERMINAL_KEYS("C-c");
    check_restored("130");
}

TEST(terminal_is_restored_after_a_fatal_signal)
{
    const char *pid = temp_path("pid");
    start(test_format("sh -c 'echo $$ >%s; exec regscope " EVICT "'", pid), "? help");
    CHECK_STATUS(SHELL("kill -TERM $(cat %s)", pid), 0);
    check_restored("143");
}

TEST(terminal_plays_by_itself_and_prints_the_shared_command)
{
    start("regscope " EVICT " --keys=':18<Enter> '", "step 20 of 20");
    TERMINAL_KEYS("y", "q");
    TERMINAL_AWAIT_GONE("step 20 of 20");
    TERMINAL_AWAIT("--keys=':step 20<Enter>");
}

TEST(terminal_without_unicode_or_colour_works)
{
    start("LC_ALL=C TERM=vt100 regscope " EVICT, "step 0 of 20");
    CHECK_CONTAINS(terminal_screen(), "+[2 Code]---");
    TERMINAL_KEYS("q");
    TERMINAL_AWAIT(TERMINAL_PROMPT);
    terminal_enter("TERM=xterm regscope " EVICT " --keys=e");
    TERMINAL_AWAIT("step 10 of 20");
    const char *coloured = TERMINAL_COMMAND("capture-pane", "-p", "-e");
    CHECK_CONTAINS(coloured, "\033[31m");
    CHECK_LACKS(coloured, "38;5;");
}

TEST(a_terminal_that_cannot_draw_gets_a_message)
{
    start("TERM=dumb regscope " EVICT, "cannot draw on a terminal of type 'dumb'");
    check_restored("2");
}

/* The file arrives only once the key is waiting. */
TEST(escape_cancels_the_allocation)
{
    const char *fifo = temp_path("fifo");
    CHECK_STATUS(RUN("mkfifo", fifo), 0);
    start(test_format("echo wait$((1 + 1)); regscope <%s", fifo), "wait2");
    TERMINAL_KEYS("Escape");
    TERMINAL_AWAIT("^[");
    CHECK_STATUS(SHELL("cat " EVICT " >%s", fifo), 0);
    CHECK_CONTAINS(TERMINAL_AWAIT("Cancelled"), "step 0 of 0");
    terminal_enter(":allocate");
    TERMINAL_AWAIT("step 0 of 20");
}
