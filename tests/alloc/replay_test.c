/* The allocator against LLVM 22, without LLVM: beside each input in replays/ is what llvm-trace
 * printed for it. `make replays` writes those files again. The tangles come from tangles.py, and
 * were picked to reach the most branches of the allocator in the fewest lines. */
#include "tests/harness/test.h"

TEST(allocator_makes_llvms_decisions)
{
    Paths inputs = files_matching("tests/alloc/replays/*.mir");
    FOR_EACH (input, inputs) {
        test_context("%s", *input);
        Run run = REGSCOPE("trace", "--format=decisions", *input);
        CHECK_STATUS(run, 0);
        int stem = (int)(strlen(*input) - strlen(".mir"));
        CHECK_STRING(run.out, read_file(test_format("%.*s.decisions", stem, *input)));
    }
}

TEST(replays_cover_every_kind_of_decision)
{
    static const char *const kinds[] = {"unassign ",     " region ", " block ", " local ",
                                        " instruction ", "spill ",   "fail\n"};
    Run run = SHELL("cat tests/alloc/replays/*.decisions");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        CHECK_CONTAINS(run.out, kinds[i]);
}

TEST(allocator_ends_on_odd_functions_under_any_budget)
{
    enum {
        FUNCTIONS = 4
    };
    for (unsigned budget = 0; budget <= 3; budget++) {
        test_context("a budget of %u", budget);
        Run run = REGSCOPE("trace", "--format=decisions", "--mcpu=gfx900",
                           test_format("--vgprs=%u", budget), test_format("--sgprs=%u", budget),
                           "tests/alloc/data/odd.mir");
        CHECK_STATUS(run, 0);
        CHECK_INT(count_occurrences(run.out, "round vgpr\n"), FUNCTIONS);
        if (budget == 0)
            CHECK_INT(count_occurrences(run.out, "fail\n"), FUNCTIONS);
    }
}

TEST(allocator_leaves_no_virtual_register_in_odd_functions)
{
    Run run = REGSCOPE("alloc", "--mcpu=gfx900", "--vgprs=2", "tests/alloc/data/odd.mir");
    CHECK_CONTAINS(run.out, "SI_SPILL_V32_SAVE");
    for (unsigned number = 0; number < 10; number++)
        CHECK_LACKS(run.out, test_format(" %%%u", number));
}

TEST(a_reserved_register_that_a_failure_writes_is_no_longer_constant)
{
    Run run =
        REGSCOPE("trace", "--format=decisions", "tests/alloc/data/failure-writes-reserved.mir");
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "spill %0 %4\nfail\nspill %2 %6 %7\n");
}

TEST_WITHIN(allocator_ends_when_lanes_are_live_outside_the_main_range, 30)
{
    const char *code = output_of(REGSCOPE("alloc", "tests/alloc/data/stray-lanes.mir"));
    CHECK_CONTAINS(code, "= V_NOT_B32_e32 ");
    CHECK_LACKS(code, " %3");
}

TEST_WITHIN(allocator_ends_when_siblings_copy_each_other_in_a_cycle, 30)
{
    const char *code = output_of(REGSCOPE("alloc", "tests/alloc/data/copy-cycle.mir"));
    CHECK_CONTAINS(code, "SI_SPILL_V32_SAVE");
    CHECK_LACKS(code, " %12");
}
