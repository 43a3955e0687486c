/* The comparison with LLVM must be able to fail. Scripts stand in for the oracle and the checker.
 */
#include "base/memory.h"
#include "tests/harness/test.h"

#include <sys/stat.h>

static const char *script(const char *name, const char *body)
{
    const char *path = temp_file(name, test_format("#!/bin/sh\n%s\n", body));
    CHECK_INT(chmod(path, 0700), 0);
    return path;
}

static Run parity(const char *check, const char *path)
{
    return RUN(require_tool("python3"), "-B", "tests/oracle/parity.py", check, path);
}

TEST(parity_fails_when_the_oracle_judges_too_few_files)
{
    for (int i = 0; i < 3; i++)
        temp_file(test_format("seed-1/%d.mir", i), "");
    setenv("REGSCOPE", script("ours", "echo decision"), true);
    setenv("LLVM_TRACE", script("sound", "echo decision"), true);
    CHECK_CONTAINS(output_of(parity("decisions", temp_path("seed-1"))), "3 of 3 files agree");

    setenv("LLVM_TRACE", script("broken", "case $* in *0.mir) echo decision;; *) exit 1;; esac"),
           true);
    Run run = parity("decisions", temp_path("seed-1"));
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "a result for only 1 of 3 files");
}

TEST(parity_reaches_every_file_in_turn)
{
    for (int i = 0; i < 4; i++)
        temp_file(test_format("seed-1/%d.mir", i), "");
    setenv("REGSCOPE", script("ours", "echo ours"), true);
    setenv("LLVM_TRACE", script("theirs", "echo theirs"), true);
    for (int turn = 0; turn < 3; turn++) {
        Run run = SHELL("%s -B tests/oracle/parity.py decisions --every=2 --turn=%d %s",
                        require_tool("python3"), turn, temp_path("seed-1"));
        CHECK_CONTAINS(run.out, test_format("/%d.mir: item 1", turn % 2));
        CHECK_CONTAINS(run.out, test_format("/%d.mir: item 1", turn % 2 + 2));
        CHECK_CONTAINS(run.out, "0 of 2 files agree");
    }
}

TEST(parity_excuses_a_whole_wave_clobber_only_for_its_known_cause)
{
    static const char sample[] = "samples/wwm-clobber.mir";
    /* Each edit of the true finding makes it one that llc's output does not bear out. */
    static const char *const edits[] = {
        "s/clobbered-lanes/wrong-value/",
        "s/keep in .vgpr1/keep in vgpr0/",
        "/GLOBAL_STORE/s/vgpr1/vgpr2/g",
    };
    require_tool("llc-22");
    setenv("REGSCOPE", "regscope", true);
    CHECK_CONTAINS(output_of(parity("check", sample)), "pre-allocated to one VGPR");
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        test_context("%s", edits[i]);
        setenv("REGSCOPE", script("ours", test_format("regscope \"$@\" | sed '%s'", edits[i])),
               true);
        Run run = parity("check", sample);
        CHECK_STATUS(run, 1);
        CHECK_CONTAINS(run.out, "0 of 1 files agree");
    }
}
