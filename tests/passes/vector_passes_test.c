/* The passes after the VGPR round. The expected decisions are LLVM 22's. */
#include "tests/harness/test.h"

static const char images[] = "tests/passes/data/image-addresses.mir";
static const char mfmas[] = "tests/passes/data/mfma-unspill.mir";

TEST(image_addresses_move_to_the_lowest_free_run)
{
    CHECK_CONTAINS(output_of(REGSCOPE("alloc", "--function=gathered", images)),
                   "$vgpr0, killed renamable $vgpr1, killed renamable $vgpr2,");
    CHECK_CONTAINS(
        output_of(REGSCOPE("trace", "--format=decisions", "--function=gathered", images)),
        "unassign %2\nunassign %0\nunassign %1\n"
        "assign %2 $vgpr0\nassign %0 $vgpr1\nassign %1 $vgpr2\n");
}

TEST(image_addresses_go_back_rather_than_scatter_others)
{
    CHECK_CONTAINS(
        output_of(REGSCOPE("trace", "--format=decisions", "--function=conflicting", images)),
        "assign %0 $vgpr2\nunassign %2\nunassign %1\nunassign %0\n"
        "assign %2 $vgpr2\nassign %1 $vgpr1\nassign %0 $vgpr0\n");
    CHECK_CONTAINS(output_of(REGSCOPE("trace", images)), "cannot move image address %2\n");
}

TEST(an_mfma_chain_moves_to_agprs_and_frees_a_spill)
{
    CHECK_CONTAINS(output_of(REGSCOPE("trace", "--format=decisions", mfmas)),
                   "unassign %2\nunassign %1\nassign %2 $agpr0_agpr1_agpr2_agpr3\n"
                   "assign %1 $agpr0_agpr1_agpr2_agpr3\nassign %6 $vgpr1\n");
    const char *code = output_of(REGSCOPE("alloc", mfmas));
    CHECK_INT(count_occurrences(code, "$agpr0_agpr1_agpr2_agpr3 = V_MFMA_F32_4X4X1F32_e64"), 2);
    CHECK_LACKS(code, "SI_SPILL");
    CHECK_LACKS(code, "spill-slot");
}
