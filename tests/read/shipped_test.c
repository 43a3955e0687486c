/* Disassembly, descriptors, dumps in their other forms, and the names of other releases. */
#include "tests/read/shipped.h"

#include "base/memory.h"
#include "tests/read/load.h"

TEST(disassembly_has_the_blocks_of_its_assembly)
{
    static const char *const names[] = {SHIPPED("table.s"), SHIPPED("relocations.dis"),
                                        SHIPPED("gdb.dis"), SHIPPED("aco.dis")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_context("%s", names[i]);
        const Function *fn = load_good(read_file(names[i]));
        CHECK_INT(fn->blocks.count, 3);
        CHECK_INT(fn->blocks.items[2]->predecessors.count, 2);
        CHECK(!function_is_cut(fn));
        CHECK_FINDINGS(REGSCOPE("check", names[i]), LOST_LANES);
    }
}

TEST(what_gdb_and_mesa_print_around_the_code_is_skipped)
{
    const char *gdb = read_file(SHIPPED("gdb.dis"));
    CHECK_FINDINGS(check_text(test_replace(gdb, "=> ", "5\t  s_x = 5;\n#if 1\n=> ")), LOST_LANES);
    CHECK_FINDINGS(check_text(test_replace(gdb, ">:\t", ">:\t00 1c 84 be\t")), LOST_LANES);
    CHECK_FINDINGS(check_text(test_replace(gdb, "1  # 0x", "0x")), LOST_LANES);
    const char *shader =
        test_format("shader: MESA_SHADER_COMPUTE\nname: main\nAfter RA:\nBB0\n"
                    "/* logical preds: */\n\tv1: %%1:v[0] = p_startpgm\n\ts_endpgm\n\n%s",
                    read_file(SHIPPED("aco.dis")));
    CHECK_FINDINGS(check_text(test_format("%s%s", shader, shader)), LOST_LANES "; " LOST_LANES);
}

TEST(disassembly_is_read_in_any_section_of_code)
{
    const char *text = read_file(SHIPPED("relocations.dis"));
    CHECK_FINDINGS(check_text(test_replace(text, " .text:", " .kernels:")), LOST_LANES);
    CHECK_STATUS(check_text(test_replace(text, " .text:", " .rodata:")), 2);
}

TEST(a_spill_is_known_however_its_address_is_made)
{
    static const char *const names[] = {SHIPPED("large_frame_offset.s"),
                                        SHIPPED("large_frame_vgpr.s"), SHIPPED("large_frame_sp.s"),
                                        SHIPPED("spill_b16.s")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_context("%s", names[i]);
        CHECK_FINDINGS(REGSCOPE("check", names[i]), LOST_LANES);
    }
}

TEST(gfx1250_names_high_vgprs_by_a_mode)
{
    const char *text = read_file(SHIPPED("high_write_bare.s"));
    CHECK_STRING(phys_short_name(nth_instr(load_good(text), 7)->operands[0].reg).text, "v256");
    CHECK_STATUS(check_text(text), 0);
    CHECK_STATUS(check_text(test_replace(text, "msb 64", "msb 0")), 1);
}

TEST(an_instruction_left_as_data_is_not_passed_over)
{
    const char *text = test_replace(read_file(SHIPPED("table.s")), "v_add_u32_e32 v1, 5, v1",
                                    "s_nop 0\n.long 0x68020285");
    Loaded loaded = load_text(text);
    CHECK_CONTAINS(loaded.messages, "16:1: warning: this instruction is not decoded");
    CHECK(function_is_cut(loaded.fn));
}

TEST(a_kernel_jumps_to_a_computed_label_and_never_returns)
{
    static const char text[] = ".type k,@function\nk:\n s_getpc_b64 s[0:1]\n s_add_i32 s2, far, 4\n"
                               " s_add_u32 s0, s0, s2\n s_setpc_b64 s[0:1]\n"
                               "near:\n s_endpgm\nfar:\n s_endpgm\n";
    CHECK_STRING(edges_text(load_good(text)), "0:2 1: 2:");
    CHECK(!function_is_cut(load_good(text)));
    CHECK(function_is_cut(load_good(test_replace(text, "s2, far", "s2, s7"))));
}

TEST(a_descriptor_gives_the_preloaded_registers)
{
    const char *text = read_file(SHIPPED("descriptor.s"));
    CHECK_FINDINGS(check_text(text), "");
    CHECK_CONTAINS(check_text(test_replace(text, "v0, s[0:3]", "v0, s[8:11]")).out,
                   "s[8:11] is read, but nothing has written it");
}

