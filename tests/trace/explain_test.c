/* The explanations. Weights and the decisions themselves were confirmed with the oracle. */
#include "tests/harness/test.h"
#include "trace/explain/telling.h"

#include <math.h>

/* From the first step whose title contains `title` up to the next step. */
static const char *step_of(const char *trace, const char *title)
{
    const char *start = strstr(trace, test_format("  %s\n", title));
    if (!start)
        FAIL("no step is called '%s'", title);
    const char *end = strchr(start, '\n');
    while (strncmp(end, "\n        ", strlen("\n        ")) == 0)
        end = strchr(end + 1, '\n');
    return arena_string(test_arena(), start, (size_t)(end - start));
}

TEST(figures_have_three_digits_and_no_exponent)
{
    CHECK_STRING(figure(0).text, "0");
    CHECK_STRING(figure(2).text, "2");
    CHECK_STRING(figure(2.5).text, "2.5");
    CHECK_STRING(figure(10).text, "10");
    CHECK_STRING(figure(99.96).text, "100");
    CHECK_STRING(figure(32000).text, "32000");
    CHECK_STRING(figure(0.000012345).text, "0.0000123");
    CHECK_STRING(weight_words(INFINITY).text, "unspillable");
}

TEST(a_long_list_is_cut_short)
{
    static const char *const expected[] = {"", "<0>", "<0 and 1>", "<0, 1 and 1 more>"};
    for (unsigned count = 0; count < 4; count++) {
        Text text = {0};
        Items list = {.limit = 2};
        for (unsigned i = 0; i < count; i++)
            items_add(&list, "%u", i);
        items_write(&list, &text, "<", ">");
        CHECK_STRING(text_string(&text), expected[count]);
        text_free(&text);
    }
}

TEST(decisions_are_those_of_llvm)
{
    CHECK_STRING(output_of(REGSCOPE("trace", "--format=decisions", "samples/loop-split.mir")),
                 "function loop_split\nround sgpr\nassign %1 $sgpr4_sgpr5\nassign %4 $sgpr6\n"
                 "round wwm\nround vgpr\nassign %0 $vgpr0\nassign %2 $vgpr1\nassign %3 $vgpr2\n"
                 "unassign %0\nunassign %2\nassign %5 $vgpr0_vgpr1_vgpr2\nassign %0 $vgpr3\n"
                 "split %2 region %6 %7\nassign %7 $vgpr0\nspill %6 %8\nassign %8 $vgpr0\n");
}

TEST(only_the_first_failure_is_a_decision)
{
    const char *file = "samples/lessons/3-spilling.mir";
    CHECK(count_occurrences(output_of(REGSCOPE("trace", "--vgprs=1", file)),
                            "out of registers for") > 1);
    CHECK_INT(
        count_occurrences(output_of(REGSCOPE("trace", "--vgprs=1", "--format=decisions", file)),
                          "\nfail\n"),
        1);
}

TEST(an_eviction_gives_weights_cascades_and_blockers)
{
    const char *trace = output_of(REGSCOPE("trace", "samples/divergent-spill.mir"));
    const char *step = step_of(trace, "%8 evicts %0, %2 and %3 from v[0:3]");
    CHECK_CONTAINS(step, "%8 (weight 0.0111) clears v[0:3]. It outweighs %0 (weight 0.00781)");
    CHECK_CONTAINS(step, "with the evictor's cascade, 1.");
    CHECK_CONTAINS(step, "In the way: v[0:3] (%0), v[1:4] (%2) and v[2:5] (%3).");
    CHECK_CONTAINS(step, "at stage assign, with priority 0x93000034: unhinted when queued, local, "
                         "class priority 19");
    CHECK_CONTAINS(step_of(trace, "requeue %3"),
                   "In 6 registers the occupant's cascade is not lower");
    CHECK_CONTAINS(step_of(trace, "requeue %13"), "is not free: v1 (held by %8)");
}

