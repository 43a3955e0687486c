/* Everything that runs on several threads. `make races` runs these under ThreadSanitizer. */
#include "base/parallel.h"
#include "tests/harness/test.h"

#include <sys/wait.h>
#include <unistd.h>

/* Each of these runs starts with the target's tables still packed, so threads race to unpack them.
 */
static void check_agrees_with_one_thread(const char *arguments, int status)
{
    test_context("%s", arguments);
    Run many = SHELL("regscope %s --jobs=4", arguments);
    CHECK_STATUS(many, status);
    Run one = SHELL("regscope %s --jobs=1", arguments);
    CHECK_STRING(many.out, one.out);
    CHECK_STRING(many.err, one.err);
}

TEST(threads_replay_and_check_many_files)
{
    check_agrees_with_one_thread("check samples/*.mir tests/passes/data", 1);
    check_agrees_with_one_thread("check --format=json tests/check/data/cases/[a-f]*.mir", 1);
}

TEST(threads_read_assembly_and_dumps)
{
    check_agrees_with_one_thread("check tests/check/data/cases/*.s", 1);
    check_agrees_with_one_thread("check --mcpu=gfx900 tests/*/data/*.dump", 0);
}

TEST(threads_share_the_module_of_one_file)
{
    check_agrees_with_one_thread("check --mcpu=gfx900 --vgprs=0 tests/alloc/data/odd.mir", 1);
}

TEST(threads_run_llc)
{
    check_agrees_with_one_thread(
        test_format("check --mcpu=gfx900 --llc=%s samples/*.ll tests/check/data/cases/b_*.ll",
                    require_tool("llc-22")),
        1);
}

TEST(threads_sweep_and_compare)
{
    check_agrees_with_one_thread("check --sweep samples/roomy.mir", 1);
    check_agrees_with_one_thread(
        "diff --sweep --details --prologue=llvm22 --prologue=llvm19 tests/compare/data", 1);
}

TEST(threads_report_bad_files)
{
    for (int i = 0; i < 8; i++)
        temp_file(test_format("bad/%d.mir", i), "bb.0:\n  %größe = \xE9\n");
    check_agrees_with_one_thread(test_format("check %s", temp_path("bad")), 2);
}

#ifdef __SANITIZE_THREAD__
/* The pause keeps the first thread from taking both tasks. */
static void add_without_a_lock(void *context, uint32_t index)
{
    usleep(100000 * (index + 1));
    *(uint32_t *)context += index;
}

TEST(threads_that_race_are_caught)
{
    pid_t child = fork();
    if (child == 0) {
        uint32_t sum = 0;
        parallel_for(2, 2, add_without_a_lock, &sum);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    CHECK_INT(waitpid(child, &status, 0), child);
    CHECK_INT(WEXITSTATUS(status), 99);
}
#endif
