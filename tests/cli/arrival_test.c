/* Compilers' output and hand-written code in forms that must not hide a fault, or invent one. */
#include "base/memory.h"
#include "tests/log/logs.h"
#include "tests/read/shipped.h"

#define BAD_LOG "xz -dc " MISCOMPILE_LOG
#define EXEC_ZERO "error bb.2 exec-zero"

#define NARROWING                                                                                  \
    "  v_mov_b32 v1, 0\n  v_cmp_gt_u32 vcc, 16, v0\n  s_and_saveexec_b64 s[4:5], vcc\n"
#define REGION "  s_cbranch_execz skip\n  v_add_u32 v1, 1, v0\nskip:\n"
#define COPY "  v_mov_b32 v2, v1\n"
#define JOIN "  s_or_b64 exec, exec, s[4:5]\n  global_store_dword v0, v2, s[0:1]\n  s_endpgm\n"
#define KERNEL NARROWING REGION COPY JOIN

#define DUMP_WITH(copy)                                                                            \
    "# *** IR Dump After Branch relaxation pass (branch-relaxation) ***:\n"                        \
    "# Machine code for function f: NoPHIs, TracksLiveness, NoVRegs\n\n"                           \
    "bb.0:\n  successors: %bb.1, %bb.2\n  liveins: $vgpr0, $vgpr1, $vgpr2, $vcc\n"                 \
    "  $sgpr4_sgpr5 = S_AND_SAVEEXEC_B64 $vcc, implicit-def $exec, implicit-def $scc, "            \
    "implicit $exec\n  S_CBRANCH_EXECZ %bb.2, implicit $exec\n\n"                                  \
    "bb.1:\n  successors: %bb.2\n  liveins: $vgpr0, $vgpr1, $vgpr2, $sgpr4_sgpr5\n  S_NOP 0\n\n"   \
    "bb.2:\n  liveins: $vgpr0, $vgpr1, $vgpr2, $sgpr4_sgpr5\n"                                     \
    "  " copy " = V_MOV_B32_e32 $vgpr1, implicit $exec\n"                                          \
    "  $exec = S_OR_B64 $exec, $sgpr4_sgpr5, implicit-def $scc\n  S_ENDPGM 0, implicit $vgpr2\n\n" \
    "# End machine code for function f.\n"

static Run check_output_of(const char *commands)
{
    return SHELL("(%s) | regscope check -", commands);
}

TEST(each_job_in_a_build_log_may_have_a_margin_of_its_own)
{
    static const char *const margins[][2] = {
        {"", "12:00:01 "}, {"12:00:01 ", ""}, {"[a] ", "job-b | "},
        {"1 ", "1 #2 "},   {"1 #2 ", "1 "},   {"# | ", "# | "},
    };
    for (size_t i = 0; i < COUNT_OF(margins); i++) {
        test_context("'%s', then '%s'", margins[i][0], margins[i][1]);
        Run run =
            check_output_of(test_format("sed 's/^/%s/' " PLAIN_LOG "; " BAD_LOG " | sed 's/^/%s/'",
                                        margins[i][0], margins[i][1]));
        CHECK_FINDINGS(run, EXEC_ZERO);
        CHECK_CONTAINS(run.out, "in 2 functions");
    }
}

TEST(a_dump_may_have_a_margin)
{
    const char *path = temp_file("dump.txt", DUMP_WITH("$vgpr2"));
    CHECK_FINDINGS(check_output_of(test_format("sed 's/^/2025-01-02T03:04:05Z /' %s", path)),
                   LOST_LANES);
    CHECK_FINDINGS(check_output_of(test_format("cat -n %s", path)), LOST_LANES);
}

TEST(code_outside_a_fence_is_not_taken_for_prose)
{
    CHECK_FINDINGS(check_output_of("echo '```'; cat " PLAIN_LOG "; echo '```'; " BAD_LOG),
                   EXEC_ZERO);
    CHECK_FINDINGS(check_text("```\nmake\n```\n" DUMP_WITH("$vgpr2")), LOST_LANES);
    require_tool("llvm-mc-22");
    CHECK_FINDINGS(check_text("/*\n```\ns_endpgm\n```\n*/\n" KERNEL), LOST_LANES);
}

TEST(a_log_with_a_part_of_another_function_gets_no_all_clear)
{
    Run run = check_output_of("cat " PLAIN_LOG "; " BAD_LOG " | head -n 30");
    CHECK_FINDINGS(run, "warning bb.0 incomplete");
}

TEST(a_late_dump_shows_a_misplaced_write)
{
    CHECK_FINDINGS(check_text(DUMP_WITH("$vgpr3")), "warning bb.2 misplaced");
}

TEST(a_dump_that_stops_inside_a_function_is_said_to_be_cut)
{
    Run run = check_text(before_last(DUMP_WITH("$vgpr2"), "bb.1:"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "the file is cut short");
}

TEST(occupancy_on_a_guessed_processor_is_no_fact)
{
    CHECK_CONTAINS(output_of(REGSCOPE("spills", PLAIN_LOG)), ", if the processor");
    CHECK_LACKS(output_of(REGSCOPE("spills", "--mcpu=gfx900", PLAIN_LOG)), "if the processor");
}

TEST(an_encoded_instruction_after_a_label_is_a_gap)
{
    CHECK_CONTAINS(check_text(NARROWING REGION "  .long 0x7e040301\n" JOIN).out, "[incomplete]");
}

TEST(a_region_may_begin_above_its_branch_outside_llvm)
{
    CHECK_FINDINGS(check_text(COPY NARROWING "  v_mov_b32 v2, 1\n" REGION JOIN),
                   "error bb.0 lost-lanes");
    CHECK_STATUS(check_text(COPY NARROWING "  v_mov_b32 v2, 1\n"
                                           "  global_load_dword v3, v0, s[0:1]\n" REGION JOIN),
                 0);
}

TEST(the_assemblers_other_spellings_are_read)
{
    require_tool("llvm-mc-22");
    static const char *const spellings[][2] = {
        {"v_mov_b32 v1", "V_MOV_B32 v1"},
        {"skip:", "skip :"},
        {"exec, s[4:5]", "exec, [s4,s5]"},
        {COPY, ".MACRO copy\n" COPY ".endm\ncopy\n"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        test_context("%s", spellings[i][1]);
        CHECK_FINDINGS(check_text(test_replace(KERNEL, spellings[i][0], spellings[i][1])),
                       LOST_LANES);
    }
    CHECK_STATUS(check_text(NARROWING REGION ".rep 0\n" COPY ".endr\n" JOIN), 0);
    CHECK_STATUS(check_text(test_replace(KERNEL, "skip:\n" COPY, "skip: .if 0\n" COPY ".endif\n")),
                 0);
}
