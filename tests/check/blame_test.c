/* Which instruction an error names, and the look-alikes that must get none. */
#include "tests/check/findings.h"

#define DATA "tests/check/data/blame/"

static Run compare(const char *after, const char *before)
{
    return REGSCOPE("check", test_format(DATA "%s.mir", after), "--input",
                    test_format(DATA "%s.mir", before));
}

TEST(a_partly_defined_tuple_is_blamed_where_it_is_stored)
{
    Run run = compare("partial_tuple.wrong", "partial_tuple");
    CHECK_FINDINGS(run, "error bb.1 wrong-value");
    CHECK_CONTAINS(run.out, "wrong.mir:25: error: bb.1 of @k: the store overwrites");
    CHECK_FINDINGS(compare("partial_tuple.right", "partial_tuple"), "");
}

TEST(a_waterfalls_header_is_blamed_once_for_all_that_comes_of_it)
{
    const char *path = DATA "waterfalls.ll";
    Run run = REGSCOPE("check", "--llc", require_tool("llc-22"), path);
    CHECK_FINDINGS(run, "error bb.18 clobbered-lanes; error bb.24 clobbered-lanes; "
                        "error bb.36 clobbered-lanes");
    CHECK_INT(count_occurrences(run.out, "pending lanes of the waterfall"), 3);
}

TEST(an_early_clobber_may_overlap_only_an_undefined_half)
{
    CHECK_FINDINGS(REGSCOPE("check", DATA "mad_half.mir"), "");
    CHECK_FINDINGS(compare("mad_half.llc22", "mad_half"), "");
    CHECK_FINDINGS(compare("mad_full.wrong", "mad_full"), "error bb.0 wrong-value");
}

TEST(a_read_of_the_wrong_half_is_an_error)
{
    CHECK_CONTAINS(findings_in(compare("halves.wrong", "halves")), "error bb.1 wrong-value");
    CHECK_FINDINGS(compare("halves.right", "halves"), "");
}

static void check_refused(const char *before, const char *after, const char *reason)
{
    Run run = REGSCOPE("check", temp_file("after.mir", after), "--input",
                       temp_file("before.mir", before));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.out, reason);
    CHECK_LACKS(run.out, "error:");
    CHECK_LACKS(run.out, "against --input");
}

TEST(an_input_from_another_compile_is_refused_with_the_reason)
{
    const char *before = read_file(DATA "partial_tuple.mir");
    const char *after = read_file(DATA "partial_tuple.right.mir");
    check_refused(test_replace(before, "$sgpr4_sgpr5", "$sgpr14_sgpr15"), after,
                  "from different compiles");
    check_refused(test_replace(before, "%1, 64", "%1, 32"), after,
                  "the input's S_CMP_LT_U32 has other constants");

    const char *moves = "  bb.0:\n    $sgpr6 = S_MOV_B32 %d\n    $sgpr7 = S_MOV_B32 %d\n"
                        "    S_ENDPGM 0, implicit $sgpr6, implicit $sgpr7\n";
    const char *one = read_file(kernel_file("one.mir", test_replace(moves, "%d", "1")));
    const char *other = test_replace(test_replace(one, "6 = S_MOV_B32 1", "6 = S_MOV_B32 2"),
                                     "7 = S_MOV_B32 1", "7 = S_MOV_B32 3");
    check_refused(one, other, "the input computes neither");

    const char *start = "--- |\n  target datalayout = \"e-p:64:64%s\"\n";
    check_refused(test_replace(before, "--- |\n", test_replace(start, "%s", "")),
                  test_replace(read_file(DATA "partial_tuple.wrong.mir"), "--- |\n",
                               test_replace(start, "%s", "-G1")),
                  "different releases");
}
