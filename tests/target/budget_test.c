#include "analysis/reserved.h"
#include "base/memory.h"
#include "target/occupancy.h"
#include "tests/target/names.h"

#define GROUP "amdgpu-flat-work-group-size"
#define WAVES "amdgpu-waves-per-eu"

static const struct {
    const char *cpu, *features;
    Attribute attributes[2];
    const char *expected; /* SGPRs, VGPRs, AGPRs, and the origin of the VGPR figure */
} kernels[] = {
    {"gfx900", NULL, {{0}}, "102 64 0 default work-group size"},
    {"gfx700", NULL, {{0}}, "100 64 0 default work-group size"},
    {"gfx802", NULL, {{0}}, "90 64 0 default work-group size"},
    {"gfx908", NULL, {{0}}, "102 64 64 default work-group size"},
    {"gfx90a", NULL, {{0}}, "102 64 64 default work-group size"},
    {"gfx1100", NULL, {{0}}, "106 192 0 default work-group size"},
    {"gfx1250", NULL, {{0}}, "106 128 0 default work-group size"},
    {"gfx1100", "+cumode", {{0}}, "106 96 0 default work-group size"},
    {"gfx90a", NULL, {{"amdgpu-agpr-alloc", "0"}}, "102 128 0 default work-group size"},
    {"gfx90a", NULL, {{GROUP, "1,256"}}, "102 256 256 hardware limit"},
    {"gfx900", NULL, {{GROUP, "1, 512"}}, "102 128 0 " GROUP},
    {"gfx900", NULL, {{WAVES, "10"}}, "58 24 0 " WAVES},
    {"gfx900", NULL, {{WAVES, "2"}}, "102 64 0 default work-group size"},
    {"gfx900", NULL, {{WAVES, "many"}}, "102 64 0 default work-group size"},
    {"gfx900", NULL, {{"amdgpu-num-vgpr", "24"}}, "102 24 0 amdgpu-num-vgpr"},
    {"gfx90a", NULL, {{"amdgpu-num-vgpr", "24"}}, "102 24 24 amdgpu-num-vgpr"},
    {"gfx900", NULL, {{"amdgpu-num-vgpr", "200"}}, "102 64 0 default work-group size"},
    {"gfx900",
     NULL,
     {{"amdgpu-num-vgpr", "8"}, {WAVES, "4,4"}},
     "102 49 0 amdgpu-num-vgpr, raised for occupancy"},
    {"gfx900", NULL, {{"amdgpu-num-sgpr", "40"}}, "34 64 0 default work-group size"},
    {"gfx900",
     "-xnack",
     {{"amdgpu-num-sgpr", "40"}, {"amdgpu-no-flat-scratch-init", ""}},
     "38 64 0 default work-group size"},
};

static const char *budget_text(Budget budget)
{
    return test_format("%u %u %u %s", budget.registers[BANK_SGPR], budget.registers[BANK_VGPR],
                       budget.registers[BANK_AGPR], budget.origin[BANK_VGPR]);
}

TEST(budgets_are_those_of_llvm)
{
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        test_context("row %zu", i);
        const Attribute *list = kernels[i].attributes;
        Attributes attributes = {
            .convention = CONVENTION_KERNEL, .list = list, .count = !!list[0].key + !!list[1].key};
        Subtarget subtarget = processor(kernels[i].cpu, kernels[i].features);
        CHECK_STRING(budget_text(budget_compute(&subtarget, &attributes, NULL)),
                     kernels[i].expected);
    }
}

static const struct {
    const char *cpu;
    Attribute attributes[2];
    const char *vgprs; /* for each release, from the oldest */
} histories[] = {
    {"gfx90a", {{0}}, " 128 128 128 128 64 64"},
    {"gfx90a", {{"amdgpu-agpr-alloc", "32"}}, " 128 128 128 128 96 96"},
    {"gfx900", {{"amdgpu-num-vgpr", "8"}, {WAVES, "4,4"}}, " 64 64 64 64 49 49"},
    {"gfx1200", {{0}}, " 192 128 192 192 192 192"},
    {"gfx1200", {{"amdgpu-dynamic-vgpr-block-size", "16"}}, " 192 128 192 192 128 128"},
};

TEST(budgets_are_those_of_each_release)
{
    for (size_t i = 0; i < COUNT_OF(histories); i++) {
        test_context("row %zu", i);
        const Attribute *list = histories[i].attributes;
        Attributes attributes = {
            .convention = CONVENTION_KERNEL, .list = list, .count = !!list[0].key + !!list[1].key};
        Subtarget subtarget = processor(histories[i].cpu, NULL);
        const char *vgprs = "";
        for (unsigned release = OLDEST_RELEASE; release <= NEWEST_RELEASE; release++) {
            Budget budget =
                budget_compute(&subtarget, &attributes, &(BudgetRequest){.release = release});
            vgprs = test_format("%s %u", vgprs, budget.registers[BANK_VGPR]);
        }
        CHECK_STRING(vgprs, histories[i].vgprs);
    }
}

static const char *budget_in(unsigned release, const Attributes *attributes)
{
    Subtarget subtarget = processor("gfx942", NULL);
    return budget_text(
        budget_compute(&subtarget, attributes, &(BudgetRequest){.release = release}));
}

TEST(no_agpr_gives_the_whole_budget_to_vgprs_in_two_releases)
{
    Attributes attributes = {.convention = CONVENTION_KERNEL,
                             .list = &(Attribute){"amdgpu-no-agpr", ""},
                             .count = 1,
                             .makes_calls = true};
    const char *halved = "102 64 64 default work-group size";
    CHECK_STRING(budget_in(18, &attributes), halved);
    CHECK_STRING(budget_in(19, &attributes),
                 "102 128 0 default work-group size, with amdgpu-no-agpr");
    CHECK_STRING(budget_in(20, &attributes), budget_in(19, &attributes));
    CHECK_STRING(budget_in(21, &attributes), halved);
}

