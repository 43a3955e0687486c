#include "analysis/resources.h"

#include "analysis/function_budget.h"
#include "base/memory.h"
#include "tests/read/load.h"

#define GROUP(sizes) "\"amdgpu-flat-work-group-size\"=\"" sizes "\" "
#define WAVES(counts) "\"amdgpu-waves-per-eu\"=\"" counts "\" "
#define BLOCKS(size) "\"amdgpu-dynamic-vgpr-block-size\"=\"" size "\" "
#define KERNEL "amdgpu_kernel"

/* A kernel that names only its highest registers. */
typedef struct {
    const char *cpu, *attributes;
    unsigned vgprs, agprs, sgprs, lds;
    const char *expected;
} Kernel;

static const Kernel kernels[] = {
    {"gfx900", GROUP("1,256"), 24, 0, 10, 0, "10 waves per SIMD, the hardware's maximum"},
    {"gfx900", GROUP("1,256"), 25, 0, 10, 0, "9 waves per SIMD, set by 25 VGPRs"},
    {"gfx900", GROUP("1,256"), 129, 0, 10, 0, "1 wave per SIMD, set by 129 VGPRs"},
    {"gfx900", GROUP("1,256"), 4, 0, 77, 0, "9 waves per SIMD, set by 81 SGPRs"},
    {"gfx900", GROUP("1,256"), 32, 0, 90, 0, "8 waves per SIMD, set by 32 VGPRs and by 94 SGPRs"},
    {"gfx900", GROUP("1024,1024"), 4, 0, 10, 0, "8 waves per SIMD, set by the work-group size"},
    {"gfx908", GROUP("1,256"), 40, 65, 10, 0, "3 waves per SIMD, set by 65 AGPRs"},
    {"gfx90a", GROUP("1,256"), 65, 62, 10, 0, "3 waves per SIMD, set by 65 VGPRs + 62 AGPRs"},
    {"gfx90a", GROUP("256,256"), 10, 0, 10, 32768, "2 waves per SIMD, set by 32768 bytes of LDS"},
    {"gfx942", GROUP("1,256") WAVES("1,2"), 4, 0, 10, 0,
     "2 waves per SIMD, set by amdgpu-waves-per-eu"},
    {"gfx1030", GROUP("1,256"), 65, 0, 100, 0, "12 waves per SIMD, set by 65 VGPRs"},
    {"gfx1100", GROUP("1,256"), 97, 0, 10, 0, "12 waves per SIMD, set by 97 VGPRs"},
    {"gfx1200", GROUP("1,256") BLOCKS("16"), 104, 0, 10, 0,
     "13 waves per SIMD, set by 104 VGPRs in dynamic blocks of 16"},
};

static Function *load_mir(const char *cpu, const char *convention, const char *attributes,
                          const char *rest)
{
    return load_good(test_format("# RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=%s\n"
                                 "--- |\n  define %s void @f() %s {\n    ret void\n  }\n...\n"
                                 "---\nname: f\n%s...\n",
                                 cpu, convention, attributes, rest));
}

static Function *load_kernel(const Kernel *kernel)
{
    const char *agpr =
        kernel->agprs ? test_format(", implicit-def $agpr%u", kernel->agprs - 1) : "";
    return load_mir(kernel->cpu, KERNEL, kernel->attributes,
                    test_format("machineFunctionInfo:\n  isEntryFunction: true\n  ldsSize: %u\n"
                                "body: |\n bb.0:\n"
                                "  S_NOP 0, implicit-def $vgpr%u, implicit-def $sgpr%u%s\n"
                                "  S_ENDPGM 0\n",
                                kernel->lds, kernel->vgprs - 1, kernel->sgprs - 1, agpr));
}

static const char *kernel_ir(const Kernel *kernel)
{
    const char *agpr = kernel->agprs ? test_format(",~{a%u}", kernel->agprs - 1) : "";
    return test_format("@lds = addrspace(3) global [%u x i8] poison\n"
                       "define amdgpu_kernel void @f() %s {\n%s"
                       "  call void asm sideeffect \"\", \"~{v%u},~{s%u}%s\"()\n  ret void\n}\n",
                       kernel->lds, kernel->attributes,
                       kernel->lds ? "  store volatile i8 0, ptr addrspace(3) @lds\n" : "",
                       kernel->vgprs - 1, kernel->sgprs - 1, agpr);
}

