/* Logs as users bring them, through the commands and the explorer. */
#include "tests/log/logs.h"

#include <sys/stat.h>

TEST(check_leads_from_a_logged_miscompile_to_its_step)
{
    Run run = REGSCOPE("check", MISCOMPILE_LOG);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "bb.2 of @a_waterfall_spill: the store above the exec restore");
    CHECK_CONTAINS(run.out, "Step 36 (spill %21) starts at line ");
    CHECK_CONTAINS(run.out, "against the logged input");
    CHECK_CONTAINS(output_of(REGSCOPE("check", PLAIN_LOG)), "no findings");
}

TEST(check_compares_the_logged_code_with_the_logged_input)
{
    const char *log = test_replace(read_log(PLAIN_LOG), "killed renamable $vgpr1, killed",
                                   "killed renamable $vgpr2, killed");
    Run run = REGSCOPE_WITH_INPUT(log, "check", "-");
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "$vgpr2 does not hold the value of %2");
}

TEST(the_interference_assertion_is_traced_to_its_block_and_its_cause)
{
    Run run = REGSCOPE("check", CRASH_LOG);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "bb.2 of @c_split_after_prologue: the split of %2 breaks");
    CHECK_CONTAINS(run.out, "prologue: S_OR_B64 at 432B and SI_SPILL_V128_RESTORE at 448B.");
    CHECK_CONTAINS(run.out, "The interference is %17, which is in v6 at 448B");
    run = REGSCOPE("check", LOGS "c_reload_only_block.llc19.log.xz");
    CHECK_CONTAINS(run.out, "bb.2 of @c_reload_only_block: the split of %0 breaks");
    CHECK_CONTAINS(run.out, "SI_SPILL_V32_RESTORE at 112B, where the code itself needs v0");
}

TEST(a_crashed_log_opens_at_its_last_step)
{
    const char *screen = output_of(REGSCOPE("screenshot", "--size=140x44", CRASH_LOG));
    CHECK_CONTAINS(screen, "step 54 of 54");
    CHECK_CONTAINS(screen, "llc: llvm/lib/CodeGen/SplitKit.cpp");

    const char *log = test_format("%sUNREACHABLE executed at x.cpp:1!\n",
                                  before_last(read_log(PLAIN_LOG), "\treload:"));
    CHECK_CONTAINS(output_of(REGSCOPE_WITH_INPUT(log, "screenshot", "--size=140x44", "-")),
                   "Step 16: spill %6");
    Run run = REGSCOPE_WITH_INPUT(log, "check", "-");
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "crashed during register allocation [crash]");
    CHECK_CONTAINS(run.out, "UNREACHABLE executed at x.cpp:1!");
}

TEST(a_log_that_runs_out_of_registers_says_for_which)
{
    Run run = REGSCOPE("check", LOGS "e_wwm_reserved.llc21.log.xz");
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "ran out of registers for %30");
}

TEST(one_key_shows_the_lines_behind_a_step)
{
    const char *screen = output_of(REGSCOPE("screenshot", "--size=160x50", "--keys=eY", PLAIN_LOG));
    CHECK_CONTAINS(screen, "%7 evicts %6 from v[2:3]");
    CHECK_CONTAINS(screen, "evicting $vgpr2_vgpr3 interference: Cascade 1");
    CHECK_LACKS(screen, "Inline spilling");
    CHECK_CONTAINS(output_of(REGSCOPE("screenshot", "--keys=Y", "samples/evict.mir")),
                   "not from a -debug-only=regalloc log");
}

TEST(a_logged_step_gives_the_logs_figures_and_calls_the_others_unknown)
{
    const char *trace = output_of(REGSCOPE("trace", PLAIN_LOG));
    CHECK_CONTAINS(trace, "%7 (weight 0.00231) clears v[2:3]. That displaces %6 (weight 0.00216).");
    CHECK_CONTAINS(trace, "the class vreg_128 and the interval [160r,224r:0)");
    CHECK_CONTAINS(trace, "Its stage and priority are unknown.");
    CHECK_LACKS(trace, "In the way");
    const char *json = output_of(REGSCOPE("trace", "--format=json", PLAIN_LOG));
    CHECK_CONTAINS(json, "\"origin\": \"log\"");
    CHECK_CONTAINS(json, "\"exact\": true");
    CHECK_INT(count_occurrences(json, "\"priority\": null"),
              count_occurrences(json, "\"priority\":"));
    CHECK_CONTAINS(output_of(REGSCOPE("why", PLAIN_LOG, "%6")), "spilled to %stack.0");
    CHECK_CONTAINS(output_of(REGSCOPE("pressure", PLAIN_LOG)), "@f_spill_inside_region");
    CHECK_LACKS(output_of(REGSCOPE("code", "--step=15", PLAIN_LOG)), "SI_SPILL");
    CHECK_CONTAINS(output_of(REGSCOPE("code", "--step=16", PLAIN_LOG)),
                   "%10:vreg_128 = SI_SPILL_V128_RESTORE %stack.0");
}

