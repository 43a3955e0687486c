/* `regscope check` as a user runs it, on the samples. */
#include "tests/check/findings.h"

#include <jansson.h>

#define EXEC_ZERO "samples/exec-zero-spill.mir"

static const char *allocated(const char *sample)
{
    const char *path = temp_path("allocated.mir");
    CHECK_STATUS(REGSCOPE("alloc", sample, "-o", path), 0);
    return path;
}

TEST(sample_spills_with_exec_zero)
{
    Run run = REGSCOPE("check", EXEC_ZERO);
    CHECK_FINDINGS(run, "error bb.2 exec-zero");
    CHECK_CONTAINS(run.out, "S_CMP_LG_U32 ends the block's prologue");
    CHECK_CONTAINS(run.out, "all 64 lanes read a wrong value");
    CHECK_CONTAINS(run.out, "\n1 error in 1 function\n");
    CHECK_FINDINGS(REGSCOPE("check", "--prologue=pr175080", EXEC_ZERO), "");
    CHECK_FINDINGS(REGSCOPE("check", allocated(EXEC_ZERO)), "error bb.2 exec-zero");
}

TEST(sample_breaks_the_interference_assertion)
{
    Run run = REGSCOPE("check", "--prologue=llvm19", "samples/interference.mir");
    CHECK_FINDINGS(run, "error bb.2 interference");
    CHECK_CONTAINS(run.out, "$vgpr0 = SI_SPILL_V32_RESTORE");
    CHECK_FINDINGS(REGSCOPE("check", "--prologue=pr109439", "samples/interference.mir"), "");
}

TEST(sample_has_a_wwm_reload_that_feeds_the_restore)
{
    Run run = REGSCOPE("check", "--prologue=pr109439", "samples/wwm-reload.mir");
    CHECK_FINDINGS(run, "error bb.2 lost-lanes");
    CHECK_CONTAINS(run.out, "SI_SPILL_WWM_V32_RESTORE ends the block's prologue");
    CHECK_FINDINGS(REGSCOPE("check", "--prologue=pr111496", "samples/wwm-reload.mir"), "");
}

TEST(sample_shares_sgpr_slots)
{
    const char *sample = "samples/shared-sgpr-slots.mir";
    CHECK_INT(count_occurrences(REGSCOPE("alloc", sample).out, "TO_VGPR $sgpr4, 0,"), 2);
    CHECK_CONTAINS(REGSCOPE("alloc", "--keep-sgpr-slots", sample).out, "TO_VGPR $sgpr4, 4,");
    CHECK_FINDINGS(REGSCOPE("check", sample), "");
    CHECK_FINDINGS(REGSCOPE("check", "--keep-sgpr-slots", sample), "");
}

TEST(sample_fills_spill_phys_vgprs)
{
    const char *output = allocated("samples/spill-phys-vgprs.mir");
    CHECK_CONTAINS(read_file(output), "spillPhysVGPRs:\n    - '$vgpr63'");
    CHECK_FINDINGS(REGSCOPE("check", output, "--input=samples/spill-phys-vgprs.mir"), "");
    const char *broken =
        temp_file("broken.mir", test_replace(read_file(output), "spillPhysVGPRs:\n    - '$vgpr63'",
                                             "spillPhysVGPRs:\n    - '$sgpr63'"));
    Run run = REGSCOPE("check", broken);
    CHECK_FINDINGS(run, "warning bb.0 wrong-bank");
    CHECK_CONTAINS(run.out, "spillPhysVGPRs lists $sgpr63");
}

TEST(sample_clobbers_sleeping_lanes)
{
    Run run = REGSCOPE("check", "samples/wwm-clobber.mir");
    CHECK_FINDINGS(run, "error bb.1 clobbered-lanes");
    CHECK_CONTAINS(run.out, "= V_CVT_F32_U32_e32");
    /* Only the input says that the old value is still wanted. */
    CHECK_FINDINGS(REGSCOPE("check", allocated("samples/wwm-clobber.mir")), "");
}

