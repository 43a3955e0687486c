/* Real miscompiles by several LLVM releases, and their innocent look-alikes. */
#include "base/memory.h"
#include "tests/check/findings.h"

#include <stdio.h>
#include <unistd.h>

static const char *case_path(const char *name)
{
    return test_format("tests/check/data/cases/%s", name);
}

static void check_verdict(Run run, const char *verdict, const char *block)
{
    const char *found = findings_in(run);
    if (strcmp(verdict, "hazard") == 0) {
        CHECK_STATUS(run, 1);
        CHECK_CONTAINS(found, test_format("error %s ", block));
        CHECK_INT(count_occurrences(found, "error"), 1);
    } else if (strcmp(verdict, "fails") == 0) {
        CHECK_STATUS(run, 1);
        CHECK_CONTAINS(found, "out-of-registers");
    } else if (strcmp(verdict, "harmless") == 0) {
        CHECK_FINDINGS(run, test_format("warning %s misplaced", block));
    } else {
        CHECK_STRING(verdict, "clean");
        CHECK_STATUS(run, 0);
        CHECK_LACKS(found, "misplaced");
    }
}

TEST(check_reaches_every_verdict)
{
    const char *table = read_file(case_path("verdicts.tsv"));
    unsigned rows = 0;
    unsigned listings = 0;
    for (const char *row = strchr(table, '\n'); row && row[1]; row = strchr(row + 1, '\n')) {
        char output[100];
        char input[100];
        char verdict[20];
        char block[20];
        char alone[20];
        CHECK_INT(sscanf(row, "%99s %99s %19s %19s %19s", output, input, verdict, block, alone), 5);
        rows++;
        test_context("%s with its input", output);
        check_verdict(REGSCOPE("check", case_path(output), "--input", case_path(input)), verdict,
                      block);
        if (strcmp(alone, "yes") != 0)
            continue;
        test_context("%s alone", output);
        check_verdict(REGSCOPE("check", case_path(output)), verdict, block);
        const char *assembly = case_path(test_replace(output, ".mir", ".s"));
        if (access(assembly, R_OK) != 0)
            continue;
        listings++;
        test_context("%s", assembly);
        check_verdict(REGSCOPE("check", assembly), verdict, block);
    }
    CHECK(rows >= 28 && listings >= 20);
}

TEST(check_judges_one_allocator_under_different_rules)
{
    static const char *const rules[] = {"llvm17",   "pr69924", "llvm19",
                                        "pr109439", "llvm21",  "llvm22"};
    static const struct {
        const char *input, *wrong_under, *kind;
    } rows[] = {
        {"a_waterfall_spill", "xxxxxx", "exec-zero"},
        {"a_waterfall_agpr", "xxxxxx", "exec-zero"},
        {"a_join_remat", "..xxxx", "lost-lanes"},
        {"a_join_sgpr_copy", "..xxx.", "lost-lanes"},
        {"f_sgpr_before_restore", "..xxx.", "lost-lanes"},
        {"b_mask_reload_spill", "x.....", "lost-lanes"},
        {"c_reload_only_block", ".xx...", "interference"},
    };
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
            test_context("%s under %s", rows[row].input, rules[rule]);
            Run run = REGSCOPE("check", "--prologue", rules[rule],
                               case_path(test_format("%s.mir", rows[row].input)));
            CHECK_FINDINGS(run, rows[row].wrong_under[rule] == 'x'
                                    ? test_format("error bb.2 %s", rows[row].kind)
                                    : "");
        }
    }
}

TEST(check_tells_the_story_of_a_replayed_miscompile)
{
    Run run = REGSCOPE("check", case_path("a_join_remat.mir"));
    CHECK_CONTAINS(run.out, "of the vgpr round:\n        SI_SPILL_V32_SAVE $vgpr2, %stack.1");
    CHECK_CONTAINS(run.out, "of the sgpr round:\n        $vcc_lo = S_MOV_B32 1022");
    CHECK_CONTAINS(run.out, "Under rule llvm22, S_MOV_B32 ends the block's prologue");
    CHECK_CONTAINS(run.out, "the read, in bb.3");
}

TEST(check_blames_greedy_in_a_dump)
{
    Run llc = RUN(require_tool("llc-22"), "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900",
                  "-start-before=greedy", "-print-after-all", case_path("a_join_remat.mir"), "-o",
                  "/dev/null");
    CHECK_STATUS(llc, 0);
    Run run = REGSCOPE_WITH_INPUT(llc.err, "check", "--mcpu=gfx900", "-");
    CHECK_FINDINGS(run, "warning bb.2 hidden-restore; error bb.2 lost-lanes");
    CHECK_CONTAINS(run.out, "error: bb.2 of @a_join_remat, after greedy: the store");
    CHECK_CONTAINS(run.out, "-stop-after=greedy,2");
}

TEST(check_blames_nothing_in_the_dump_of_a_correct_compile)
{
    static const char *const levels[] = {"-O0", "-O2"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        Run llc =
            RUN(require_tool("llc-22"), "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx908", levels[i],
                "-print-after-all", case_path("g_waterfall_header_clobber.ll"), "-o", "/dev/null");
        CHECK_STATUS(llc, 0);
        CHECK_FINDINGS(REGSCOPE_WITH_INPUT(llc.err, "check", "--mcpu=gfx908", "-"), "");
    }
}

static Run check_ir(const char *llc, const char *cpu, const char *name)
{
    return REGSCOPE("check", "--mtriple=amdgcn-amd-amdhsa", "--mcpu", cpu, "--llc",
                    require_tool(llc), case_path(name));
}

TEST(check_finds_that_llc_19_clobbers_sleeping_lanes)
{
    Run run = check_ir("llc-19", "gfx900", "g_wwm_copy_clobber.ll");
    CHECK_FINDINGS(run, "error bb.2 clobbered-lanes");
    CHECK_CONTAINS(run.out, "$vgpr3 = COPY $vgpr2");
    CHECK_CONTAINS(run.out, "Checked the compile by llc-19 (LLVM 19.");
}

TEST(check_finds_that_llc_22_spares_sleeping_lanes)
{
    CHECK_FINDINGS(check_ir("llc-22", "gfx900", "g_wwm_copy_clobber.ll"), "");
}

/* Here llc reuses half of a tuple in a waterfall's body, which only the dump thinks is live. */
TEST(check_does_not_convict_on_a_path_that_no_lane_takes)
{
    CHECK_FINDINGS(check_ir("llc-19", "gfx908", "d_wwm_copy_loop_exit.ll"),
                   "error bb.2 exec-zero; warning bb.8 wrong-value");
}
