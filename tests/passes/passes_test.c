/* The rewriter and the passes between the rounds. The expected code is llc-22's, except where a
 * test says otherwise. */
#include "alloc/alloc.h"
#include "analysis/analyse.h"
#include "mir/print/print.h"
#include "tests/harness/test.h"

static const char *data(const char *name)
{
    return test_format("tests/passes/data/%s.mir", name);
}

static const char *allocated(const char *name)
{
    return output_of(REGSCOPE("alloc", data(name)));
}

static const char *rewritten(const char *function)
{
    return output_of(REGSCOPE("alloc", "--function", function, data("rewriting")));
}

TEST(an_identity_copy_goes_unless_its_source_is_undefined)
{
    const char *code = rewritten("identity_copies");
    CHECK_LACKS(code, "COPY");
    CHECK_CONTAINS(code, "renamable $vgpr1 = KILL undef $vgpr1\n");
    CHECK_CONTAINS(code, "implicit killed renamable $vgpr0, implicit killed renamable $vgpr1\n");
}

TEST(lanes_that_leave_a_block_undefined_get_an_implicit_def)
{
    const char *code = rewritten("undefined_lanes");
    CHECK_CONTAINS(code, "$vgpr0 = V_MOV_B32_e32 1, implicit $exec, implicit-def $vgpr2_vgpr3\n");
    CHECK_CONTAINS(code, "liveins: $vgpr0_vgpr1_vgpr2_vgpr3:0x00000000000000F3\n");
}

TEST(a_copy_bundle_is_taken_apart_in_a_safe_order)
{
    CHECK_CONTAINS(rewritten("copy_bundle"), "$sgpr6 = COPY $sgpr5\n    $sgpr5 = COPY $sgpr4\n");
}

TEST(a_debug_value_names_its_register_while_that_is_live_or_else_its_slot)
{
    const char *code = allocated("debug-values");
    CHECK_INT(count_occurrences(code, "DBG_VALUE $vgpr1,"), 1);
    CHECK_INT(count_occurrences(code, "DBG_VALUE %stack.0, 0, !5, !DIExpression()"), 1);
    CHECK_INT(count_occurrences(code, "DBG_VALUE $noreg,"), 1);
}

TEST(sgpr_slots_share_lanes_unless_colouring_is_off)
{
    CHECK_CONTAINS(allocated("slot-colouring"),
                   "$sgpr1 = SI_RESTORE_S32_FROM_VGPR killed $vgpr63, 1");
    CHECK_CONTAINS(output_of(REGSCOPE("alloc", "--keep-sgpr-slots", data("slot-colouring"))),
                   "$sgpr1 = SI_RESTORE_S32_FROM_VGPR killed $vgpr63, 3");
}

TEST(a_store_of_what_was_just_reloaded_goes_with_its_reload)
{
    const char *code = allocated("idle-store");
    CHECK_INT(count_occurrences(code, "SI_SPILL_S32_TO_VGPR"), 1);
    CHECK_INT(count_occurrences(code, "SI_RESTORE_S32_FROM_VGPR"), 1);
}

TEST(colouring_vector_slots_leaves_the_code_alone)
{
    CHECK_CONTAINS(output_of(REGSCOPE("why", data("slot-colouring"), "%7")),
                   "spilled to %stack.4, which colouring moves to %stack.3");
    CHECK_CONTAINS(allocated("slot-colouring"), "SI_SPILL_V32_RESTORE %stack.4");
}

TEST(callee_saves_go_to_the_highest_preserved_vgpr)
{
    const char *code = allocated("callee-saves");
    CHECK_CONTAINS(code, "liveins: $sgpr4, $sgpr30, $sgpr31, $sgpr34, $vgpr47, $sgpr6_sgpr7\n");
    CHECK_CONTAINS(code, "$vgpr47 = SI_SPILL_S32_TO_VGPR killed $sgpr34, 2, $vgpr47\n");
    CHECK_INT(count_occurrences(code, "$sgpr31 = SI_RESTORE_S32_FROM_VGPR $vgpr47, 1\n"
                                      "    $sgpr30 = SI_RESTORE_S32_FROM_VGPR $vgpr47, 0\n"
                                      "    SI_RETURN"),
              2);
    CHECK_CONTAINS(code, "spillPhysVGPRs:\n    - '$vgpr47'");
    CHECK_LACKS(code, "$sgpr100_sgpr101");
}

TEST(callee_saves_stay_in_memory_if_the_call_clobbers_every_vgpr)
{
    const char *code = output_of(REGSCOPE("alloc", "--vgprs=40", data("callee-saves")));
    CHECK_INT(count_occurrences(code, "SI_SPILL_S32_SAVE"), 3);
    CHECK_INT(count_occurrences(code, "SI_SPILL_S32_RESTORE"), 6);
    CHECK_LACKS(code, "_VGPR");
}