TEST(an_unknown_release_has_the_budget_of_the_nearest)
{
    Attributes attributes = {.convention = CONVENTION_KERNEL};
    CHECK_STRING(budget_in(14, &attributes), budget_in(OLDEST_RELEASE, &attributes));
    CHECK_STRING(budget_in(30, &attributes), budget_in(NEWEST_RELEASE, &attributes));
}

TEST(a_request_replaces_the_budget_within_the_hardware)
{
    Subtarget subtarget = processor("gfx900", NULL);
    Attributes attributes = {.convention = CONVENTION_KERNEL};
    BudgetRequest request = {.given = {true, true, true}, .registers = {500, 4, 8}};
    CHECK_STRING(budget_text(budget_compute(&subtarget, &attributes, &request)), "102 4 0 --vgprs");
}

TEST(preloaded_arguments_raise_a_small_sgpr_request)
{
    Subtarget subtarget = processor("gfx1030", NULL);
    Attributes attributes = {.convention = CONVENTION_KERNEL,
                             .list = &(Attribute){"amdgpu-num-sgpr", "10"},
                             .count = 1,
                             .preloaded_sgprs = 18};
    CHECK_INT(budget_compute(&subtarget, &attributes, NULL).registers[BANK_SGPR], 16);
}

TEST(later_features_win)
{
    CHECK_INT(processor("gfx1030", NULL).wave_size, 32);
    CHECK_INT(processor("gfx1030", "-xnack,+wavefrontsize64,").wave_size, 64);
    CHECK_INT(processor("gfx1030", "+wavefrontsize64,-wavefrontsize64").wave_size, 32);
    Subtarget subtarget;
    CHECK(!subtarget_init(&subtarget, "amdgcn--", "gfx9000", NULL));
}

TEST(occupancy_steps_at_the_granule)
{
    Subtarget gfx900 = processor("gfx900", NULL);
    Subtarget gfx90a = processor("gfx90a", NULL);
    Subtarget gfx1100 = processor("gfx1100", "+wavefrontsize64");
    CHECK_INT(occupancy_by_vectors(&gfx900, 0), 10);
    CHECK_INT(occupancy_by_vectors(&gfx900, 84), 3);
    CHECK_INT(occupancy_by_vectors(&gfx900, 85), 2);
    CHECK_INT(occupancy_by_vectors(&gfx900, 5000), 1);
    CHECK_INT(occupancy_vector_registers(&gfx90a, 5, 2), 10);
    CHECK_INT(occupancy_max_vectors(&gfx90a, 3), 168);
    CHECK_INT(occupancy_max_vectors(&gfx1100, 3), 252);
    CHECK_INT(occupancy_by_sgprs(&gfx900, 88), 9);
    CHECK_INT(occupancy_by_sgprs(&gfx900, 101), 7);
    CHECK_INT(occupancy_by_sgprs(&gfx900, 100), 8);

    Attributes attributes = {
        .convention = CONVENTION_KERNEL, .list = &(Attribute){GROUP, "256,256"}, .count = 1};
    CHECK_INT(occupancy_by_lds(&gfx900, &attributes, 0), 10);
    CHECK_INT(occupancy_by_lds(&gfx900, &attributes, 16384), 4);
    CHECK_INT(occupancy_by_lds(&gfx900, &attributes, 70000), 1);
}

static Reservation purpose(Function *fn, const char *name)
{
    return reserved_for(reserved_compute(&fn->arena, fn), phys(name));
}

TEST(reserved_registers_have_a_purpose)
{
    Function *fn = function_new("f", 1);
    fn->subtarget = processor("gfx908", NULL);
    fn->budget = (Budget){.registers = {40, 24, 24}};
    fn->info.scratch_rsrc = phys_tuple(BANK_SGPR, 0, 4);
    vec_push_in(&fn->arena, fn->info.wwm_reserved, phys("vgpr20"));
    CHECK_INT(purpose(fn, "vcc"), RESERVED_NOT);
    CHECK_INT(purpose(fn, "scc"), RESERVED_NOT);
    CHECK_INT(purpose(fn, "m0"), RESERVED_HARDWARE);
    CHECK_INT(purpose(fn, "sgpr2_sgpr3"), RESERVED_SCRATCH_RSRC);
    CHECK_INT(purpose(fn, "agpr23_agpr24"), RESERVED_OVER_BUDGET);
    CHECK_INT(purpose(fn, "vgpr23"), RESERVED_AGPR_COPY);
    CHECK_INT(purpose(fn, "vgpr20"), RESERVED_WWM);
    CHECK_INT(purpose(fn, "sgpr34"), RESERVED_NOT);

    fn->info.max_alignment = 64;
    vec_push_in(&fn->arena, fn->info.spill_phys_vgprs, phys("vgpr20"));
    vec_push_in(&fn->arena, fn->info.wwm_pool, phys("vgpr19"));
    CHECK_INT(purpose(fn, "sgpr34"), RESERVED_BASE_POINTER);
    CHECK_INT(purpose(fn, "vgpr20"), RESERVED_SPILL_PHYS_VGPR);
    CHECK_INT(purpose(fn, "vgpr19"), RESERVED_NOT);
    CHECK_INT(purpose(fn, "vgpr18"), RESERVED_OUTSIDE_WWM_POOL);
    CHECK_INT(purpose(fn, "agpr18"), RESERVED_NOT);
    function_free(fn);
}