TEST(a_split_gives_its_cost_and_where_its_copies_went)
{
    const char *step =
        step_of(output_of(REGSCOPE("trace", "samples/loop-split.mir")), "region split of %2");
    CHECK_CONTAINS(step, "v0 could hold it over a region");
    CHECK_CONTAINS(step, "edges cost 2.");
    CHECK_CONTAINS(step, "It did not have to beat 10 for spill code");
    CHECK_CONTAINS(step, "%7 (bb.0 to bb.2;");
    CHECK_CONTAINS(step, "as the piece ends on entry: %6 = COPY %7 in bb.2.");
}

TEST(a_spill_says_why_it_is_not_a_remat)
{
    const char *trace = output_of(REGSCOPE("trace", "samples/lessons/3-spilling.mir"));
    CHECK_CONTAINS(step_of(trace, "spill %loaded"), "with 1 store and 1 reload, at a cost of 2");
    CHECK_CONTAINS(step_of(trace, "spill %loaded"),
                   "its def is not an instruction that can be repeated");
    CHECK_CONTAINS(step_of(trace, "spill %constant by remat"),
                   "V_MOV_B32_e32 1234 (a remat) in bb.0");
}

TEST(code_above_an_exec_restore_names_what_ended_the_prologue)
{
    const char *file = "samples/lessons/7-exec-masks.mir";
    CHECK_CONTAINS(
        step_of(output_of(REGSCOPE("trace", file)), "region split of %value"),
        "In bb.2 this goes above the exec restore, S_OR_B64, so it misses the lanes that "
        "rejoin there. Under rule llvm22 the prologue is ended by S_MOV_B32.");
    CHECK_LACKS(output_of(REGSCOPE("trace", "--prologue=pr175080", file)),
                "above the exec restore");
}

TEST(a_failure_gives_the_demand_the_budget_and_the_reservations)
{
    const char *trace =
        output_of(REGSCOPE("trace", "--vgprs=2", "samples/lessons/6-sgpr-spills.mir"));
    CHECK_CONTAINS(trace, "out of registers for");
    CHECK_CONTAINS(trace, "needs 2 registers at once");
    CHECK_CONTAINS(trace,
                   "The budget is 2 VGPRs (--vgprs). Reserved: v1, the lanes of spilled SGPRs");
    CHECK_CONTAINS(trace, "Already placed at that instruction:");
}

TEST(a_story_follows_every_piece_to_its_end)
{
    const char *story = output_of(REGSCOPE("why", "samples/loop-split.mir", "%2"));
    CHECK_CONTAINS(story, "%2 (vgpr_32) comes from the input and lives in bb.0 to bb.3.");
    CHECK_CONTAINS(story, "%5 evicts %0 and %2 from v[0:2]");
    CHECK_CONTAINS(story, "region split of %2, making %6 and %7");
    CHECK_CONTAINS(story,
                   "%6  spilled to %stack.0\n      %7  v0 in bb.0 to bb.2\n      %8  v0 in bb.3\n");
    CHECK_LACKS(story, "assign %3");
    CHECK_CONTAINS(output_of(REGSCOPE("why", "samples/loop-split.mir", "%8")), "descends from %2");
}

/* The spill gives %41 a product, and leaves nothing of %51. */
TEST(a_story_has_the_spill_of_a_sibling_that_took_the_register_along)
{
    const char *path = "tests/alloc/replays/tangle-204.mir";
    CHECK_CONTAINS(output_of(REGSCOPE("why", path, "%41")),
                   "spill %40\n        It is spilled along");
    CHECK_CONTAINS(output_of(REGSCOPE("why", path, "%51")), "It is spilled along");
}

/* At the step, the instruction below the store is a split copy that the same cause put there. */
TEST(a_misplaced_store_blames_what_first_ended_the_prologue)
{
    CHECK_CONTAINS(output_of(REGSCOPE("trace", "tests/compare/data/join-remat.mir")),
                   "the prologue is ended by S_MOV_B32, which step 22 inserted.");
}
