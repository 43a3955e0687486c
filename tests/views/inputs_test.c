/* What the explorer opens, and what it makes of odd files and windows. */
#include "base/memory.h"
#include "tests/views/screen.h"
#include "views/screen/symbols.h"

static const char *function_named(const char *name, const char *body)
{
    return test_format("---\nname: %s\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    %s\n"
                       "    S_ENDPGM 0\n...\n",
                       name, body);
}

TEST(a_malformed_function_does_not_keep_the_others_shut)
{
    const char *path =
        temp_file("mixed.mir", test_format("%s%s", function_named("bad", "%0:vgpr_32 = = ="),
                                           function_named("good", "S_NOP 0")));
    CHECK_CONTAINS(screen(path, ""), "@good 2/2");
    const char *shown = screen(path, "fk<Enter>");
    CHECK_CONTAINS(shown, "mixed.mir:6:");
    CHECK_CONTAINS(shown, "^");
    CHECK_CONTAINS(screen(path, "fk<Enter>q"), "S_NOP 0");

    Run run = REGSCOPE(path, "--function=bad");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "mixed.mir:6:");
}

TEST(code_with_phis_can_be_viewed)
{
    const char *path =
        temp_file("ssa.mir",
                  function_named(
                      "ssa", "%0:vgpr_32 = IMPLICIT_DEF\n  bb.1:\n    %1:vgpr_32 = PHI %0, %bb.0"));
    const char *shown = screen(path, "");
    CHECK_CONTAINS(shown, "%1 = PHI %0, %bb.0");
    CHECK_CONTAINS(shown, "cannot allocate");
}

TEST(allocated_code_and_assembly_open_on_their_error)
{
    const char *allocated = temp_path("allocated.mir");
    CHECK_STATUS(REGSCOPE("alloc", MISCOMPILE, "-o", allocated), 0);
    CHECK_CONTAINS(row_with(screen(allocated, ""), "│▸"), "SI_SPILL_V32_SAVE v2");
    CHECK_CONTAINS(screen(allocated, "9O"), "4 B scratch");
    Run run = REGSCOPE("screenshot", allocated, "--input", MISCOMPILE, "--keys=0O");
    CHECK_CONTAINS(run.out, "lane run");

    const char *shown = screen("tests/views/data/excerpt.s", "3");
    CHECK_CONTAINS(row_with(shown, "│▸"), "buffer_store_dword v2");
    CHECK_CONTAINS(row_with(shown, " v0 "), "░░░");
}

TEST(a_dump_steps_from_pass_to_pass)
{
    static const char dump[] = "tests/views/data/passes.dump";
    CHECK_CONTAINS(screen(dump, ""), "pass 3 of 3");
    CHECK_CONTAINS(screen(dump, ":bb.1<Enter>"), "SI_SPILL_V32_SAVE");
    CHECK_LACKS(screen(dump, ":bb.1<Enter>["), "SI_SPILL_V32_SAVE");
    CHECK_CONTAINS(screen(dump, "Pg<Enter>"), "pass 1 of 3");
    CHECK_CONTAINS(screen(dump, "[:allocate<Enter>r"), "step 1 of");
}

TEST(a_dump_opens_at_the_pass_to_blame)
{
    const char *dump = temp_path("all.dump");
    CHECK_STATUS(SHELL("%s -mcpu=gfx900 -start-before=greedy -print-after-all %s -o - 2>%s",
                       require_tool("llc-22"), MISCOMPILE, dump),
                 0);
    const char *shown = screen(dump, "");
    CHECK_CONTAINS(shown, "(greedy)");
    CHECK_CONTAINS(row_with(shown, "│▸"), "SI_SPILL_V32_SAVE");
}

