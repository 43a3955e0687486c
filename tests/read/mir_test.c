/* What the reader makes of well-formed MIR, and what the printer makes of that. */
#include "base/memory.h"
#include "mir/edit.h"
#include "mir/read/highlight.h"
#include "tests/read/load.h"

static const char syntax_path[] = "tests/read/data/syntax.mir";

TEST(registers_are_numbered_as_first_met)
{
    const Function *fn = load_good(read_file(syntax_path));
    const char *const order[] = {"%4", "%9", "%2", "%sum", "%30", "%31", "%32", "%33"};
    CHECK_INT(fn->vregs.count, COUNT_OF(order));
    for (uint32_t i = 0; i < COUNT_OF(order); i++)
        CHECK_STRING(reg_name(fn, i | REG_VIRTUAL_BIT).text, order[i]);
    CHECK_INT(fn->vregs.items[0]->hints.items[0], 1 | REG_VIRTUAL_BIT);
    CHECK_INT(fn->vregs.items[2]->hints.items[0], special_regs.vcc);
    CHECK(fn->vregs.items[1]->wwm && !fn->vregs.items[0]->wwm);
    CHECK_INT(fn->next_vreg_label, 34);
}

TEST(operand_lists_have_defs_backwards_and_then_uses)
{
    const Function *fn = load_good(read_file(syntax_path));
    const unsigned positions[] = {4, 3, 5, 8, 9};
    size_t count = 0;
    FOR_MENTIONS (op, fn, function_find_vreg(fn, "%30"))
        CHECK(count < COUNT_OF(positions) && op->instr == nth_instr(fn, positions[count++]));
    CHECK_INT(count, COUNT_OF(positions));
}

TEST(opcodes_imply_ties_and_early_clobbers)
{
    const Function *fn = load_good(read_file(syntax_path));
    CHECK_INT(nth_instr(fn, 2)->operands[3].tied, 1);
    CHECK(nth_instr(fn, 2)->flags & INSTR_NO_FP_EXCEPT);
    CHECK(nth_instr(fn, 5)->operands[0].flags & OPERAND_EARLY_CLOBBER);
    CHECK_INT(nth_instr(fn, 11)->operands[3].tied, 6);
    CHECK(bundle_first(nth_instr(fn, 10)) == nth_instr(fn, 8));
    CHECK(!instr_is_bundled(nth_instr(fn, 11)));
}

TEST(memory_operands_give_flags_sizes_and_objects)
{
    const Function *fn = load_good(read_file(syntax_path));
    CHECK_INT(nth_instr(fn, 1)->memory->flags, MEMORY_LOAD | MEMORY_CONSTANT);
    CHECK_INT(nth_instr(fn, 9)->memory->flags, MEMORY_STORE | MEMORY_VOLATILE | MEMORY_ORDERED);
    CHECK_INT(nth_instr(fn, 9)->memory->bytes, 4);
    CHECK_INT(nth_instr(fn, 13)->memory->frame, 0);
}

TEST(attributes_and_function_info_are_read)
{
    const Function *fn = load_good(read_file(syntax_path));
    CHECK_STRING(fn->subtarget.cpu, "gfx908");
    CHECK_INT(fn->attributes.convention, CONVENTION_GFX);
    CHECK_STRING(attribute_value(&fn->attributes, "amdgpu-num-sgpr"), "64");
    CHECK_STRING(attribute_value(&fn->attributes, "nounwind"), "");
    CHECK_INT(fn->budget.registers[BANK_VGPR], 24);
    CHECK_STRING(phys_name(fn->info.vgpr_for_agpr_copy).text, "$vgpr23");
    CHECK_STRING(phys_name(fn->info.wwm_reserved.items[0]).text, "$vgpr20");
    CHECK(fn->info.has_calls && !fn->info.is_entry);
    CHECK_INT(fn->info.occupancy, 10);
    CHECK_INT(fn->info.max_alignment, 16);
    CHECK(fn->frame.items[1]->sgpr_spill && fn->frame.items[1]->spill_slot);
    CHECK_INT(fn->blocks.items[0]->live_ins.items[1].lanes, 3);
}

