#include "tests/target/names.h"

TEST(every_opcode_is_found_by_its_name)
{
    for (uint32_t index = 0; index < opcode_count; index++) {
        OpcodeName name = opcode_name_at(index);
        test_context("%s", name.text);
        const Opcode *found = opcode(name.text);
        CHECK(found && found == opcode(name.text));
        CHECK_STRING(found->name, name.text);
    }
    CHECK(!opcode("") && !opcode("V_ADD_U32") && !opcode("V_ADD_U32_e3"));
}

TEST(every_known_opcode_is_in_the_tables)
{
    for (unsigned known = OP_OTHER + 1; known < OP_COUNT; known++)
        CHECK_INT(opcode_known(known)->known, known);
    CHECK_INT(opcode("V_ADD_U32_e64")->known, OP_OTHER);
}

TEST(opcodes_describe_their_operands)
{
    const Opcode *carry = opcode("V_ADDC_U32_e32");
    CHECK_INT(carry->implicit_def_count, 1);
    CHECK_INT(carry->implicit_use_count, 2);
    CHECK_INT(opcode_implicit_register(carry, 0), special_regs.vcc);
    CHECK_INT(opcode_implicit_register(carry, 2), special_regs.exec);
    CHECK_INT(opcode_tied_def(opcode("V_FMAC_F32_e32"), 3), 0);
    CHECK_INT(opcode_tied_def(opcode("V_FMAC_F32_e32"), 2), -1);
    CHECK(opcode_early_clobber(opcode("V_MFMA_F32_16X16X1F32_e64"), 0));
    CHECK(opcode("V_MOV_B32_e32")->flags & OPCODE_REMATERIALISABLE);
    CHECK(opcode("DBG_LABEL")->flags & OPCODE_DEBUG);
    CHECK(!(opcode("SI_SPILL_S32_TO_VGPR")->flags & OPCODE_ANY_SPILL));
}

static const char *loaded_class(const char *cpu)
{
    Subtarget subtarget = processor(cpu, NULL);
    return class_text(opcode_operand_class(opcode("GLOBAL_LOAD_DWORDX2"), 0, &subtarget));
}

TEST(operand_classes_follow_the_hardware_mode)
{
    CHECK_STRING(loaded_class("gfx908"), "vreg_64");
    CHECK_STRING(loaded_class("gfx90a"), "av_64_align2");
    CHECK_STRING(loaded_class("gfx1250"), "vreg_64_align2");
}

static const char *spill_name(const char *cpu, const char *rc, bool wwm, bool store)
{
    Subtarget subtarget = processor(cpu, NULL);
    return opcode_spill(class_named(rc), wwm, store, &subtarget)->name;
}

TEST(spill_pseudos_follow_class_and_processor)
{
    CHECK_STRING(spill_name("gfx90a", "sreg_64", false, true), "SI_SPILL_S64_SAVE");
    CHECK_STRING(spill_name("gfx900", "vreg_96", false, false), "SI_SPILL_V96_RESTORE");
    CHECK_STRING(spill_name("gfx908", "vgpr_32", false, true), "SI_SPILL_AV32_SAVE");
    CHECK_STRING(spill_name("gfx908", "vgpr_32", true, true), "SI_SPILL_WWM_V32_SAVE");
    CHECK_STRING(spill_name("gfx908", "av_32", true, false), "SI_SPILL_WWM_AV32_RESTORE");
    CHECK_STRING(spill_name("gfx1100", "vgpr_16", false, true), "SI_SPILL_V16_SAVE");
    CHECK_STRING(spill_name("gfx900", "vreg_64", true, true), "SI_SPILL_V64_SAVE");
}

TEST(images_and_mfmas_know_their_other_forms)
{
    unsigned first = 0;
    CHECK_INT(opcode_image_addresses(opcode("IMAGE_STORE_V4_V3_nsa_gfx10"), &first), 3);
    CHECK_INT(first, 1);
    CHECK_INT(opcode_image_addresses(opcode("IMAGE_STORE_V4_V3_gfx10"), &first), 0);
    CHECK_STRING(opcode_agpr_form(opcode("V_MFMA_F32_16X16X1F32_mac_vgprcd_e64"))->name,
                 "V_MFMA_F32_16X16X1F32_mac_e64");
}

static OpcodeFlags guessed(const char *name)
{
    return opcode_invent(test_arena(), name, strlen(name))->flags;
}

TEST(unknown_opcodes_are_guessed_cautiously)
{
    CHECK(guessed("V_FUTURE_e64") & OPCODE_VALU);
    CHECK(guessed("V_FUTURE_e64") & OPCODE_SIDE_EFFECTS);
    CHECK(guessed("S_FUTURE_B64_term") & OPCODE_TERMINATOR);
    CHECK(guessed("SI_SPILL_S2048_SAVE") & OPCODE_SGPR_SPILL);
    CHECK(guessed("FUTURE") & OPCODE_MAY_STORE);
}