TEST(a_descriptor_gives_the_wave_size_and_lds)
{
    const char *text = test_replace(read_file(SHIPPED("descriptor.s")), "gfx900", "gfx1030");
    CHECK_INT(load_good(text)->subtarget.wave_size, 32);
    const Function *fn = load_good(
        test_replace(text, ".amdhsa_kernarg_size 32",
                     ".amdhsa_wavefront_size32 0\n.amdhsa_group_segment_fixed_size 8192"));
    CHECK_INT(fn->subtarget.wave_size, 64);
    CHECK_STRING(attribute_value(&fn->attributes, "amdgpu-lds-size"), "8192");
}

TEST(each_processor_of_a_text_bundle_is_checked_apart)
{
    const char *text =
        test_format("# __CLANG_OFFLOAD_BUNDLE____START__ host-x86_64-unknown-linux-gnu-\n"
                    "main: # @main\n.type main,@function\n pushq %%rbp\n"
                    "# __CLANG_OFFLOAD_BUNDLE____START__ hip-amdgcn-amd-amdhsa--gfx900\n%s%s",
                    read_file(SHIPPED("table.s")), read_file(SHIPPED("high_write_bare.s")));
    Run run = check_text(text);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "<stdin>:22: error: bb.2 of @k, in part 1 (gfx900): the store");
    CHECK_CONTAINS(run.out, " in 2 functions\n");
    CHECK_CONTAINS(REGSCOPE_WITH_INPUT(text, "pressure", "--run=2", "-").out, "gfx1250 wave32");
}

TEST(assembly_for_the_preprocessor_is_refused)
{
    CHECK_CONTAINS(load_bad("s_nop 0\n#if WAVE64\ns_nop 1\n#endif\n"),
                   "2:1: error: this needs the C preprocessor");
}

TEST(an_assignment_that_no_instruction_names_needs_no_assembler)
{
    const char *text =
        test_format("It runs with\nexec = 0\nv1 = junk\n%s",
                    test_replace(read_file(SHIPPED("table.s")), "s_endpgm", "size = 8\ns_endpgm"));
    CHECK_FINDINGS(
        SHELL("PATH=/nonexistent %s check %s", require_tool("regscope"), temp_file("k.s", text)),
        LOST_LANES);
}

TEST(every_form_of_dump_shows_the_same_fault)
{
    static const char *const flags[] = {"-print-before-all",
                                        "-print-changed",
                                        "-print-changed=diff",
                                        "-print-changed=cdiff-quiet",
                                        "-enable-new-pm -print-after-all",
                                        "-enable-new-pm -print-changed=diff"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        test_context("%s", flags[i]);
        Run llc = SHELL("%s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -start-before=greedy %s %s -o "
                        "/dev/null",
                        require_tool("llc-22"), flags[i], SHIPPED("pending.mir"));
        CHECK_STATUS(llc, 0);
        CHECK_FINDINGS(check_text(llc.err), "error bb.1 clobbered-lanes");
    }
}

TEST(a_dump_may_begin_before_instruction_selection)
{
    Run llc = RUN_WITH_INPUT("define amdgpu_kernel void @k() { ret void }", require_tool("llc-22"),
                             "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-print-before-all");
    CHECK_FINDINGS(check_text(llc.err), "");
}

TEST(an_unknown_processor_is_read_as_its_nearest_relative)
{
    static const char *const pairs[][2] = {
        {"gfx940", "gfx942"}, {"gfx941", "gfx942"}, {"gfx1170", "gfx1153"}, {"gfx1310", "gfx1201"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Loaded loaded = load_with("s_endpgm\n", &(LoadOptions){.cpu = pairs[i][0]});
        CHECK_STRING(loaded.fn->subtarget.cpu, pairs[i][1]);
        CHECK_CONTAINS(loaded.messages, test_format("nearest relative, %s", pairs[i][1]));
    }
    CHECK(!load_with("s_endpgm\n", &(LoadOptions){.cpu = "gfx94"}).module);
}

TEST(a_triple_may_name_a_family)
{
    static const char *const pairs[][2] = {{"amdgpu9.4-amd-amdhsa", "gfx9-4-generic"},
                                           {"amdgpu11-amd-amdhsa", "gfx11-generic"},
                                           {"amdgpu9.0a", "gfx90a"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        CHECK_STRING(
            load_with("S_ENDPGM 0\n", &(LoadOptions){.triple = pairs[i][0]}).fn->subtarget.cpu,
            pairs[i][1]);
}

TEST(short_tuple_names_and_split_from_are_understood)
{
    const Function *fn =
        load_good("name: f\nregisters:\n  - { id: 0, class: sgpr_128 }\n"
                  "  - { id: 1, class: sgpr_128, split-from: '%0' }\n"
                  "body: |\n  bb.0:\n    %0 = COPY $sgpr4_128\n    %1 = COPY %0\n");
    CHECK_CONTAINS(instr_text(fn, nth_instr(fn, 0), 0), "$sgpr4_sgpr5_sgpr6_sgpr7");
    CHECK_INT(fn->vregs.items[1]->parent, fn->vregs.items[0]->reg);
}
