/* Inputs and options as they come from bug reports, and the slips that go with them. */
#include "tests/check/findings.h"

#define MISCOMPILED "samples/exec-zero-spill.mir"

#define FOUND_IN_EXCERPT "error bb.2 lost-lanes; warning bb.2 incomplete"
#define STORE "\tbuffer_store_dword v2, off, s[0:3], s32"
#define REST                                                                                       \
    "\n\ts_or_b64 exec, exec, s[6:7]\n"                                                            \
    "\tbuffer_load_dword v1, off, s[0:3], s32 ; 4-byte Folded Reload\n"

static Run check_text(const char *text)
{
    return REGSCOPE_WITH_INPUT(text, "check", "--mcpu=gfx900", "-");
}

TEST(check_asks_whether_input_and_output_are_swapped)
{
    const char *allocated = temp_path("allocated.mir");
    CHECK_STATUS(REGSCOPE("alloc", MISCOMPILED, "-o", allocated), 0);
    CHECK_STATUS(REGSCOPE("check", allocated, "--input", MISCOMPILED), 1);
    const char *inputs[] = {allocated, MISCOMPILED};
    for (int i = 0; i < 2; i++) {
        Run run = REGSCOPE("check", MISCOMPILED, "--input", inputs[i]);
        CHECK_STATUS(run, 2);
        CHECK_CONTAINS(run.err, "are the two files swapped?");
    }
}

TEST(a_spill_is_found_when_its_comment_is_replaced_or_dropped)
{
    CHECK_FINDINGS(check_text(".LBB0_2:\n" STORE " <--- BUG" REST), FOUND_IN_EXCERPT);
    CHECK_FINDINGS(check_text(".LBB0_2:\n" STORE REST), FOUND_IN_EXCERPT);
}

TEST(prose_and_quote_marks_round_a_paste_are_ignored)
{
    CHECK_FINDINGS(check_text("Here it is:\n```asm\n.LBB0_2:\n" STORE REST "```\nAny idea why?\n"),
                   FOUND_IN_EXCERPT);
    CHECK_FINDINGS(check_text(".LBB0_2:\n" STORE REST "```\nAny idea why?\n"), FOUND_IN_EXCERPT);
    Run quoted = SHELL("(echo 'My repro:'; echo '```'; cat %s; echo '```') | sed 's/^/> /' | "
                       "regscope trace --format=decisions -",
                       MISCOMPILED);
    CHECK_STRING(quoted.out, REGSCOPE("trace", "--format=decisions", MISCOMPILED).out);
    CHECK_CONTAINS(check_text("12:00:01 s_nop 0\n").err, "timestamps");
}

TEST(a_mir_block_alone_is_an_excerpt)
{
    CHECK_FINDINGS(check_text("bb.2:\n"
                              "  successors: %bb.3, %bb.7\n"
                              "  SI_SPILL_V32_SAVE $vgpr2, %stack.1, $sp_reg, 0, implicit $exec\n"
                              "  $exec = S_OR_B64 $exec, $sgpr6_sgpr7, implicit-def $scc\n"
                              "  S_CBRANCH_SCC1 %bb.7, implicit $scc\n"),
                   FOUND_IN_EXCERPT);
    CHECK_CONTAINS(check_text("bb.0:\n  S_BRANCH %bb.7\n").err, "there is no block bb.7");
}

TEST(a_pattern_that_matches_no_opcode_gets_a_warning)
{
    const char *rule = REGSCOPE("rules", "llvm22").out;
    const char *wrong = temp_file("wrong.yaml", test_format("%s  - opcode: S_CPM_*\n", rule));
    const char *right = temp_file("right.yaml", test_format("%s  - opcode: S_CMP_*\n", rule));
    CHECK_CONTAINS(REGSCOPE("prologue", "--prologue", wrong, MISCOMPILED).err, "matches no opcode");
    CHECK_STRING(REGSCOPE("prologue", "--prologue", right, MISCOMPILED).err, "");
}

TEST(a_feature_that_changes_nothing_gets_a_note)
{
    Run run = REGSCOPE("pressure", "--mattr=-xnack,+wavefrontsize33", MISCOMPILED);
    CHECK_CONTAINS(run.err, "'+wavefrontsize33'");
    CHECK_LACKS(run.err, "xnack");
}

TEST(batch_commands_take_a_dump_from_before_allocation)
{
    Run run = REGSCOPE_WITH_INPUT("# *** IR Dump After Machine Scheduler (machine-scheduler) ***:\n"
                                  "# Machine code for function f: NoPHIs, TracksLiveness\n"
                                  "bb.0:\n  %0:vgpr_32 = V_MOV_B32_e32 1, implicit $exec\n"
                                  "  S_ENDPGM 0, implicit %0\n"
                                  "# End machine code for function f.\n"
                                  "# *** IR Dump After Rewriter (virtregrewriter) ***:\n"
                                  "# Machine code for function f: NoPHIs, TracksLiveness\n"
                                  "bb.0:\n  $vgpr0 = V_MOV_B32_e32 1, implicit $exec\n"
                                  "  S_ENDPGM 0, implicit $vgpr0\n"
                                  "# End machine code for function f.\n",
                                  "trace", "--format=decisions", "-");
    CHECK_CONTAINS(run.out, "assign %0 $vgpr0");
    CHECK_CONTAINS(run.err, "as it is after machine-scheduler");
}

TEST(a_pasted_diff_says_what_it_left_out)
{
    Run run = REGSCOPE("diff", "--prologue=llvm22", "--prologue=llvm21", "--format=markdown",
                       "samples/evict.mir", temp_file("bad.mir", "bb.0:\n  %0:nothing = COPY\n"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.out, "because of errors: 1 file.");
}

TEST(alloc_escapes_every_control_character_of_a_name)
{
    Run run =
        REGSCOPE_WITH_INPUT("name: \"a\\x9bz\"\nbody: |\n  bb.0:\n    S_ENDPGM 0\n", "alloc", "-");
    CHECK_CONTAINS(run.out, "\"a\\x9Bz\"");
    CHECK_STATUS(REGSCOPE_WITH_INPUT(run.out, "check", "-"), 0);
}