TEST(the_fast_allocator_is_stepped)
{
    const char *trace = output_of(REGSCOPE("trace", FAST_LOG));
    CHECK_CONTAINS(trace, "%22 takes s4 at V_CMP_LT_U32_e64 in bb.0");
    CHECK_CONTAINS(trace, "%2 is stored from s[4:5] to %stack.0");
    CHECK_CONTAINS(trace, "come into bb.2 from other blocks are reloaded at its top: %2 in s[4:5]");
    CHECK_LACKS(output_of(REGSCOPE("code", "--step=4", FAST_LOG)), "SI_SPILL_S64_SAVE");
    CHECK_CONTAINS(output_of(REGSCOPE("code", "--step=5", FAST_LOG)), "SI_SPILL_S64_SAVE");
}

TEST(a_what_if_on_a_log_says_that_it_is_not_the_logged_compile)
{
    const char *trace = output_of(REGSCOPE("trace", "--vgprs=12", PLAIN_LOG));
    CHECK_CONTAINS(trace, "a what-if in regscope's replay");
    CHECK_CONTAINS(trace, "is not the logged compile");
    CHECK_LACKS(trace, "spill %6");
}

static void check_same_steps(const char *filter)
{
    test_context("%s", filter);
    Run run = SHELL("(%s) <%s | regscope trace -", filter, PLAIN_LOG);
    CHECK_STRING(output_of(run), output_of(REGSCOPE("trace", PLAIN_LOG)));
    CHECK_LACKS(run.err, "not understood");
}

TEST(a_log_reads_the_same_however_it_arrives)
{
    check_same_steps("awk '{ printf \"2025-03-04T10:11:%02d.%07dZ %s\\n\", NR % 60, NR, $0 }'");
    check_same_steps("awk '{ printf \"[%5d.%03d] %s\\n\", NR * 7, NR, $0 }'");
    check_same_steps("awk '{ printf \"#12 %d.%d %s\\r\\n\", NR / 9, NR, $0 }'");
    check_same_steps("sed 's/^/build-1  | /'");
    check_same_steps("expand");
    check_same_steps("sed 's/$/  /'");
    check_same_steps("echo '[3/9] Building a.o'; cat; echo 'ninja: no work to do.'");
    check_same_steps("cat; cat samples/evict.mir");
    check_same_steps("sed '/^Enqueuing %6/a # *** IR Dump After X (x) ***:\\n"
                     "# Machine code for function f_spill_inside_region:\\n0B bb.0:\\n"
                     "# End machine code'");
    check_same_steps("gzip");
    check_same_steps("tar -cf - " PLAIN_LOG " | gzip");
}

TEST(a_compressed_log_that_is_cut_short_gives_what_it_has)
{
    Run run = SHELL("cat " LOGS "gen-009.llc21.log.xz | head -c -400 | regscope check -");
    CHECK_CONTAINS(run.err, "the end of this compressed file cannot be unpacked");
    CHECK_CONTAINS(run.out, "[incomplete]");
    run = SHELL("gzip <" PLAIN_LOG " | head -c 30 | regscope check -");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "cannot be unpacked");
}

TEST(lines_that_are_not_understood_are_counted_and_change_nothing)
{
    const char *log = test_replace(read_log(PLAIN_LOG), "\nspillAroundUses",
                                   "\nA later release says this\n[4/9] Linking\nspillAroundUses");
    Run run = REGSCOPE_WITH_INPUT(log, "trace", "-");
    CHECK_STRING(output_of(run), output_of(REGSCOPE("trace", PLAIN_LOG)));
    CHECK_CONTAINS(run.err, "2 lines of the allocation of @f_spill_inside_region were not");
    CHECK_CONTAINS(run.err, "A later release says this");
}

TEST(an_edit_that_is_missed_makes_the_round_approximate_until_the_next_listing)
{
    const char *log = test_replace(read_log(PLAIN_LOG), "\treload:", "\trestore:");
    Run run = REGSCOPE_WITH_INPUT(log, "trace", "-");
    CHECK_CONTAINS(run.out, "spill %6 (approximate)");
    CHECK_CONTAINS(run.err, "does not fit the code");
    CHECK_CONTAINS(output_of(REGSCOPE_WITH_INPUT(log, "code", "-")),
                   "$vgpr2_vgpr3_vgpr4_vgpr5 = SI_SPILL_V128_RESTORE");
}

