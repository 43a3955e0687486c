#include "base/memory.h"
#include "target/budget.h"
#include "tests/target/names.h"

TEST(every_register_and_index_is_found_by_its_name)
{
    for (Reg reg = 1; reg < phys_count; reg++)
        CHECK_INT(phys(phys_name(reg).text + 1), reg);
    for (uint32_t index = 1; index < subreg_count; index++)
        CHECK_INT(part(subreg_name((SubReg)index)), index);
}

TEST(names_of_no_register_are_refused)
{
    static const char *const names[] = {
        "",          "vgpr",        "vgpr1024",    "vgpr01", "sgpr106",    "sgpr1_sgpr2",
        "vgpr0_",    "vgpr0_vgpr2", "vgpr0_agpr1", "VGPR0",  "exec_lo_lo", "vgpr99999999999",
        "vgpr_lo16",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_context("'%s'", names[i]);
        CHECK_INT(phys(names[i]), REG_NONE);
    }
    CHECK_INT(phys_by_name("vcc\0\0", 5), REG_NONE);
}

TEST(short_names_are_those_of_assembly)
{
    CHECK_STRING(phys_short_name(phys("vgpr2_vgpr3")).text, "v[2:3]");
    CHECK_STRING(phys_short_name(phys("agpr255")).text, "a255");
    CHECK_STRING(phys_short_name(phys("vgpr7_hi16")).text, "v7.h");
    CHECK_STRING(phys_short_name(special_regs.vcc_lo).text, "vcc_lo");
    CHECK_STRING(phys_name(REG_NONE).text, "$noreg");
}

TEST(parts_follow_alignment_and_width)
{
    Reg quad = phys_tuple(BANK_SGPR, 4, 4);
    CHECK_INT(phys_part(quad, part("sub2_sub3")), phys("sgpr6_sgpr7"));
    CHECK_INT(phys_part(quad, part("sub1_sub2")), REG_NONE);
    CHECK_INT(phys_part(quad, part("sub4")), REG_NONE);
    CHECK_INT(phys_part(phys("vgpr3_vgpr4"), part("sub1_hi16")), phys("vgpr4_hi16"));
    CHECK_INT(phys_part(phys("vgpr3"), part("sub0")), REG_NONE);
    CHECK_INT(phys_part(special_regs.exec, part("sub1")), special_regs.exec_hi);
    CHECK(phys_covers(quad, phys("sgpr7")) && !phys_covers(phys("sgpr7"), quad));
    CHECK(phys_overlap(phys("vgpr0_vgpr1"), phys("vgpr1_vgpr2")));
    CHECK(!phys_overlap(phys("vgpr1_lo16"), phys("vgpr1_hi16")));
}

TEST(the_low_half_has_the_higher_lane)
{
    CHECK_INT(subreg_lanes(part("lo16")), 0x2);
    CHECK_INT(subreg_lanes(part("sub1_hi16")), 0x4);
    CHECK_INT(subreg_lanes(part("sub1_sub2")), 0x3C);
    CHECK_INT(subreg_of_words(2, 3), part("sub2_sub3_sub4"));
}

TEST(classes_keep_their_order)
{
    uint32_t count = 0;
    const uint16_t *members = class_members(class_named("vgpr_16"), &count);
    CHECK_INT(count, 2048);
    CHECK_INT(members[3], phys("vgpr1_hi16"));
    members = class_members(class_named("av_64_align2"), &count);
    CHECK_INT(members[1], phys("vgpr2_vgpr3"));
    CHECK_INT(members[count - 1], phys("agpr254_agpr255"));
    CHECK_INT(class_members(class_named("sreg_64"), &count)[53], special_regs.vcc);
    for (unsigned id = 0; id < class_count; id++)
        CHECK_INT(class_named(class_by_id(id)->name)->id, id);
}

TEST(classes_narrow_and_widen)
{
    const RegClass *av = class_named("av_64");
    const RegClass *aligned = class_named("vreg_64_align2");
    CHECK(class_includes(av, aligned) && !class_includes(aligned, av));
    CHECK(class_intersection(class_named("av_64_align2"), class_named("vreg_64")) == aligned);
    CHECK(!class_intersection(av, class_named("sreg_64")));
    CHECK_STRING(class_text(class_widest(aligned, true)), "av_64_align2");
    CHECK(class_widest(aligned, false) == aligned);
    CHECK_INT(class_member_with_part(aligned, part("sub1"), phys("vgpr3")), phys("vgpr2_vgpr3"));
    CHECK_INT(class_member_with_part(aligned, part("sub1"), phys("vgpr0")), REG_NONE);
    /* The second time, the answers are remembered ones. */
    for (int time = 0; time < 2; time++) {
        CHECK_STRING(class_text(class_with_part_in(av, part("sub1"), class_named("agpr_32"))),
                     "areg_64");
        CHECK_STRING(class_text(class_with_part(av, part("sub1"))), "av_64");
        CHECK_STRING(class_text(class_with_part(av, part("sub2"))), "none");
    }
}

TEST(base_classes_depend_on_alignment)
{
    CHECK_STRING(class_text(phys_base_class(phys("vgpr2_vgpr3"))), "vreg_64_align2");
    CHECK_STRING(class_text(phys_base_class(phys("vgpr1_vgpr2"))), "vreg_64");
    CHECK_STRING(class_text(phys_base_class(special_regs.vcc)), "sreg_64");
    CHECK_STRING(class_text(phys_base_class(special_regs.mode)), "none");
}

TEST(calls_preserve_only_whole_registers)
{
    Subtarget gfx908 = processor("gfx908", NULL);
    Subtarget gfx90a = processor("gfx90a", NULL);
    RegMask mask = convention_mask(CONVENTION_C, &gfx908);
    CHECK(mask == regmask_by_name("csr_amdgpu", strlen("csr_amdgpu")));
    CHECK(regmask_preserves(mask, phys("vgpr46_vgpr47")));
    CHECK(!regmask_preserves(mask, phys("vgpr47_vgpr48")));
    CHECK(!convention_saves(CONVENTION_C, &gfx908, phys("agpr32")));
    CHECK(convention_saves(CONVENTION_C, &gfx90a, phys("agpr32")));
    CHECK(convention_saves(CONVENTION_GFX, &gfx908, phys("sgpr4")));
    CHECK(!convention_saves(CONVENTION_KERNEL, &gfx908, phys("vgpr40")));
}