TEST(sample_is_miscompiled_by_llc_22_from_ir)
{
    Run run = REGSCOPE("check", "--mcpu=gfx900", "--llc", require_tool("llc-22"),
                       "samples/wwm-clobber.ll");
    CHECK_FINDINGS(run, "error bb.1 clobbered-lanes");
    CHECK_CONTAINS(run.out, "Checked the compile by llc-22 (LLVM 22.");
    CHECK_LACKS(run.out, ", line ");
}

TEST(check_reports_running_out_of_registers)
{
    Run run = REGSCOPE("check", "--vgprs=2", EXEC_ZERO);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(findings_in(run), "out-of-registers");
    CHECK(count_occurrences(findings_in(run), "error") <= 3);
}

TEST(check_output_does_not_depend_on_the_number_of_threads)
{
    Run one = REGSCOPE("check", "--jobs=1", "--prologue=pr109439", "samples", EXEC_ZERO);
    Run many = REGSCOPE("check", "--jobs=7", "--prologue=pr109439", "samples", EXEC_ZERO);
    CHECK_STATUS(many, 1);
    CHECK_STRING(many.out, one.out);
    CHECK_INT(count_occurrences(many.out, EXEC_ZERO ":"), 2);
}

TEST(check_goes_on_after_a_bad_file)
{
    Run run = REGSCOPE("check", temp_path("absent.mir"), EXEC_ZERO);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "absent.mir");
    CHECK_STRING(findings_in(run), "error bb.2 exec-zero");
}

TEST(check_looks_for_a_named_function_in_every_file)
{
    CHECK_FINDINGS(SHELL("regscope check --function=wwm_clobber samples/*.mir"),
                   "error bb.1 clobbered-lanes");
    Run run = SHELL("regscope check --function=absent samples/*.mir");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "none of the files has a function 'absent'");
}

TEST(check_refuses_an_input_that_is_not_the_codes_own)
{
    const char *output = allocated("samples/wwm-reload.mir");
    Run run = REGSCOPE("check", output, "--input", EXEC_ZERO);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "there is no function 'wwm_reload'");

    const char *other =
        temp_file("other.mir", test_replace(read_file("samples/wwm-reload.mir"), "V_CMP_GT_U32_e64",
                                            "V_CMP_LT_U32_e64"));
    run = REGSCOPE("check", output, "--input", other);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.out, "the input has no V_CMP_GT_U32_e64 here");
}

TEST(check_writes_json)
{
    Run run = REGSCOPE("check", "--format=json", EXEC_ZERO, "samples/evict.mir");
    CHECK_STATUS(run, 1);
    json_t *document = json_loads(run.out, 0, NULL);
    int version = 0;
    int errors = 0;
    int block = 0;
    int step = 0;
    const char *basis = "";
    const char *kind = "";
    const char *round = "";
    const char *lanes = "";
    const char *part = "";
    const char *instruction = "";
    CHECK_INT(json_unpack(document, "{si si s[{ss s[{ss si si ss ss s[{ss ss}]}!]} {s[!]}!]}",
                          "version", &version, "errors", &errors, "functions", "basis", &basis,
                          "findings", "kind", &kind, "block", &block, "step", &step, "round",
                          &round, "lanes", &lanes, "parts", "part", &part, "instruction",
                          &instruction, "findings"),
              0);
    CHECK(version == 1 && errors == 1 && block == 2);
    CHECK_STRING(test_format("%s %s %s %s %s", basis, kind, round, lanes, part),
                 "replay exec-zero vgpr 0xffffffffffffffff write");
    CHECK_CONTAINS(instruction, "SI_SPILL_V128_SAVE");
    CHECK_CONTAINS(REGSCOPE("trace", EXEC_ZERO).out, test_format(" %d  spill", step));
    json_decref(document);
}
