/* Stepping, jumping, searching, what-ifs and the mouse. */
#include "base/memory.h"
#include "tests/views/screen.h"

static const char *cursor_row(const char *file, const char *keys)
{
    return row_with(screen(file, test_format("%s%s", keys, "2O")), "▸");
}

TEST(keys_step_by_kind)
{
    static const struct {
        const char *keys;
        unsigned step;
    } cases[] = {
        {"]]]", 3},
        {"]]][", 2},
        {"[", 0},
        {")", 18},
        {")]", 18},
        {")(", 0},
        {"}", 10},
        {"}}", 14},
        {"}}}", 16},
        {"}}}}", 16},
        {"){", 16},
        {"e", 10},
        {"t", 14},
        {"s", 16},
        {")E", 10},
        {")T", 14},
        {")S", 16},
        {"r", 1},
        {":step 12<Enter>", 12},
        {":7<Enter>", 7},
        {": st  9 <Enter>", 9},
        {":5<Enter>):<Up><Enter>", 5},
        {":12<Esc>", 0},
        {":123<Backspace><Enter>", 12},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_INT(step_shown(screen(LOOP_SPLIT, cases[i].keys)), cases[i].step);
}

TEST(a_step_looks_the_same_by_any_route)
{
    const char *direct = screen(LOOP_SPLIT, ":14<Enter>2Og");
    CHECK_STRING(screen(LOOP_SPLIT, ")[[[[2Og"), direct);
    CHECK_STRING(screen(LOOP_SPLIT, "s(]]]]]]]]]]]]]]2Og"), direct);
}

TEST(play_runs_until_a_key_or_the_end)
{
    CHECK_INT(step_shown(screen(EVICT, "<Tick>")), 0);
    CHECK_CONTAINS(screen(EVICT, "<Space><Tick><Tick>"), "play  step 2 of");
    CHECK_INT(step_shown(screen(EVICT, "<Space><Tick><Space><Tick>")), 1);
    CHECK_LACKS(screen(EVICT, ")<Space><Tick>"), " play");
}

TEST(watching_stops_only_for_a_register_and_its_pieces)
{
    const char *shown = screen(LOOP_SPLIT, ":%2<Enter>w]]");
    CHECK_CONTAINS(shown, "watching %2");
    CHECK_CONTAINS(shown, "evicts %0 and %2");
    CHECK_CONTAINS(screen(LOOP_SPLIT, ":%2<Enter>wt]"), "assign %7");
    CHECK_INT(step_shown(screen(LOOP_SPLIT, ":%2<Enter>ww]")), 1);
}

TEST(colon_goes_to_places)
{
    CHECK_CONTAINS(cursor_row(LOOP_SPLIT, ":bb.2<Enter>"), "bb.2  ←");
    CHECK_CONTAINS(cursor_row(LOOP_SPLIT, ":%5<Enter>"), "%5 = GLOBAL_LOAD");
    CHECK_CONTAINS(cursor_row(EVICT, ":32r<Enter>"), "S_LOAD_DWORDX2_IMM");
    CHECK_CONTAINS(cursor_row(EVICT, ":line 29<Enter>"), "%5 = V_MUL");
    CHECK_CONTAINS(cursor_row(EVICT, "):%stack.0<Enter>"), "SI_SPILL_V32_SAVE");
    CHECK_CONTAINS(screen(EVICT, "):v3<Enter>"), "holds %4");
    CHECK_INT(step_shown(screen(LOOP_SPLIT, ":%7<Enter>")), 14);
}

TEST(a_wrong_command_says_what_is_valid)
{
    CHECK_CONTAINS(screen(EVICT, ":99<Enter>"), "the last is 20");
    CHECK_CONTAINS(screen(EVICT, ":bb.9<Enter>"), "There is no bb.9");
    CHECK_CONTAINS(screen(EVICT, ":%nothing<Enter>"), "There is no %nothing");
    CHECK_CONTAINS(screen(EVICT, ":frob<Enter>"), "step, line");
    CHECK_CONTAINS(screen(EVICT, ":vgprs many<Enter>"), "Expected a number");
    CHECK_CONTAINS(screen(EVICT, ":rule llvm99<Enter>"), "pr109439");
    CHECK_CONTAINS(screen(EVICT, ":com<Tab>pr10<Tab>"), ":compare pr109439_");
}

TEST(from_an_instruction_to_its_registers_and_back)
{
    CHECK_CONTAINS(screen(EVICT, "/%5 =<Enter>ll"), "%3 vgpr_32");
    CHECK_CONTAINS(screen(EVICT, "/%5 =<Enter>h"), "%4 vgpr_32");
    CHECK_CONTAINS(cursor_row(EVICT, "/%5 =<Enter>lld"), "%3 = GLOBAL_LOAD");
    CHECK_CONTAINS(cursor_row(EVICT, "/%5 =<Enter>llu"), "%6 = V_ADD");
    CHECK_CONTAINS(cursor_row(EVICT, "e6/use<Enter><Enter>"), "%7 = V_SUB");
    CHECK_CONTAINS(screen(EVICT, "e6/interferes<Enter>l<Enter>"), "%3 vgpr_32");
    CHECK_INT(step_shown(screen(EVICT, ")/RESTORE<Enter>i")), 17);
}

TEST(back_undoes_every_jump_and_forward_redoes_it)
{
    static const char *const jumps[] = {
        "}",
        ")",
        "G",
        "u",
        "s",
        ":bb.2<Enter>",
        ":%3<Enter>",
        "/ENDPGM<Enter>",
        ":vgprs 3<Enter>",
        ":rule llvm17<Enter>",
        "<Click 9,38>",
    };
    const char *before = screen(LOOP_SPLIT, "e<Esc>y");
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        const char *after = row_with(screen(LOOP_SPLIT, test_format("e%sy", jumps[i])), "--keys");
        CHECK_LACKS(before, after);
        CHECK_CONTAINS(screen(LOOP_SPLIT, test_format("e%s<lt>y", jumps[i])),
                       row_with(before, "--keys"));
        CHECK_CONTAINS(screen(LOOP_SPLIT, test_format("e%s<Backspace>>y", jumps[i])), after);
    }
}

