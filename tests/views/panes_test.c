/* What each pane shows. */
#include "tests/views/screen.h"

TEST(header_names_the_function_budget_and_rule)
{
    const char *header = row_with(screen(EVICT, ""), "evict.mir");
    CHECK_CONTAINS(
        header, "@evict  replay of LLVM 22  gfx900 wave64  VGPRs 4 (amdgpu-num-vgpr)  rule llvm22");
    CHECK_LACKS(header, "error");
    CHECK_CONTAINS(row_with(screen(MISCOMPILE, ""), "rule llvm22"), "1 error");
}

TEST(blocks_pane_shows_loops_edges_and_pressure)
{
    const char *shown = screen(LOOP_SPLIT, "");
    CHECK_CONTAINS(row_with(shown, "↻bb.1"), "3 ↑1,2");
    CHECK_CONTAINS(row_with(shown, "5*→3"), "bb.2    ■■■■■■■");
    CHECK_CONTAINS(row_with(screen(LOOP_SPLIT, "1jj"), "│▸"), "bb.2  ← bb.1");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "1vv"), "vgpr/4");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "1v"), "sgpr/");
}

TEST(code_pane_shows_pressure_ranges_and_assignments)
{
    const char *shown = screen(EVICT, "e");
    CHECK_CONTAINS(row_with(shown, "%5 = V_MUL_F32_e32 %3, %4"), "5* │  │  ●  ●  ┬");
    CHECK_CONTAINS(row_with(shown, "%6 = V_ADD_F32_e32"), "┴  ┴");
    CHECK_CONTAINS(shown, "%0:v0 = V_LSHLREV_B32_e32 2, v0");
}

TEST(code_pane_marks_inserted_code_by_its_step)
{
    CHECK_CONTAINS(screen(EVICT, "s"), "» SI_SPILL_V32_SAVE");
    CHECK_CONTAINS(screen(EVICT, "s]"), "+ SI_SPILL_V32_SAVE");
    CHECK_LACKS(screen(EVICT, "s["), "SI_SPILL_V32_SAVE");
}

TEST(code_pane_shades_exec_regions_and_draws_the_prologue)
{
    const char *shown = screen(DIVERGENT, "OG");
    CHECK_CONTAINS(row_with(shown, "bb.1  in if"), "░");
    CHECK_CONTAINS(row_with(shown, "exec = S_OR_B64"), "░0");
    CHECK_LACKS(row_with(shown, "S_ENDPGM"), "░");
    CHECK(strstr(shown, "exec = S_OR_B64") < strstr(shown, "┄┄ prologue ends"));
}

TEST(long_instructions_are_shortened_and_x_shows_all)
{
    const char *shown = screen(DIVERGENT, "/V_CMP_LT<Enter>");
    CHECK_CONTAINS(shown, "V_CMP_LT_F32_e64 0, %3 …");
    CHECK_LACKS(shown, "implicit $exec");
    CHECK_CONTAINS(screen(DIVERGENT, "/V_CMP_LT<Enter>x"),
                   "V_CMP_LT_F32_e64 0, 0, 0, %3, 0, implicit $mode, implicit $exec");
}

TEST(map_shows_holders_clashes_and_the_victim)
{
    const char *shown = screen(EVICT, "e3O");
    CHECK_CONTAINS(row_with(shown, " v0 "), "%0");
    CHECK_CONTAINS(row_with(shown, " v0 "), "×");
    CHECK_CONTAINS(row_with(shown, "▸v1 "), "┄%2┄");
    CHECK_CONTAINS(row_with(screen(EVICT, "e]3O"), "▸v1 "), "■%5■");
    CHECK_CONTAINS(shown, "4 in use");
}

TEST(map_zooms_and_pans)
{
    const char *whole = row_with(screen(LOOP_SPLIT, "3O"), "bb.0");
    CHECK_CONTAINS(whole, "bb.3");
    CHECK_LACKS(screen(LOOP_SPLIT, "3O++"), "bb.3");
    const char *panned = screen(LOOP_SPLIT, "3O+llllll");
    CHECK_CONTAINS(panned, "bb.3");
    CHECK_LACKS(panned, "bb.0");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "3O+llllll="), whole);
    CHECK_CONTAINS(screen(LOOP_SPLIT, "3O+-"), whole);
}