TEST(a_carrier_is_defined_above_all_its_accesses)
{
    const char *code = allocated("carrier-def");
    CHECK_CONTAINS(code, "$vgpr63 = IMPLICIT_DEF\n    S_CBRANCH_SCC1");
    CHECK_INT(count_occurrences(code, "SI_SPILL_S32_TO_VGPR"), 3);
    CHECK_CONTAINS(code, "'$sgpr8_sgpr9'");
}

TEST(whole_wave_values_get_registers_of_their_own)
{
    const char *code = allocated("whole-wave");
    CHECK_CONTAINS(code, "    $vgpr40 = V_ADD_U32_e32 $vgpr1, $vgpr1,");
    CHECK_CONTAINS(code, "wwmReservedRegs:\n    - '$vgpr1'\n    - '$vgpr40'\n");
    CHECK_CONTAINS(code, "renamable $vgpr41 = COPY $vgpr1");
}

TEST(a_whole_wave_copy_spares_a_live_scc)
{
    const char *code = allocated("wwm-copies");
    CHECK_CONTAINS(code, "S_OR_SAVEEXEC_B64 -1, implicit-def $exec, implicit-def dead $scc, "
                         "implicit $exec\n    $vgpr1 = COPY $vgpr0\n"
                         "    $exec = S_MOV_B64 killed $sgpr20_sgpr21\n");
    CHECK_CONTAINS(code, "$sgpr20_sgpr21 = S_MOV_B64 killed $exec\n    $exec = S_MOV_B64 -1\n"
                         "    $vgpr2 = COPY $vgpr1\n");
    CHECK_INT(count_occurrences(code, "type: spill-slot"), 2);
}

TEST(an_empty_wwm_pool_is_a_failure_and_allocation_goes_on)
{
    CHECK_CONTAINS(output_of(REGSCOPE("trace", data("no-pool"))),
                   "need 1 VGPR that the code never names, and the budget has 0");
    Run run = REGSCOPE("alloc", data("no-pool"));
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "$sgpr5 = SI_RESTORE_S32_FROM_VGPR killed $vgpr0, 0");
}

/* llc crashes on this. */
TEST(a_whole_wave_value_without_a_register_is_a_failure)
{
    const char *trace = output_of(REGSCOPE("trace", "--vgprs=8", data("whole-wave")));
    CHECK_CONTAINS(trace, "out of registers for %3");
    CHECK_CONTAINS(trace, "clobbered by a call that the value lives across");
    CHECK_CONTAINS(trace, "assign %4 to");
}

TEST(ssa_input_is_refused_with_the_command_that_mends_it)
{
    Run run = REGSCOPE_WITH_INPUT("---\nname: f\nbody: |\n  bb.0:\n    %0:vgpr_32 = IMPLICIT_DEF\n"
                                  "  bb.1:\n    %1:vgpr_32 = PHI %0, %bb.0\n    S_ENDPGM 0\n",
                                  "alloc", "--mcpu=gfx90a", "-");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, ":7: error: cannot allocate f");
    CHECK_CONTAINS(run.err, "-mcpu=gfx90a -stop-before=greedy");
}

static bool cancel(void *calls, Round round, StepId steps, uint32_t queued)
{
    (void)round, (void)steps, (void)queued;
    ++*(unsigned *)calls;
    return false;
}

TEST(cancelling_leaves_the_function_as_it_was)
{
    Diag diag = {0};
    Module *module = module_open("samples/nbody.mir", &(LoadOptions){0}, &diag);
    CHECK(module);
    Function *fn = module_load(module, 0, &diag);
    CHECK(fn);
    Text before = {0};
    Text after = {0};
    function_analyse(fn);
    print_function(&before, fn);

    unsigned calls = 0;
    AllocOptions options = {.rule = prologue_rule_load(test_arena(), NULL, &diag),
                            .progress = cancel,
                            .context = &calls};
    Trace *trace = allocate(fn, &options, &diag);
    print_function(&after, fn);
    CHECK_INT(calls, 1);
    CHECK_INT(trace_last_step(trace), 0);
    CHECK_STRING(text_string(&after), text_string(&before));

    text_free(&before);
    text_free(&after);
    trace_free(trace);
    function_free(fn);
    module_free(module);
    diag_free(&diag);
}

TEST(a_custom_mask_is_written_as_llc_spells_it)
{
    Run run = REGSCOPE_WITH_INPUT("---\nname: f\nbody: |\n  bb.0:\n"
                                  "    S_NOP 0, CustomRegMask($vgpr1, $sgpr0,)\n",
                                  "alloc", "-");
    CHECK_CONTAINS(output_of(run), "S_NOP 0, CustomRegMask($sgpr0,$vgpr1)\n");
}
