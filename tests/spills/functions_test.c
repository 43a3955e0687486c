/* Files with several functions: which comes first, what each is called, and what sets its budget.
 */
#include "tests/harness/test.h"

static const char moments[] = "tests/spills/data/moments.hip";
static const char shade[] = "tests/spills/data/shade.cl";

TEST(spills_calls_functions_by_their_names_in_the_source)
{
    require_tool("clang-22");
    const char *report =
        output_of(REGSCOPE("spills", "--mcpu=gfx90a", "--function=moments<16>", moments));
    CHECK_CONTAINS(report, "@moments<16>: ");
    CHECK_CONTAINS(report, "Symbol:    _Z7momentsILi16EEvPKfPfi\n");
    CHECK_CONTAINS(report, "16 VGPRs, as moments.hip:5 asks for 8 (amdgpu-num-vgpr), which counts");

    Run ambiguous = REGSCOPE("spills", "--mcpu=gfx90a", "--function=moments", moments);
    CHECK_STATUS(ambiguous, 2);
    CHECK_CONTAINS(ambiguous.err, "_Z7momentsILi2EEvPKfPfi (moments<2>)");
}

TEST(spills_credits_launch_bounds_with_the_whole_register_file)
{
    require_tool("clang-22");
    const char *report = output_of(
        REGSCOPE("spills", "--mcpu=gfx906", "--format=markdown", "--function=clear", moments));
    CHECK_CONTAINS(report, "moments.hip:18 limits work-groups to 256 threads");
    CHECK_CONTAINS(report, "Groups of 1024 would leave 64 VGPRs.");
}

TEST(a_kernel_that_spills_comes_before_its_callee_and_its_unused_copy)
{
    require_tool("clang-22");
    const char *report = output_of(REGSCOPE("spills", "--mcpu=gfx1100", shade));
    CHECK(strncmp(report, "@rays: ", strlen("@rays: ")) == 0);
    CHECK_CONTAINS(report, "Its stack is dynamic");
    CHECK_CONTAINS(report, "@__clang_ocl_kern_imp_rays: This is clang's callable copy");
    CHECK_CONTAINS(output_of(REGSCOPE("screenshot", "--mcpu=gfx1100", shade)), "@rays");

    Run limited = REGSCOPE("check", "--mcpu=gfx1100", "--max-spills=0", shade);
    CHECK_STATUS(limited, 1);
    CHECK_CONTAINS(limited.out, "@rays");
    CHECK_LACKS(limited.out, "__clang_ocl_kern_imp_rays");
}

TEST(spills_lowers_a_required_group_size_rather_than_adding_a_limit)
{
    require_tool("clang-22");
    const char *source = "kernel __attribute__((reqd_work_group_size(1024, 1, 1)))\n"
                         "void f(global volatile float *p) {\n"
                         "  float held[70];\n"
                         "  _Pragma(\"unroll\") for (int i = 0; i < 70; i++) held[i] = *p;\n"
                         "  _Pragma(\"unroll\") for (int i = 0; i < 70; i++) *p = held[i];\n"
                         "}\n";
    const char *report = output_of(
        REGSCOPE("spills", "--mcpu=gfx906", "--format=markdown", temp_file("f.cl", source)));
    CHECK_CONTAINS(report, "f.cl:2 requires work-groups of 1024 threads");
    CHECK_CONTAINS(report, "Let f.cl:2 require work-groups of 512 threads, not 1024");
}

/* The VGPRs are slightly shorter than the AGPRs, but only after the loop. */
TEST(spills_blames_the_bank_that_is_short_in_a_loop)
{
    require_tool("clang-22");
    const char *report = output_of(
        REGSCOPE("spills", "--mcpu=gfx908", "--format=markdown", "tests/spills/data/mfma.hip"));
    CHECK_CONTAINS(report, "AGPRs are live and 32 can be used. 48 hold accumulators");
}

TEST(remarks_with_formulas_for_registers_still_give_their_spills)
{
    const char *remarks = "k.cl:7:1: remark: Function Name: rays [-Rpass-analysis=x]\n"
                          "k.cl:7:1: remark:     TotalSGPRs: rays.numbered_sgpr+2\n"
                          "k.cl:7:1: remark:     VGPRs: rays.num_vgpr\n"
                          "k.cl:7:1: remark:     ScratchSize [bytes/lane]: 176\n"
                          "k.cl:7:1: remark:     Dynamic Stack: True\n"
                          "k.cl:7:1: remark:     Occupancy [waves/SIMD]: occupancy(16, 24)\n"
                          "k.cl:7:1: remark:     SGPRs Spill: 0\n"
                          "k.cl:7:1: remark:     VGPRs Spill: 37\n";
    const char *report = output_of(REGSCOPE_WITH_INPUT(remarks, "spills", "-"));
    CHECK_CONTAINS(report, "@rays: 37 VGPRs spill, with 176 bytes");
    CHECK_CONTAINS(report, "Occupancy: not known");
    CHECK_CONTAINS(report, "Its stack is dynamic");
}

TEST(ir_is_compiled_for_the_processor_that_its_functions_name)
{
    require_tool("llc-22");
    const char *ir = "target triple = \"amdgcn-amd-amdhsa\"\n"
                     "define amdgpu_kernel void @f() \"target-cpu\"=\"gfx90a\" { ret void }\n";
    CHECK_STRING(output_of(REGSCOPE_WITH_INPUT(ir, "spills", "-")),
                 output_of(REGSCOPE_WITH_INPUT(ir, "spills", "--mcpu=gfx90a", "-")));
}

TEST(the_budget_pane_says_why_fewer_vgprs_remain_than_are_in_use)
{
    const char *lesson = "samples/lessons/6-sgpr-spills.mir";
    CHECK_CONTAINS(output_of(REGSCOPE("screenshot", "--size=200x60", "--keys=)B", lesson)),
                   "It ends with fewer VGPRs");
    CHECK_LACKS(output_of(REGSCOPE("screenshot", "--size=200x60", "--keys=B", lesson)),
                "It ends with fewer VGPRs");
}
