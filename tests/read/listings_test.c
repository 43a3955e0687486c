/* Dumps and assembly. */
#include "base/memory.h"
#include "tests/read/load.h"

TEST(a_dump_gives_each_function_its_snapshots)
{
    const Module *module = load_text(read_file("tests/read/data/passes.dump")).module;
    CHECK_INT(module_kind(module), INPUT_DUMP);
    CHECK_INT(module_function_count(module), 2);
    CHECK_INT(module_snapshot_count(module, 0), 2);
    CHECK_STRING(module_snapshot(module, 0, 0)->pass, "greedy");
    CHECK_STRING(module_snapshot(module, 0, 0)->title, "Greedy Register Allocator");
    CHECK_STRING(module_snapshot(module, 0, 1)->pass, "virt-reg-rewriter");
    CHECK(module_snapshot(module, 1, 0)->before && !module_snapshot(module, 0, 0)->before);
    CHECK_INT(load_snapshot(module, 0, 1)->vregs.count, 0);
}

TEST(a_dump_is_read_like_mir)
{
    const Function *fn =
        load_snapshot(load_text(read_file("tests/read/data/passes.dump")).module, 0, 0);
    CHECK_STRING(fn->subtarget.cpu, "gfx90a");
    CHECK_STRING(edges_text(fn), "0:2,1 1: 2:");
    CHECK_INT(fn->blocks.items[0]->successors.items[0].probability, 0x60000000);
    CHECK(fn->frame.items[0]->dead && fn->frame.items[1]->spill_slot);
    CHECK_INT(instr_spill_slot(nth_instr(fn, 1)), 1);
    CHECK_INT(nth_instr(fn, 3)->operands[1].imm, 1);
    CHECK_INT(nth_instr(fn, 3)->operands[4].imm, 4 | 1 << 3);
    CHECK_INT(nth_instr(fn, 5)->operands[3].kind, OPERAND_REGMASK);
    CHECK(bundle_first(nth_instr(fn, 7)) == nth_instr(fn, 6));
    CHECK_INT(nth_instr(fn, 7)->line, 33);
}

TEST(every_pass_of_a_real_compile_loads)
{
    Run run = SHELL("%s -mcpu=gfx1100 -start-before=greedy -print-after-all samples/nbody.mir "
                    "-o /dev/null",
                    require_tool("llc-22"));
    CHECK_STATUS(run, 0);
    const Module *module = load_text(run.err).module;
    CHECK(module_snapshot_count(module, 0) > 30);
    for (uint32_t i = 0; i < module_snapshot_count(module, 0); i++)
        CHECK(load_snapshot(module, 0, i)->instr_count > 100);
}

/* Such as `OPCODE v0,scc <- v1,exec`. */
static const char *effect(const Instr *instr)
{
    const char *lists[2] = {"", ""};
    FOR_OPERANDS (op, instr) {
        const char **list = &lists[!operand_is_def(op)];
        if (op->reg)
            *list = test_format("%s%s%s", *list, **list ? "," : "", phys_short_name(op->reg).text);
    }
    return test_format("%s %s <- %s", instr->opcode->name, lists[0], lists[1]);
}