TEST(queue_pane_follows_the_step)
{
    CHECK_CONTAINS(screen(EVICT, "5O"), "empty");
    const char *shown = screen(EVICT, "e5O");
    CHECK_CONTAINS(row_with(shown, "%8"), "assign 0.00694");
    CHECK(strstr(shown, "%6") < strstr(shown, "%9"));
    CHECK_LACKS(shown, "%5");
}

TEST(step_pane_gives_the_decision_and_its_numbers)
{
    const char *shown = screen(EVICT, "e4O");
    CHECK_CONTAINS(shown, "Step 10: %5 evicts %2 from v1");
    CHECK_CONTAINS(shown, "0.00463");
    CHECK_CONTAINS(screen(EVICT, "s4O"), "» bb.0 SI_SPILL_V32_SAVE");
}

TEST(selection_pane_leads_to_all_that_a_register_touches)
{
    const char *shown = screen(EVICT, "e6O");
    CHECK_CONTAINS(shown, "def bb.0 %5 = V_MUL_F32_e32");
    CHECK_CONTAINS(shown, "use bb.0 %7 = V_SUB_F32_e32");
    CHECK_CONTAINS(shown, "interferes with %0 %3 %4");
    CHECK_CONTAINS(shown, "step 11 (later) assign %5 to v1");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "t6O"), "cut into %6 %7");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "t:%6<Enter>6O"), "cut from %2 by step 14");
}

TEST(why_not_this_register)
{
    const char *shown = screen(EVICT, "e:why v2<Enter>");
    CHECK_CONTAINS(shown, "Why not v2 for %5?");
    CHECK_CONTAINS(shown, "%3 (weight");
    CHECK_CONTAINS(screen(EVICT, "e3j"), "Why not v2 for %5?");
    CHECK_CONTAINS(screen(EVICT, "eov1<Enter>"), "Nothing is in the way");
    CHECK_CONTAINS(screen(EVICT, "eov9<Enter>"), "It is reserved");
    CHECK_CONTAINS(screen(EVICT, "eos9<Enter>"), "not in the class vgpr_32");
}

TEST(live_pane_says_why_so_many)
{
    const char *shown = screen(LOOP_SPLIT, "^7O");
    CHECK_CONTAINS(shown, "VGPRs here: 5 live, 0 assigned");
    CHECK_CONTAINS(shown, "1 over the budget of 4");
    CHECK(strstr(shown, "%5      3") < strstr(shown, "%0      1"));
    CHECK_CONTAINS(row_with(shown, "%2      1"), "bb.3 +3       bb.0 GLOBAL_LOAD");
    CHECK_CONTAINS(row_with(screen(EVICT, ":bank sgpr<Enter>7O"), "s4 "), "on entry");
    CHECK_CONTAINS(screen(KERNEL, "^"), "must go to gain one");
}

TEST(masks_pane_says_which_lanes_are_on)
{
    CHECK_CONTAINS(screen(DIVERGENT, "8"), "The function's own lanes are on.");
    const char *shown = screen(DIVERGENT, ":bb.1<Enter>j8O");
    CHECK_CONTAINS(shown, "Only some lanes are on.");
    CHECK_CONTAINS(row_with(shown, "narrow"), "exec = S_MOV_B64_term");
    CHECK_CONTAINS(row_with(shown, "restore bb.2"), "exec = S_OR_B64");
    CHECK_CONTAINS(screen(DIVERGENT, ":bb.2<Enter>8O"), "admitted as");
}

TEST(slots_pane_shows_lanes_and_sharing)
{
    static const char file[] = "samples/lessons/6-sgpr-spills.mir";
    CHECK_CONTAINS(screen(file, "9"), "Nothing is spilled");
    const char *coloured = screen(file, ")9O");
    CHECK_CONTAINS(coloured, "╰ shares");
    CHECK_CONTAINS(row_with(coloured, "%stack.0"), "v5 lane");
    const char *apart = screen(file, "):colouring off<Enter>9O");
    CHECK_LACKS(apart, "shares");
    CHECK_CONTAINS(row_with(apart, "%stack.1"), "v5 lane");
    CHECK_CONTAINS(row_with(screen(EVICT, ")9O"), "%stack.0"), "%2     4 B scratch");
}