TEST(a_register_with_a_name_is_matched_with_its_number)
{
    const char *log = test_replace(read_log(PLAIN_LOG), "%6:vreg_128", "%long:vreg_128");
    Run run = REGSCOPE_WITH_INPUT(log, "trace", "-");
    CHECK_CONTAINS(output_of(run), "%7 evicts %long from v[2:3]");
    CHECK_LACKS(run.err, "not understood");
    CHECK_CONTAINS(REGSCOPE_WITH_INPUT(log, "trace", "--format=decisions", "-").out,
                   "spill %6 %9 %10");
}

TEST(a_function_that_is_compiled_twice_is_there_twice)
{
    Run run = SHELL("cat %s %s %s | regscope check -", PLAIN_LOG, PLAIN_LOG, CRASH_LOG);
    CHECK_CONTAINS(run.out, "1 error in 3 functions");
    run = SHELL("cat %s %s | regscope trace --format=decisions -", PLAIN_LOG, PLAIN_LOG);
    CHECK_CONTAINS(run.out, "function f_spill_inside_region#2\n");
}

TEST(a_function_whose_allocation_the_log_lacks_is_named)
{
    Run run = SHELL("(cat %s; head -n 100 %s) | regscope check -", PLAIN_LOG, CRASH_LOG);
    CHECK_CONTAINS(run.err, "the log ends before this function is allocated");
    CHECK_CONTAINS(run.err, "c_split_after_prologue");
    CHECK_LACKS(REGSCOPE("check", PLAIN_LOG).err, "warning");
    run = SHELL("tail -n 40 %s | regscope check -", CRASH_LOG);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "has no function's whole code");
}

TEST(a_logs_processor_is_inferred_and_named)
{
    CHECK_CONTAINS(REGSCOPE("code", PLAIN_LOG).err, "assuming gfx900, since");
    CHECK_CONTAINS(REGSCOPE("code", LOGS "d_wwm_readlane_O0.llc19.log.xz").err,
                   "assuming gfx1030, since its code has '$exec_lo'");
    CHECK_CONTAINS(REGSCOPE("code", LOGS "d_wwm_copy_loop_exit.llc20.log.xz").err,
                   "assuming gfx908");
    const char *log = test_replace(read_log(CRASH_LOG), "-mcpu=gfx900", "-mcpu=gfx906");
    CHECK_CONTAINS(REGSCOPE_WITH_INPUT(log, "code", "-").err, "assuming gfx906, since the command");
    Run run = REGSCOPE("code", "--mcpu=gfx906", PLAIN_LOG);
    CHECK_LACKS(run.err, "assuming");
    CHECK_CONTAINS(run.out, "gfx906");
}

TEST(a_test_that_quotes_a_log_is_no_log)
{
    const char *mir =
        test_format("# CHECK: selectOrSplit VGPR_32:%%0\n%s", read_file("samples/evict.mir"));
    CHECK_CONTAINS(output_of(REGSCOPE_WITH_INPUT(mir, "trace", "-")), "regscope's replay");
}

/* It prints a real log when it is asked for one, and otherwise nothing. */
static const char *llc_that_logs(const char *build)
{
    const char *path =
        temp_file("llc", test_format("#!/bin/sh\ncase \"$*\" in\n"
                                     "--version) echo 'LLVM version 21.1.0'; echo '%s';;\n"
                                     "*-debug-only=regalloc*) cat '%s' >&2;;\nesac\n",
                                     build, temp_file("log", read_log(MISCOMPILE_LOG))));
    CHECK(chmod(path, 0755) == 0);
    return path;
}

TEST(a_compiler_with_assertions_gives_its_own_steps_unasked)
{
    const char *input = "tests/check/data/cases/a_waterfall_spill.mir";
    const char *llc = llc_that_logs("Optimized build with assertions.");
    Run run = REGSCOPE("trace", "--format=decisions", "--mcpu=gfx900", "--llc", llc, input);
    CHECK_STRING(output_of(run),
                 output_of(REGSCOPE("trace", "--format=decisions", MISCOMPILE_LOG)));
    CHECK_CONTAINS(run.err, "llc (LLVM 21.1.0). Its steps are exact");
    run = REGSCOPE("check", "--mcpu=gfx900", "--llc", llc, input);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "inserted by step 36");

    run = REGSCOPE("trace", "--mcpu=gfx900", "--llc", llc_that_logs("Optimized build."), input);
    CHECK_CONTAINS(run.out, "This is regscope's replay");
}
