/* What becomes of a compiler that misbehaves or is stopped. A shell script stands in for it. */
#include "tests/harness/terminal.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const char kernel[] = "define amdgpu_kernel void @k() {\n  ret void\n}\n";

static const char *fake_llc(const char *script)
{
    const char *path = temp_file(
        "fake llc;", test_format("#!/bin/sh\n[ \"$1\" = --version ] && echo 'LLVM version 22.0.1' "
                                 "&& exit\n%s\n",
                                 script));
    CHECK(chmod(path, 0755) == 0);
    return path;
}

static const char *refusal(const char *script, const char *ir)
{
    Run run = REGSCOPE_WITH_INPUT(ir, "check", "--mcpu=gfx900", "--llc", fake_llc(script), "-");
    CHECK_STATUS(run, 2);
    CHECK_STRING(run.out, "");
    return run.err;
}

TEST(trouble_with_a_compiler_is_named)
{
    CHECK_CONTAINS(refusal("echo 'Assertion x failed' >&2; kill -ABRT $$", kernel),
                   "crashed (Aborted): Assertion x failed");
    const char *failure = refusal("echo 'llc: error: <stdin>:2:3: error: no' >&2; exit 1", kernel);
    CHECK_CONTAINS(failure, "<stdin>:2:3: error:");
    CHECK_CONTAINS(failure, "failed with status 1: no\n  ret void\n  ^\n");
    CHECK_CONTAINS(refusal("printf 'a\\033[2J\\nerror: b\\n' >&2; exit 3", kernel),
                   "failed with status 3: error: b\n  a?[2J\n  error: b\n");
    Run run = SHELL("echo 'define void @f()' | PATH=/nowhere %s check -", require_tool("regscope"));
    CHECK_CONTAINS(run.err, "name one with --llc=PATH");
    run = REGSCOPE("check", "--llc=./no-such-llc", "samples/evict.mir");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "cannot run './no-such-llc'");
}

TEST(the_optimisation_level_reaches_llc)
{
    static const char echo[] = "echo \"error: $*\" >&2; exit 1";
    CHECK_CONTAINS(refusal(echo, test_format("; RUN: llc -O1\n%s", kernel)), " -O=1 ");
    Run run = REGSCOPE_WITH_INPUT(kernel, "check", "-O0", "--llc", fake_llc(echo), "-");
    CHECK_CONTAINS(run.err, " -O=0 ");
    CHECK_CONTAINS(REGSCOPE("check", "-O7", "samples/evict.mir").err,
                   "-O takes a number from 0 to 3");
}

/* It leaves a file in its temporary folder and a child behind, whose number it notes. */
static const char *lingering_llc(void)
{
    CHECK(mkdir(temp_path("tmp"), 0700) == 0);
    setenv("TMPDIR", temp_path("tmp"), 1);
    temp_file("k.ll", kernel);
    return fake_llc(test_format("touch \"$TMPDIR/litter\"; sleep 300 & echo $! >>'%s'; wait",
                                temp_path("children")));
}

static bool is_running(long pid)
{
    const char *state = SHELL("cut -d' ' -f3 /proc/%ld/stat", pid).out;
    return *state && *state != 'Z';
}

static void check_nothing_is_left(void)
{
    CHECK_INT(rmdir(temp_path("tmp")), 0);
    char *rest = (char *)read_file(temp_path("children"));
    CHECK(*rest);
    for (long pid; (pid = strtol(rest, &rest, 10));) {
        for (int tries = 0; tries < 100 && is_running(pid); tries++)
            usleep(20000);
        CHECK(!is_running(pid));
    }
}

TEST(a_timeout_ends_the_compiler_and_its_children)
{
    const char *llc = lingering_llc();
    setenv("REGSCOPE_LLC_TIMEOUT", "1", 1);
    Run run = REGSCOPE("check", "--llc", llc, temp_path("k.ll"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "did not finish in 1 s");
    check_nothing_is_left();
}

TEST(a_signal_ends_the_compiler_and_its_children)
{
    const char *llc = lingering_llc();
    const char *ir = temp_path("k.ll");
    Run run = SHELL("regscope check --llc='%s' %s %s & until [ -s %s ]; do sleep 0.05; done; "
                    "kill -TERM $!; wait $!",
                    llc, ir, ir, temp_path("children"));
    CHECK_STATUS(run, 128 + SIGTERM);
    check_nothing_is_left();
}

TEST(q_ends_the_compiler_and_its_children)
{
    const char *llc = lingering_llc();
    terminal_open(120, 24);
    terminal_enter(test_format("TMPDIR=%s regscope --llc='%s' %s; echo status $?", temp_path("tmp"),
                               llc, temp_path("k.ll")));
    TERMINAL_AWAIT("q stops it");
    CHECK_STATUS(SHELL("until [ -s %s ]; do sleep 0.05; done", temp_path("children")), 0);
    TERMINAL_KEYS("q");
    TERMINAL_AWAIT("status 0");
    check_nothing_is_left();
}

/* The real llc, which dies as soon as it has printed its first dump. */
TEST(after_a_crash_the_replay_is_not_passed_off_as_the_compilers)
{
    const char *llc = fake_llc(test_format("case \"$*\" in *-stop-before*) exec %s \"$@\";; esac\n"
                                           "llc-22 \"$@\" 2>&1 >/dev/null | sed '/^# End/q' >&2; "
                                           "echo 'Assertion y' >&2; kill -SEGV $$",
                                           require_tool("llc-22")));
    const char *ir = temp_file("k.ll", kernel);
    Run run = REGSCOPE("check", "--llc", llc, ir);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "crashed (Segmentation fault): Assertion y");
    CHECK_CONTAINS(run.out, "only the replay could be checked");
    CHECK_LACKS(run.out, "no findings");
    const char *json = output_of(REGSCOPE("trace", "--format=json", "--llc", llc, ir));
    CHECK_CONTAINS(json, "\"origin\": \"replay\"");
    CHECK_CONTAINS(json, "\"exact\": false");
    const char *screen = output_of(REGSCOPE("screenshot", "--llc", llc, ir, "--keys=0"));
    CHECK_CONTAINS(screen, "replay, not fake llc");
    CHECK_LACKS(screen, "found nothing wrong");
    CHECK_STATUS(REGSCOPE("code", "--llc", llc, ir), 2);
}