/* The figures are those that llc-22 prints for the same bodies. */
TEST(edges_get_the_probabilities_of_llvm)
{
    const Function *listed = load_good(read_file(syntax_path));
    CHECK_STRING(edges_text(listed), "7:1,3 1:3 3:");
    CHECK_INT(listed->blocks.items[0]->successors.items[0].probability, 0x2aaaaaab);
    CHECK_INT(listed->blocks.items[0]->successors.items[1].probability, 0x55555555);

    const Function *guessed = load_good("bb.0:\n S_CBRANCH_SCC1 %bb.2\n S_CBRANCH_SCC1 %bb.3\n"
                                        "bb.1:\n successors:\nbb.2:\n S_BRANCH %bb.0\n"
                                        "bb.3:\n %0:sreg_32 = PHI $sgpr0, %bb.0\n");
    CHECK_STRING(edges_text(guessed), "0:2,3,1 1: 2:0 3:");
    CHECK_INT(guessed->blocks.items[0]->successors.items[0].probability, 0x2aaaaaaa);
}

TEST(wave32_takes_either_spelling_of_vcc)
{
    const char *text = "# RUN: llc -mcpu=gfx1030\nbb.0:\n"
                       "  V_CMP_EQ_U32_e32 0, $vgpr0, implicit-def $vcc, implicit $exec\n"
                       "  S_CBRANCH_VCCZ %bb.0, implicit $vcc_lo\n";
    const Function *fn = load_good(text);
    CHECK_INT(nth_instr(fn, 0)->operands[2].reg, special_regs.vcc_lo);
    CHECK_INT(nth_instr(fn, 1)->operand_count, 2);
    CHECK_CONTAINS(file_text(fn), "S_CBRANCH_VCCZ %bb.0, implicit $vcc\n");
}

TEST(the_processor_comes_from_the_most_specific_place)
{
    const char *own = "--- |\n  define void @f() \"target-cpu\"=\"gfx90a\" { ret void }\n...\n"
                      "name: f\nbody: |\n  bb.0:\n";
    Loaded loaded = load_with(own, &(LoadOptions){.cpu = "gfx1100"});
    CHECK_STRING(loaded.fn->subtarget.cpu, "gfx90a");
    CHECK_CONTAINS(loaded.messages, "wins over --mcpu=gfx1100");

    const char *run = "# RUN: llc -mtriple=amdgpu10.30 \\\n"
                      "# RUN:   -mattr=+wavefrontsize64 --stress-regalloc 3\nbb.0:\n";
    loaded = load_with(run, &(LoadOptions){0});
    CHECK_STRING(loaded.fn->subtarget.cpu, "gfx1030");
    CHECK_INT(loaded.fn->subtarget.wave_size, 64);
    CHECK_INT(loaded.fn->budget.stress, 3);
    CHECK(!loaded.fn->subtarget.hsa);
    CHECK_STRING(load_with(run, &(LoadOptions){.cpu = "gfx803"}).fn->subtarget.cpu, "gfx803");

    loaded = load_with("bb.0:\n", &(LoadOptions){0});
    CHECK(loaded.fn->subtarget.hsa);
    CHECK_CONTAINS(loaded.messages, "note: no processor is named, so assuming gfx900");
}

TEST(names_from_other_releases_get_one_warning_each)
{
    Loaded loaded = load_text("name: f\nnovelty: 1\nbody: |\n  bb.0:\n"
                              "    %0:vreg_64_future = shiny V_FUTURE_B64 1\n    V_FUTURE_B64 %0\n"
                              "    $vgpr0 = V_ADD_F32_e64 $vgpr1, $vgpr2\n"
                              "    INLINEASM &\"\", sideeffect attdialect, reguse:VReg_64, %0\n");
    CHECK_INT(count_occurrences(loaded.messages, "warning:"), 5);
    CHECK_STRING(loaded.fn->vregs.items[0]->rc->name, "vreg_64");
    CHECK(nth_instr(loaded.fn, 0)->opcode == nth_instr(loaded.fn, 1)->opcode);
    CHECK(instr_has(nth_instr(loaded.fn, 2), OPCODE_UNKNOWN));
    CHECK_INT(nth_instr(loaded.fn, 3)->operands[2].imm,
              1 | 1 << 3 | (class_named("vreg_64")->id + 1) << 16);
}