TEST(budget_pane_gives_each_reserved_register_its_purpose)
{
    const char *shown = screen("samples/lessons/6-sgpr-spills.mir", ")BO");
    CHECK_CONTAINS(shown, "budget  live    in use");
    CHECK_CONTAINS(row_with(shown, "s0-s3"), "scratch descriptor");
    CHECK_CONTAINS(shown, "wwmReservedRegs: v5");
}

/* With no key at all, and on the smallest usual terminal. */
TEST(explorer_opens_on_the_wrong_spill_its_step_and_its_cause)
{
    const char *shown = screen_sized(MISCOMPILE, "", "80x24");
    CHECK_CONTAINS(row_with(shown, "│▸"), "» SI_SPILL_V32_SAVE");
    CHECK_CONTAINS(shown, "Step 57: spill");
    CHECK_INT(step_shown(shown), 57);
    const char *cause = strstr(shown, row_with(shown, "vcc_lo = S_MOV_B32 1022"));
    CHECK(cause < strstr(shown, "↑ this ended the prologue"));
}

TEST(findings_pane_links_to_each_part_and_step)
{
    const char *shown = screen(MISCOMPILE, "0O");
    CHECK_CONTAINS(shown, "from step 22 (sgpr round)");
    CHECK_INT(step_shown(screen(MISCOMPILE, "0/step 22<Enter><Enter>")), 22);
    CHECK_INT(step_shown(screen(MISCOMPILE, "(!")), 57);
    CHECK_CONTAINS(screen(EVICT, "0"), "found nothing wrong");
    CHECK_CONTAINS(screen(EVICT, "!"), "no findings");
}

TEST(compare_pane_starts_where_the_rules_part)
{
    const char *shown = screen(MISCOMPILE, "cllvm17<Enter>");
    CHECK_INT(step_shown(shown), 22);
    CHECK_CONTAINS(row_with(shown, "llvm22: errors 1"), "llvm17: errors 0");
    CHECK_CONTAINS(row_with(shown, "▸░0»"), "S_MOV_B32 1022");
    CHECK_CONTAINS(row_with(shown, "▸░0»"), "<");
    CHECK_CONTAINS(row_with(screen(MISCOMPILE, "cllvm17<Enter>]"), "step 23:"), "┊ step 23:");
    CHECK_LACKS(screen(MISCOMPILE, "cllvm17<Enter><Esc>"), "llvm17");
    CHECK_CONTAINS(screen(EVICT, "cllvm17<Enter>"), "they never part");
}

TEST(lesson_pane_reads_on_and_hides)
{
    Run first = REGSCOPE("learn", "eviction", "--size=80x24");
    CHECK_CONTAINS(first.out, "Eviction and weights");
    Run next = REGSCOPE("learn", "eviction", "--size=80x24", "--keys=L");
    CHECK_LACKS(next.out, "Eviction and weights");
    CHECK_CONTAINS(next.out, "Only a heavier value");
    CHECK_LACKS(REGSCOPE("learn", "eviction", "--size=250x90", "--keys=L").out, "Lesson");
    CHECK_CONTAINS(screen(EVICT, "L"), "No lesson is open");
}

TEST(timeline_marks_events_and_the_present_step)
{
    CHECK_CONTAINS(row_with(screen_sized(EVICT, "", "60x16"), "step 0 of 20"),
                   "▲│·p││····e······S··p");
    CHECK_CONTAINS(row_with(screen_sized(EVICT, "e", "60x16"), "vgpr step 10 of 20"),
                   "·│·p││····▲·");
    CHECK_CONTAINS(row_with(screen(MISCOMPILE, "("), "step 0 of"), "!");
}

TEST(hints_follow_the_focus_and_help_closes)
{
    CHECK_CONTAINS(screen(EVICT, "3"), "zoom");
    CHECK_LACKS(screen(EVICT, ""), "zoom");
    CHECK_CONTAINS(screen(EVICT, "?"), "next, previous eviction");
    CHECK_CONTAINS(screen(EVICT, "<F1>G"), "on the timeline");
    CHECK_STRING(screen(EVICT, "?q]"), screen(EVICT, "]"));
}