TEST(assembly_gets_its_defs_and_uses)
{
    static const char *const cases[][2] = {
        {"v_add_co_u32_e32 v0, vcc, s1, v2", "V_ADD_CO_U32_e32 v0,vcc <- s1,v2,exec"},
        {"v_add_u32_e32 v0, vcc, s1, v2", "V_ADD_U32_e32 v0,vcc <- s1,v2,exec"},
        {"v_add_nc_u32_e32 v0, s1, v2", "V_ADD_U32_e32 v0 <- s1,v2,exec"},
        {"v_mad_u64_u32 v[0:1], null, v2, 3, 0", "V_MAD_U64_U32_e64 v[0:1] <- v2,exec"},
        {"v_cmpx_eq_u32_e64 s[2:3], v0, v1", "V_CMPX_EQ_U32_e64 s[2:3],exec <- v0,v1,exec"},
        {"v_cmpx_eq_u32_e32 v0, v1", "V_CMPX_EQ_U32_e32 exec <- v0,v1,exec"},
        {"v_writelane_b32 v3, s4, 7", "V_WRITELANE_B32 v3 <- s4,v3"},
        {"v_accvgpr_write_b32 a1, v2", "V_ACCVGPR_WRITE_B32_e64 a1 <- v2,exec"},
        {"s_and_not1_saveexec_b64 s[0:1], vcc", "S_ANDN2_SAVEEXEC_B64 s[0:1],exec,scc <- vcc,exec"},
        {"s_cmp_lg_u32 s0, 0", "S_CMP_LG_U32 scc <- s0"},
        {"s_cbranch_vccz .LBB0_1", "S_CBRANCH_VCCZ  <- vcc"},
        {"s_load_b64 s[0:1], s[2:3], 0x0", "S_LOAD_B64 s[0:1] <- s[2:3]"},
        {"global_store_dword v[0:1], v2, off", "GLOBAL_STORE_DWORD  <- v[0:1],v2,exec"},
        {"flat_atomic_add v[0:1], v2", "FLAT_ATOMIC_ADD  <- v[0:1],v2,exec"},
        {"flat_atomic_add v3, v[0:1], v2 glc", "FLAT_ATOMIC_ADD v3 <- v[0:1],v2,exec"},
        {"ds_storexchg_rtn_b32 v0, v1, v2", "DS_STOREXCHG_RTN_B32 v0 <- v1,v2,exec"},
        {"image_load v0, v1, s[0:7] dmask:0x1 a16", "IMAGE_LOAD v0 <- v1,s[0:7],exec"},
        {"global_load_async_to_lds_b32 v0, v1, s[0:1]",
         "GLOBAL_LOAD_ASYNC_TO_LDS_B32  <- v0,v1,s[0:1],exec"},
        {"ds_write_b32 v0, v1", "DS_WRITE_B32  <- v0,v1,exec"},
        {"ds_read_u16_d16_hi v0, v1", "DS_READ_U16_D16_HI v0 <- v1,v0,exec"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_STRING(effect(nth_instr(load_good(cases[i][0]), 0)), cases[i][1]);
}

TEST(a_listing_has_functions_blocks_and_edges)
{
    Loaded loaded = load_text(read_file("tests/read/data/listing.s"));
    CHECK_STRING(loaded.messages, "");
    CHECK_INT(module_function_count(loaded.module), 2);
    CHECK_INT(loaded.fn->subtarget.wave_size, 32);
    CHECK_STRING(edges_text(loaded.fn), "0:2,1 1:2 2:");
    CHECK(!function_is_cut(loaded.fn));
    const Function *far = load_snapshot(loaded.module, 1, 0);
    CHECK_STRING(edges_text(far), "0:2,4 4:3 2:3 3:");
    CHECK(!function_is_cut(far));
}

TEST(the_half_of_a_pair_that_reads_comes_first)
{
    const Function *fn = load_good(read_file("tests/read/data/listing.s"));
    CHECK_STRING(instr_text(fn, nth_instr(fn, 1), 0), "v_dual_add_f32 v4, v1, v3");
    CHECK_STRING(effect(nth_instr(fn, 2)), "V_MOV_B32_e32 v1 <- v2,exec");
}

TEST(marked_scratch_accesses_become_spills_of_single_words)
{
    const Function *fn = load_good(read_file("tests/read/data/listing.s"));
    CHECK_STRING(effect(nth_instr(fn, 6)), "IMPLICIT_DEF v5 <- ");
    CHECK_INT(instr_spill_slot(nth_instr(fn, 8)), NO_FRAME_OBJECT);
    CHECK_STRING(effect(nth_instr(fn, 11)), "SI_SPILL_V32_SAVE  <- v2,exec");
    CHECK_STRING(effect(nth_instr(fn, 15)), "SI_SPILL_V32_RESTORE v0 <- exec");
    CHECK_INT(instr_spill_slot(nth_instr(fn, 15)), instr_spill_slot(nth_instr(fn, 11)));
    CHECK_INT(fn->frame.count, 3);
}

TEST(an_excerpt_is_cut_and_gives_away_its_wave_size)
{
    Loaded loaded = load_with("It goes wrong here:\n```\n"
                              "  s_cbranch_execz .LBB3_9\n"
                              "  ...\n"
                              ".LBB3_7:\n"
                              "  scratch_store_b32 off, v1, off offset:4   <--- too early\n"
                              "  s_or_b32 exec_lo, exec_lo, s0\n```\n",
                              &(LoadOptions){0});
    CHECK(function_is_cut(loaded.fn));
    CHECK_INT(loaded.fn->subtarget.wave_size, 32);
    CHECK_STRING(edges_text(loaded.fn), "0: 7:");
    CHECK_INT(instr_spill_slot(nth_instr(loaded.fn, 1)), 0);
    Loaded wide = load_with("s_or_b64 exec, exec, s[0:1]\n", &(LoadOptions){.cpu = "gfx1100"});
    CHECK_INT(wide.fn->subtarget.wave_size, 64);
}

TEST(malformed_assembly_is_refused_with_its_cause)
{
    CHECK_CONTAINS(load_bad("s_nop 0\nv_mov_b32 v[3:1], 0\n"), "2:11: error: there is no register");
    CHECK_CONTAINS(load_bad("s_nop 0\nmovl %eax, %ebx\n"), "2:1: error: expected an AMDGPU");
    CHECK_CONTAINS(load_bad("s_mov_b64 exec\n"), "s_mov_b64 lacks an operand");
}

TEST(every_command_copes_with_an_excerpt)
{
    const char *path = temp_file("cut.s", "v_mov_b32 v0, 1\ns_or_b64 exec, exec, s[0:1]\n");
    const char *const commands[] = {"check", "pressure", "prologue", "screenshot",
                                    "diff --prologue=llvm19 --prologue=llvm22"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        CHECK_STATUS(SHELL("regscope %s %s", commands[i], path), 0);
}