TEST(operands_that_allocation_ignores_keep_their_spelling)
{
    static const char *const lines[] = {
        "S_DELAY_ALU .id0_VALU_DEP_2_skip_NEXT_id1_VALU_DEP_3",
        "CFI_INSTRUCTION offset $sgpr30, -8",
        "%0:_(s32) = G_FCONSTANT float 1.000000e+00",
        ("DBG_VALUE $noreg, 0, !1, !DIExpression(DW_OP_constu, 5), "
         "debug-location !DILocation(line: 1, scope: !2)"),
        "$sgpr0 = S_MOV_B32 target-flags(amdgpu-abs32-lo) @\"a, b\" - 4",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const Function *fn = load_good(test_format("bb.0:\n%s\n", lines[i]));
        CHECK_STRING(instr_text(fn, nth_instr(fn, 0), 0), lines[i]);
    }
}

TEST(styles_choose_names_and_detail)
{
    const Function *fn = load_good(read_file(syntax_path));
    CHECK_STRING(instr_text(fn, nth_instr(fn, 2), 0),
                 "%sum:vgpr_32 = nofpexcept V_MAC_F32_e32 %4, %9, undef %sum, implicit $mode, "
                 "implicit $exec");
    CHECK_STRING(instr_text(fn, nth_instr(fn, 2), PRINT_BRIEF | PRINT_LLVM_NUMBERS),
                 "%3 = V_MAC_F32_e32 %0, %1, %3");
    CHECK_CONTAINS(instr_text(fn, nth_instr(fn, 13), 0), "into %stack.5.buffer + 4,");
    CHECK_CONTAINS(instr_text(fn, nth_instr(fn, 13), PRINT_LLVM_NUMBERS), "%stack.0.buffer + 4,");
}

static const char *body_of(const char *file)
{
    CHECK_CONTAINS(file, "\nbody:");
    return strstr(file, "\nbody:");
}

static const char *printed_syntax_file(void)
{
    Loaded loaded = load_text(read_file(syntax_path));
    CHECK(loaded.fn);
    Text text = {0};
    print_module_header(&text, loaded.module);
    const char *file = test_format("%s%s", text_string(&text), file_text(loaded.fn));
    text_free(&text);
    return file;
}

TEST(a_printed_function_loads_as_it_was)
{
    const char *printed = printed_syntax_file();
    const Function *again = load_good(printed);
    CHECK_INT(again->budget.registers[BANK_VGPR], 24);
    CHECK_STRING(edges_text(again), "0:1,2 1:2 2:");
    CHECK_STRING(body_of(file_text(again)),
                 test_replace(body_of(printed), "%fixed-stack.1", "%fixed-stack.0"));
}

TEST(llc_reads_a_printed_function_as_it_reads_the_original)
{
    const char *llc = require_tool("llc-22");
    const char *read =
        test_format("%s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -run-pass=none -x mir -o -", llc);
    /* Each reading by llc renumbers named registers and fixed objects. */
    const char *unnumbered = "sed -E -e '1,/^liveins:/d' -e 's/%([0-9]+|sum)/%N/g'";
    Run printed =
        SHELL("%s %s | %s", read, temp_file("printed.mir", printed_syntax_file()), unnumbered);
    Run original = SHELL("%s %s | %s | %s", read, syntax_path, read, unnumbered);
    CHECK_STRING(printed.err, "");
    CHECK_CONTAINS(printed.out, "SI_RETURN");
    CHECK_STRING(printed.out, original.out);
}

static const char *coloured(InputKind kind, const char *line)
{
    static const char letters[HIGHLIGHT_KINDS + 1] = "OVPCKNBTSM;";
    char *marks = (char *)test_format("%*s", (int)strlen(line), "");
    Highlighter *highlighter = highlighter_new(kind);
    HighlightSpans spans = {0};
    highlight_line(highlighter, line, strlen(line), &spans);
    FOR_EACH (span, spans)
        memset(marks + span->start, letters[span->kind], span->end - span->start);
    vec_free(spans);
    highlighter_free(highlighter);
    return marks;
}

TEST(highlighting_follows_the_grammars)
{
    CHECK_STRING(coloured(INPUT_MIR, "undef %1.sub0 = OP $m0, -4, %bb.1, %stack.0, @f :: (load"),
                 /*              */ "KKKKK VVCCCCC   OO PPP  NN  BBBBB  TTTTTTTT  SS MMMMMMMM");
    CHECK_STRING(coloured(INPUT_ASSEMBLY, "ds_read_b64 v[0:1], v2 offset:8 ; why"),
                 /*                   */ "OOOOOOOOOOO PPPPPP  PP KKKKKKKK ;;;;;");
}