static const char *described(const Function *fn, Resources resources)
{
    Text text = {0};
    resources_describe_occupancy(&text, fn, &resources);
    const char *copy = test_format("%s", text_string(&text));
    text_free(&text);
    return copy;
}

static const char *occupancy_text(const Function *fn)
{
    return described(fn, resources_of_function(fn));
}

TEST(occupancy_names_what_sets_it)
{
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        test_context("row %zu", i);
        CHECK_STRING(occupancy_text(load_kernel(&kernels[i])), kernels[i].expected);
    }
}

TEST(occupancy_is_what_llc_states)
{
    const char *llc = require_tool("llc-22");
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        const Kernel *kernel = &kernels[i];
        test_context("row %zu", i);
        Run run = RUN_WITH_INPUT(kernel_ir(kernel), llc, "-mtriple=amdgcn-amd-amdhsa",
                                 test_format("-mcpu=%s", kernel->cpu));
        Function *listing = load_good(output_of(run));
        Function *fn = load_kernel(kernel);
        CHECK(resources_of_function(listing).reported);
        CHECK_STRING(described(fn, resources_reported(fn, listing->attributes.stated)),
                     kernel->expected);
        /* Assembly does not give the size of dynamic blocks. */
        if (!strstr(kernel->expected, "dynamic"))
            CHECK_STRING(occupancy_text(listing), kernel->expected);
    }
}

static Function *for_release(Function *fn, unsigned release)
{
    fn->budget = function_budget(fn, &(BudgetRequest){.release = release});
    return fn;
}

TEST(occupancy_follows_the_release)
{
    Function *fn = load_kernel(&(Kernel){"gfx900", GROUP("1,1024"), 4, 0, 10, 0, NULL});
    CHECK_INT(resources_of_code(for_release(fn, 19)).occupancy, 8);
    CHECK_INT(resources_of_code(for_release(fn, 20)).occupancy, 10);

    fn = load_kernel(&(Kernel){"gfx1200", GROUP("1,256") BLOCKS("16"), 104, 0, 10, 0, NULL});
    CHECK_INT(resources_of_code(for_release(fn, 18)).occupancy, 9);
    CHECK_INT(resources_of_code(for_release(fn, 20)).occupancy, 12);
    CHECK_INT(resources_of_code(for_release(fn, 21)).occupancy, 13);
}

TEST(older_budgets_depend_on_agprs_in_the_code)
{
    const char *body = "body: |\n bb.0:\n  %0:vgpr_32 = IMPLICIT_DEF\n  S_ENDPGM 0, implicit %0\n";
    Function *plain = load_mir("gfx90a", KERNEL, "", body);
    Function *with_agprs = load_mir("gfx90a", KERNEL, "", test_replace(body, "vgpr_32", "agpr_32"));
    CHECK_INT(for_release(plain, 20)->budget.registers[BANK_VGPR], 128);
    CHECK_INT(for_release(plain, 21)->budget.registers[BANK_VGPR], 64);
    CHECK_INT(for_release(with_agprs, 20)->budget.registers[BANK_VGPR], 64);
}

TEST(resources_are_unknown_before_allocation)
{
    Function *fn =
        load_mir("gfx900", KERNEL, "",
                 "body: |\n bb.0:\n  %0:vgpr_32 = IMPLICIT_DEF\n  S_ENDPGM 0, implicit %0\n");
    CHECK_INT(resources_of_code(fn).vgprs, FIGURE_UNKNOWN);
    CHECK_STRING(occupancy_text(fn), "unknown until all registers are allocated");
}