TEST(search_is_incremental_wraps_and_minds_capitals)
{
    CHECK_CONTAINS(row_with(screen(EVICT, "O/v_mul"), "▸"), "%5 = V_MUL");
    CHECK_CONTAINS(cursor_row(EVICT, "/v_mul<Esc>"), "bb.0");
    CHECK_CONTAINS(cursor_row(EVICT, "/v_mul<Enter>n"), "%8 = V_MUL");
    CHECK_CONTAINS(cursor_row(EVICT, "/v_mul<Enter>nN"), "%5 = V_MUL");
    CHECK_CONTAINS(screen(EVICT, "/v_mul<Enter>N"), "wrapped");
    CHECK_CONTAINS(screen(EVICT, "/V_mul<Enter>"), "not in this pane");
    CHECK_CONTAINS(screen(MISCOMPILE, "/%9<Enter>"), "not in this pane");
    CHECK_CONTAINS(cursor_row(MISCOMPILE, "/%93<Enter>"), "%93");
}

TEST(peaks_come_highest_first)
{
    CHECK_CONTAINS(screen(LOOP_SPLIT, "^"), "Highest peak: 5 VGPRs are live here, in bb.2");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "^^"), "Next peak: 3 VGPRs are live here, in bb.0");
}

TEST(any_pane_can_be_maximised)
{
    for (const char *key = "1234567890B"; *key; key++) {
        const char *shown = screen(EVICT, test_format("%cO", *key));
        CHECK_CONTAINS(shown, test_format("─[%c ", *key));
        CHECK_LACKS(shown, "─┬");
        CHECK_STRING(screen(EVICT, test_format("%cOO", *key)),
                     screen(EVICT, test_format("%c", *key)));
    }
    CHECK_CONTAINS(screen(EVICT, "<Tab>"), "[3 Registers]");
    CHECK_CONTAINS(screen(EVICT, "<S-Tab>"), "[5 Queue]");
}

TEST(what_if_keeps_the_place_and_says_what_changed)
{
    const char *shown = screen(EVICT, "eb5<Enter>");
    CHECK_CONTAINS(shown, "VGPRs 5");
    CHECK_CONTAINS(shown, "spills 1 → 0");
    CHECK_CONTAINS(shown, "assign %5 to");
    CHECK_CONTAINS(row_with(shown, "│▸"), "V_MUL_F32_e32 %3, %4");
    CHECK_CONTAINS(screen(EVICT, "b5<Enter>bauto<Enter>"), "VGPRs 4 (amdgpu-num-vgpr)");
    CHECK_CONTAINS(screen(MISCOMPILE, "pllvm17<Enter>"), "errors 1 → 0");
}

TEST(the_shared_command_line_reopens_the_view)
{
    const char *path = temp_file("it's a $file.mir", read_file(LOOP_SPLIT));
    static const char keys[] = "b3<Enter>t:%0<Enter>jjv7O";
    const char *line = row_with(screen_sized(path, test_format("%sy", keys), "400x40"), "--keys");
    Run run = SHELL("%s screenshot %s --size=400x40", "regscope", line + strlen("regscope"));
    CHECK_STATUS(run, 0);
    CHECK_STRING(run.out, screen_sized(path, keys, "400x40"));
}

TEST(the_mouse_selects_scrolls_and_drags)
{
    CHECK_CONTAINS(cursor_row(LOOP_SPLIT, "<Click 70,5>"), "S_LOAD_DWORDX2_IMM");
    CHECK_CONTAINS(screen(LOOP_SPLIT, "<Click 30,4>"), "%0 vgpr_32");
    CHECK_CONTAINS(cursor_row(LOOP_SPLIT, "<Click 2,4>"), "bb.2  ←");
    CHECK_CONTAINS(screen(KERNEL, "<WheelDown 50,8><WheelDown 50,8>"), "↑ bb.0");
    CHECK_INT(step_shown(screen(EVICT, "<Click 1,38><Drag 16,20>")), 5);
    CHECK_INT(step_shown(screen(EVICT, "<Click 1,38><Drag 119,38>")), 20);
    CHECK_INT(step_shown(screen(EVICT, "<Click 50,8><Drag 16,38>")), 0);
    CHECK_INT(step_shown(screen(EVICT, "<Click 3,39>")), 1);
}

TEST(functions_are_picked_from_a_list)
{
    static const char file[] = "tests/cli/data/two.mir";
    CHECK_CONTAINS(screen(file, ""), "@first 1/2");
    CHECK_CONTAINS(screen(file, "fj<Enter>"), "@second 2/2");
    CHECK_CONTAINS(screen(file, ":function second<Enter><lt>"), "@first 1/2");
    CHECK_CONTAINS(REGSCOPE("screenshot", file, "--function=second").out, "@second 2/2");
}
