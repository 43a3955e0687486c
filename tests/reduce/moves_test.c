/* The promises of a draft, under moves that no symptom holds back. */
#include "mir/read/module.h"
#include "reduce/lead.h"
#include "reduce/moves.h"
#include "tests/harness/test.h"

/* The text after one move on the instructions from `first` to `end`, or NULL if it is refused. */
static const char *moved(const char *mir, const Move *move, Aim aim)
{
    Diag diag = {0};
    Module *module =
        module_from_text("test.mir", mir, strlen(mir), &(LoadOptions){.cpu = "gfx900"}, &diag);
    CHECK(module);
    Function *fn = module_load(module, 0, &diag);
    CHECK(fn);
    Draft draft = draft_new(fn, roles_find(&fn->arena, fn), false);
    draft_detach(&draft);
    Text text = {0};
    if (move->apply(&draft, aim))
        draft_write(&draft, &text);
    const char *result = text.count ? test_format("%s", text_string(&text)) : NULL;
    text_free(&text);
    draft_free(&draft);
    function_free(fn);
    module_free(module);
    diag_free(&diag);
    return result;
}

/* %1 is undefined for the lanes that take the first arm, which do not read it again. */
static const char if_else[] =
    "---\nname: f\ntracksRegLiveness: true\nbody: |\n"
    "  bb.0:\n    liveins: $vgpr0\n"
    "    %1:vgpr_32 = V_NOT_B32_e32 $vgpr0, implicit $exec\n"     /* 0 */
    "    %2:sreg_64 = V_CMP_EQ_U32_e64 0, %1, implicit $exec\n"   /* 1 */
    "    %3:sreg_64 = COPY $exec, implicit-def $exec\n"           /* 2 */
    "    %4:sreg_64 = S_AND_B64 %3, %2, implicit-def dead $scc\n" /* 3 */
    "    %5:sreg_64 = S_XOR_B64 %4, %3, implicit-def dead $scc\n" /* 4 */
    "    %9:vgpr_32 = IMPLICIT_DEF\n"                             /* 5 */
    "    $exec = S_MOV_B64_term %4\n"                             /* 6 */
    "    S_CBRANCH_EXECZ %bb.2, implicit $exec\n"                 /* 7 */
    "  bb.1:\n"
    "    %9:vgpr_32 = V_ADD_U32_e32 1, %1, implicit $exec\n" /* 8 */
    "    %1:vgpr_32 = IMPLICIT_DEF\n"                        /* 9 */
    "  bb.2:\n"
    "    %6:sreg_64 = S_OR_SAVEEXEC_B64 %5, implicit-def $exec, implicit-def $scc, implicit $exec\n"
    "    %7:sreg_64 = S_AND_B64 $exec, %6, implicit-def $scc\n" /* 11 */
    "    $exec = S_XOR_B64_term $exec, %7, implicit-def $scc\n" /* 12 */
    "    S_CBRANCH_EXECZ %bb.4, implicit $exec\n"               /* 13 */
    "  bb.3:\n"
    "    %9:vgpr_32 = V_ADD_U32_e32 2, %1, implicit $exec\n" /* 14 */
    "  bb.4:\n"
    "    $exec = S_OR_B64 $exec, %7, implicit-def $scc\n"    /* 15 */
    "    %9:vgpr_32 = V_ADD_U32_e32 3, %9, implicit $exec\n" /* 16 */
    "    S_ENDPGM 0, implicit %9\n...\n";

TEST(a_def_goes_only_if_its_readers_get_another_value)
{
    CHECK(!moved(if_else, &remove_instrs, (Aim){0, 1, 0}));
    CHECK(!moved(if_else, &remove_instrs, (Aim){8, 9, 0}));
    CHECK(!moved(if_else, &remove_instrs, (Aim){14, 15, 0}));
    CHECK_LACKS(moved(if_else, &remove_instrs, (Aim){9, 10, 0}), "%0:vgpr_32 = IMPLICIT_DEF");
}

TEST(a_span_past_the_end_takes_in_no_instruction_that_the_move_adds)
{
    const char *text = moved(if_else, &make_constant, (Aim){14, 100000, 0});
    CHECK_INT(count_occurrences(text, "V_MOV_B32_e32 0"), 2);
    CHECK_LACKS(text, "V_ADD_U32_e32 3,");
}

TEST(exec_is_only_changed_by_whole_regions)
{
    for (uint32_t id = 10; id < 14; id++) {
        CHECK(!moved(if_else, &remove_instrs, (Aim){id, id + 1, 0}));
        CHECK(!moved(if_else, &remove_regions, (Aim){id, id + 1, 2}));
    }
    const char *first_arm = moved(if_else, &remove_regions, (Aim){6, 7, 1});
    CHECK_CONTAINS(first_arm, "V_ADD_U32_e32 1,");
    CHECK_LACKS(first_arm, "V_ADD_U32_e32 2,");
    CHECK_LACKS(first_arm, "sreg_64");
    CHECK_CONTAINS(moved(if_else, &remove_regions, (Aim){6, 7, 2}), "V_ADD_U32_e32 2,");
}

TEST(no_way_through_a_region_leaves_a_read_without_its_value)
{
    CHECK(!moved(if_else, &remove_regions, (Aim){6, 7, 0}));
    const char *both_arms = moved(if_else, &remove_regions, (Aim){6, 7, 3});
    CHECK(!both_arms || !strstr(both_arms, "V_ADD_U32_e32 2,"));
}

TEST(llvm_verifies_whatever_the_moves_make)
{
    static const Move *const moves[] = {&remove_regions,   &fold_branches,    &merge_blocks,
                                        &remove_instrs,    &remove_registers, &keep_only_reads,
                                        &remove_operands,  &make_constant,    &swap_instrs,
                                        &retire_registers, &redirect_reads};
    const char *llc = require_tool("llc-22");
    const char *mir = read_file("samples/nbody.mir");
    uint64_t state = 1;
    unsigned made = 0;
    for (unsigned turn = 0; turn < 300; turn++) {
        uint32_t first = test_random(&state) % count_occurrences(strstr(mir, "\nbody:"), "\n    ");
        const Move *move = moves[turn % (sizeof moves / sizeof *moves)];
        const char *next =
            moved(mir, move, (Aim){first, first + 1 + turn % 24, test_random(&state)});
        mir = next ? next : mir;
        if (!next || ++made % 10)
            continue;
        test_context("turn %u, %s", turn, move->doing);
        CHECK_STATUS(RUN_WITH_INPUT(mir, llc, "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900",
                                    "-x=mir", "-run-pass=liveintervals", "-verify-machineinstrs",
                                    "-o", "-"),
                     0);
    }
    CHECK(made >= 30);
}