TEST(a_callee_saves_vgprs_in_agprs_or_on_the_stack)
{
    const char *body = "body: |\n bb.0:\n  S_NOP 0, implicit-def $vgpr40_vgpr41\n  SI_RETURN\n";
    Function *fn = load_mir("gfx908", "", "", body);
    CHECK_INT(resources_of_code(fn).vgprs, 42);
    CHECK_INT(resources_of_code(fn).agprs, 2);
    CHECK_INT(resources_of_code(fn).sgprs, 32 + 4);
    CHECK_STRING(occupancy_text(fn), "that of the kernel that calls it");
    CHECK_INT(resources_of_code(load_mir("gfx900", "", "", body)).sgprs, 33 + 4);
}

static const char spilling[] =
    "stack:\n  - { id: 0, type: spill-slot, size: 8, alignment: 4 }\n"
    "machineFunctionInfo:\n  isEntryFunction: true\n"
    "  scratchRSrcReg: '$sgpr96_sgpr97_sgpr98_sgpr99'\n  stackPtrOffsetReg: '$sgpr32'\n"
    "  wwmReservedRegs: ['$vgpr63']\n"
    "body: |\n bb.0:\n"
    "  S_NOP 0, implicit-def $vgpr0_vgpr1, implicit-def "
    "$sgpr0_sgpr1_sgpr2_sgpr3_sgpr4_sgpr5_sgpr6_sgpr7\n"
    "  $vgpr63 = IMPLICIT_DEF\n"
    "  $vgpr63 = SI_SPILL_S32_TO_VGPR $sgpr0, 0, $vgpr63\n"
    "  SI_SPILL_V64_SAVE $vgpr0_vgpr1, %stack.0, $sgpr32, 0, implicit $exec\n"
    "  S_ENDPGM 0\n";

TEST(counts_foresee_frame_lowering)
{
    Resources resources = resources_of_code(load_mir("gfx900", KERNEL, "", spilling));
    CHECK_INT(resources.vgpr_spills, 2);
    CHECK_INT(resources.sgpr_spills, 1);
    CHECK_INT(resources.vgprs, 3);
    CHECK_INT(resources.sgprs, 8 + 4 + 4);
    CHECK_INT(resources.scratch_bytes, FIGURE_UNKNOWN);
    CHECK_INT(resources_of_code(load_mir("gfx908", KERNEL, "", spilling)).agprs, 2);
}

TEST(llvm_17_spills_sgprs_with_plain_lane_writes)
{
    Function *fn = load_mir("gfx900", KERNEL, "",
                            test_replace(spilling, "SI_SPILL_S32_TO_VGPR", "V_WRITELANE_B32"));
    CHECK_INT(resources_of_code(for_release(fn, 17)).sgpr_spills, 1);
    CHECK_INT(resources_of_code(for_release(fn, 18)).sgpr_spills, 0);
}

TEST(the_scratch_descriptor_avoids_the_stack_pointer)
{
    const char *crowded = test_replace(
        spilling, "  S_ENDPGM 0",
        "  S_ENDPGM 0, implicit $sgpr8, implicit $sgpr12, implicit $sgpr16, implicit $sgpr20, "
        "implicit $sgpr24, implicit $sgpr28");
    CHECK_INT(resources_of_code(load_mir("gfx900", KERNEL, "", crowded)).sgprs, 40 + 4);
}

TEST(a_call_makes_the_counts_a_bound)
{
    Function *fn =
        load_mir("gfx900", KERNEL, GROUP("1,256"),
                 "body: |\n bb.0:\n  $vgpr40 = IMPLICIT_DEF\n"
                 "  $sgpr30_sgpr31 = SI_CALL undef $sgpr4_sgpr5, 0, csr_amdgpu\n  S_ENDPGM 0\n");
    CHECK(resources_of_code(fn).registers_at_least);
    CHECK_STRING(occupancy_text(fn), "at most 5 waves per SIMD, set by 41 VGPRs");
}

TEST(a_reported_figure_that_no_limit_explains_stands_alone)
{
    Function *fn = load_kernel(&kernels[0]);
    StatedResources stated;
    memset(&stated, 0xff, sizeof stated);
    stated.occupancy = 3;
    CHECK_STRING(described(fn, resources_reported(fn, &stated)), "3 waves per SIMD");
}
