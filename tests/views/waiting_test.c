/* Long work in the explorer, and its search for the first error. */
#include "tests/harness/terminal.h"
#include "tests/views/screen.h"
#include "views/model/replay.h"

/* So many clean functions, and then one with an error. */
static const char *file_with_late_error(unsigned clean)
{
    Text text = {0};
    for (unsigned i = 0; i < clean; i++)
        text_format(&text, "---\nname: f%u\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n", i);
    text_add(&text,
             "---\nname: wrong\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
             "    %0:vreg_128 = IMPLICIT_DEF\n    S_NOP 0, implicit %0\n    S_ENDPGM 0\n...\n");
    const char *path = temp_file("many.mir", text_string(&text));
    text_free(&text);
    return path;
}

TEST(explorer_opens_on_an_error_in_a_later_function)
{
    const char *file = file_with_late_error(3);
    const char *shown = output_of(REGSCOPE("screenshot", file, "--mcpu=gfx900", "--vgprs=2"));
    CHECK_CONTAINS(row_with(shown, "@wrong 4/4"), "1 error");
    CHECK_CONTAINS(output_of(REGSCOPE("screenshot", file, "--mcpu=gfx900")), "@f0 1/4");
    CHECK_CONTAINS(
        output_of(REGSCOPE("screenshot", file, "--mcpu=gfx900", "--vgprs=2", "--function=f1")),
        "@f1 2/4");
}

TEST(terminal_reaches_an_error_behind_many_functions)
{
    terminal_open(80, 24);
    terminal_enter(test_format("regscope %s --mcpu=gfx900 --vgprs=2", file_with_late_error(3000)));
    TERMINAL_AWAIT("@wrong 3001/3001");
}

/* Reading a rule from a pipe with no writer stands for any work that never asks to go on. */
TEST(q_quits_work_that_cannot_be_cancelled)
{
    const char *fifo = temp_path("fifo");
    CHECK_STATUS(RUN("mkfifo", fifo), 0);
    terminal_open(80, 24);
    terminal_enter("regscope " EVICT "; echo ended with $?");
    TERMINAL_AWAIT("step 0 of");
    terminal_enter(test_format(":rule %s", fifo));
    TERMINAL_AWAIT("Reading the rule. Esc cancels, q quits.");
    terminal_enter("/sq");
    TERMINAL_KEYS("Escape");
    TERMINAL_AWAIT("Cancelling");
    TERMINAL_KEYS("q");
    TERMINAL_AWAIT("ended with 0");
}

static bool cancel_in_the_lanes(void *context, const char *status)
{
    (void)context;
    return !strstr(status, "Checking the lanes");
}

TEST(a_cancelled_check_gives_no_verdict)
{
    Diag diag = {0};
    Build *build = build_open_chosen(ways_find(DIVERGENT, &(CompileOptions){0}, &diag), 0, &diag);
    Setup setup = setup_for_build((Setup){0}, build);
    Replay *replay = replay_load(&setup, &diag);
    replay_run(replay, &(Progress){cancel_in_the_lanes, NULL}, &diag);
    CHECK(trace_last_step(replay->trace) > 0);
    CHECK(replay->allocation->cancelled && !replay->allocation->findings);
    replay_free(replay);
    build_free(build);
    diag_free(&diag);
}

TEST(a_direct_colour_terminal_gets_red_green_and_blue)
{
    require_tool("infocmp");
    if (RUN("infocmp", "xterm-direct").status)
        test_skip("there is no terminfo entry for xterm-direct");
    terminal_open(80, 24);
    terminal_enter("TERM=xterm-direct regscope " EVICT);
    TERMINAL_AWAIT("step 0 of");
    /* The dark theme's page is colour 234. */
    CHECK_CONTAINS(TERMINAL_COMMAND("capture-pane", "-p", "-e"), "48;2;28;28;28");
}

TEST(a_relative_config_folder_is_ignored)
{
    temp_file("config/regscope/themes/default.yaml", "not a theme");
    const char *command = test_format("regscope screenshot - <\"$OLDPWD\"/%s", EVICT);
    CHECK_STATUS(SHELL("cd %s && XDG_CONFIG_HOME=config %s", temp_path("."), command), 0);
    CHECK_STATUS(SHELL("cd %s && XDG_CONFIG_HOME=$PWD/config %s", temp_path("."), command), 2);
}