TEST(ir_shows_the_replay_and_what_llc_made)
{
    const char *llc = test_format("--llc=%s", require_tool("llc-22"));
    const char *path = temp_file(
        "f.ll", "target triple = \"amdgcn-amd-amdhsa\"\n"
                "define float @f(float %x) {\n  %y = fmul float %x, %x\n  ret float %y\n}\n");
    const char *compiled = output_of(REGSCOPE("screenshot", path, llc, "--keys=)"));
    CHECK_CONTAINS(row_with(compiled, "@f"), "llc-22 22.");
    CHECK_CONTAINS(compiled, "v0 = V_MUL_F32");
    const char *replayed = output_of(REGSCOPE("screenshot", path, llc, "--keys=:llc<Enter>"));
    CHECK_CONTAINS(row_with(replayed, "@f"), "what-if replay of LLVM 22");
    CHECK_CONTAINS(replayed, "by regscope's allocator");
    Run back = REGSCOPE("screenshot", path, llc, "--keys=:vgprs 9<Enter>:llc<Enter>");
    CHECK_CONTAINS(row_with(back.out, "@f"), "llc-22 22.");
}

TEST(running_out_of_registers_is_shown_at_its_step)
{
    const char *shown = screen("tests/cli/data/too-few.mir", "");
    CHECK(step_shown(shown) > 0);
    CHECK_CONTAINS(shown, "error");
    CHECK_CONTAINS(screen(EVICT, "b0<Enter>!"), "error");
}

static void check_size(const char *shown, int width, unsigned height)
{
    int widest = 0;
    CHECK_INT(count_occurrences(shown, "\n"), height);
    for (const char *row = shown; *row; row += strcspn(row, "\n") + 1)
        widest = MAX(widest, symbols_width(row, strcspn(row, "\n")));
    CHECK_INT(widest, width);
}

TEST(every_size_is_filled_or_gets_a_message)
{
    check_size(screen_sized(KERNEL, "s", "80x24"), 80, 24);
    check_size(screen_sized(KERNEL, "s", "60x16"), 60, 16);
    const char *large = screen_sized(KERNEL, "s", "250x70");
    check_size(large, 250, 70);
    CHECK_CONTAINS(large, "VGPRs here");
    CHECK_CONTAINS(screen_sized(KERNEL, "", "59x30"), "The window is 59x30; regscope needs 60x16");
    CHECK_STRING(screen_sized(KERNEL, "]j", "1x1"), "T\n");
    CHECK_STRING(screen_sized(EVICT, "e<Resize 5,5><Resize 120,40>", "80x24"), screen(EVICT, "e"));
}

TEST(a_files_text_stays_text_in_every_format)
{
    const char *path = temp_file(
        "odd.mir", function_named("\"a\\e[2J\\a\\x9b\\u202e<b>&世界e\\u0301\"", "S_NOP 0"));
    const char *text = screen(path, "");
    CHECK_CONTAINS(text, "@a�[2J���<b>&世界e\u0301");
    check_size(text, 120, 40);
    CHECK_LACKS(REGSCOPE("screenshot", path, "--format=ansi", "--keys=f").out, "\033[2J");
    const char *svg = REGSCOPE("screenshot", path, "--format=svg").out;
    CHECK_CONTAINS(svg, "&#60;b&#62;&#38;");
    CHECK_LACKS(svg, "\033");
}

TEST(ascii_mode_has_a_stand_in_for_every_symbol)
{
    static const char *const scripts[] = {"", "3", "?G", "cllvm17<Enter>)", ")9"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const char *ascii = REGSCOPE("screenshot", MISCOMPILE, "--ascii", "--keys", scripts[i]).out;
        CHECK_INT(count_occurrences(ascii, "?"),
                  count_occurrences(screen(MISCOMPILE, scripts[i]), "?"));
        for (const char *at = ascii; *at; at++)
            CHECK((unsigned char)*at < 0x80);
    }
}

TEST(a_mistyped_key_lists_the_names)
{
    Run run = REGSCOPE("screenshot", EVICT, "--keys=]<Entr>");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "unknown key '<Entr>'; choose from <Enter>");
    CHECK_STATUS(REGSCOPE("screenshot", EVICT, "--keys=<Click 3>"), 2);
    CHECK_CONTAINS(screen(EVICT, "/a<b"), "/a<b_");
}
