/* What can be seen in allocated code without its input, and what is said when some is missing. */
#include "base/memory.h"
#include "tests/check/findings.h"

#define CASES "tests/check/data/cases/"

/* The text without its first line that has `part`. */
static const char *without_line(const char *text, const char *part)
{
    const char *start = strstr(text, part);
    CHECK(start);
    const char *end = strchr(start, '\n');
    while (start[-1] != '\n')
        start--;
    return test_format("%.*s%s", (int)(start - text), text, end + 1);
}

static const char *cut_before(const char *text, const char *part)
{
    const char *end = strstr(text, part);
    CHECK(end);
    return test_format("%.*s", (int)(end - text), text);
}

static Run check_text(const char *text)
{
    return REGSCOPE_WITH_INPUT(text, "check", "--mcpu=gfx900", "-");
}

static const char *llc_output(const char *name, const char *option)
{
    Run llc = RUN(require_tool("llc-22"), "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900",
                  "-start-before=greedy", option, test_format(CASES "%s.mir", name), "-o", "-");
    CHECK_STATUS(llc, 0);
    return strstr(option, "-print") ? llc.err : llc.out;
}

TEST(a_lost_store_is_seen_in_mir_and_in_assembly)
{
    const char *mir = read_file(CASES "f_spill_inside_region.llc22.mir");
    Run run = check_text(without_line(mir, "_SAVE "));
    CHECK_FINDINGS(run, "warning bb.1 unwritten");
    CHECK_CONTAINS(run.out, "no store reaches the reload from %stack.0");
    const char *assembly = read_file(CASES "f_spill_inside_region.llc22.s");
    CHECK_FINDINGS(check_text(without_line(assembly, "Folded Spill")), "warning bb.1 unwritten");
}

TEST(a_kernel_may_add_a_wave_offset_that_it_is_not_given)
{
    CHECK_LACKS(REGSCOPE("check", CASES "d_wwm_copy_loop_exit.llc19.s").out, "unwritten");
}

TEST(a_lane_that_nothing_wrote_is_seen)
{
    const char *mir = read_file(CASES "f_sgpr_before_restore.llc22.mir");
    Run run = check_text(test_replace(mir, "FROM_VGPR $vgpr9, 0", "FROM_VGPR $vgpr9, 40"));
    CHECK_CONTAINS(run.out, "lane 40 of $vgpr9 is read, but nothing has written it");
}

#define ENTRY "  bb.0:\n    liveins: $vgpr0, $sgpr4_sgpr5\n"
#define KEEP(reg)                                                                                  \
    "    GLOBAL_STORE_DWORD_SADDR $vgpr0, " reg ", $sgpr4_sgpr5, 0, 0, implicit $exec\n"
#define END "    S_ENDPGM 0\n"

static Run check_body(const char *body)
{
    return REGSCOPE("check", kernel_file("after.mir", body));
}

TEST(a_register_that_nothing_defines_is_seen)
{
    CHECK_FINDINGS(check_body(ENTRY KEEP("$vgpr1") END), "warning bb.0 unwritten");
    CHECK_FINDINGS(check_body(ENTRY KEEP("undef $vgpr1") END), "");
    CHECK_FINDINGS(check_body(ENTRY "    $vgpr1 = IMPLICIT_DEF\n" KEEP("$vgpr1") END), "");
}

#define DEFINE "    $vgpr1 = V_MOV_B32_e32 1, implicit $exec\n"

TEST(a_lost_reload_is_seen_by_the_marks_of_liveness)
{
    Run run = check_body(ENTRY DEFINE KEEP("killed $vgpr1") KEEP("$vgpr1") END);
    CHECK_FINDINGS(run, "warning bb.0 unwritten");
    CHECK_CONTAINS(run.out, "the end of its last value");
    CHECK_FINDINGS(check_body(ENTRY DEFINE KEEP("$vgpr1") KEEP("killed $vgpr1") END), "");
    CHECK_FINDINGS(
        check_body(ENTRY DEFINE "  bb.1:\n    liveins: $vgpr0, $sgpr4_sgpr5\n" KEEP("$vgpr1") END),
        "warning bb.1 unwritten");
    CHECK_FINDINGS(check_body(ENTRY DEFINE "  bb.1:\n" KEEP("$vgpr1") END), "");
}

#define FUNCTION(code)                                                                             \
    "\t.type f,@function\nf:\n" code "\tglobal_store_dword v[0:1], v2, off\n"                      \
    "\ts_setpc_b64 s[30:31]\n.Lfunc_end0:\n"
#define STORE_AT(offset) "\tbuffer_store_dword v3, off, s[0:3], s32 offset:" offset "\n"
#define LOAD_FROM(offset) "\tbuffer_load_dword v2, off, s[0:3], s32 offset:" offset "\n"

TEST(an_argument_or_a_variable_is_not_taken_for_an_empty_slot)
{
    CHECK_FINDINGS(check_text(FUNCTION(STORE_AT("8") LOAD_FROM("12"))), "warning bb.0 unwritten");
    CHECK_FINDINGS(check_text(FUNCTION(STORE_AT("8") LOAD_FROM("4"))), "");
    CHECK_FINDINGS(check_text(FUNCTION(STORE_AT(
                       "8") "\tbuffer_store_dword v3, v4, s[0:3], 0 offen\n" LOAD_FROM("12"))),
                   "");
}

TEST(a_lane_of_an_argument_has_a_value_until_it_carries_spills)
{
    CHECK_FINDINGS(check_text(FUNCTION("\tv_readlane_b32 s4, v3, 2\n")), "");
    CHECK_FINDINGS(
        check_text(FUNCTION("\tv_writelane_b32 v3, s5, 1\n\tv_readlane_b32 s4, v3, 2\n")),
        "warning bb.0 unwritten");
}

TEST(a_spill_without_its_comment_is_known_by_its_place)
{
    const char *text = read_file(CASES "a_join_remat.llc22.s");
    CHECK_FINDINGS(check_text(test_replace(text, "offset:8 ; 4-byte Folded Spill", "offset:8")),
                   "error bb.2 lost-lanes");
}

TEST(spills_are_followed_after_frame_lowering)
{
    static const char *const forms[] = {"-stop-after=prologepilog", "-print-after=prologepilog"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        test_context("%s", forms[i]);
        CHECK_FINDINGS(check_text(llc_output("a_join_remat", forms[i])), "error bb.2 lost-lanes");
        const char *clean = llc_output("f_spill_inside_region", forms[i]);
        CHECK_FINDINGS(check_text(clean), "");
        CHECK_FINDINGS(check_text(without_line(clean, "into %stack.0")), "warning bb.1 unwritten");
    }
}

TEST(a_file_that_is_cut_short_gets_no_all_clear)
{
    static const char *const cuts[][2] = {
        {CASES "f_spill_inside_region.llc22.mir", "    S_ENDPGM"},
        {CASES "f_spill_inside_region.mir", "    S_ENDPGM"},
        {CASES "f_spill_inside_region.llc22.s", "\ts_endpgm"},
        {CASES "f_spill_inside_region.llc22.s", "\t.end_amdhsa_kernel"},
        {CASES "f_spill_inside_region.llc22.s", "\t.end_amdgpu_metadata"},
    };
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        test_context("%s before %s", cuts[i][0], cuts[i][1]);
        const char *text = read_file(cuts[i][0]);
        CHECK_FINDINGS(check_text(text), "");
        CHECK_CONTAINS(findings_in(check_text(cut_before(text, cuts[i][1]))), "incomplete");
    }
}

TEST(a_dump_that_ends_early_gets_no_all_clear)
{
    const char *late = llc_output("f_spill_inside_region", "-print-after=prologepilog");
    CHECK_CONTAINS(check_text(cut_before(late, "  S_ENDPGM")).out, "the file ends too early");
    CHECK_CONTAINS(check_text(llc_output("f_spill_inside_region", "-print-before=greedy")).out,
                   "the dump ends before the function is allocated");
}

TEST(a_waterfall_header_that_overwrites_its_own_input_is_seen)
{
    CHECK_FINDINGS(REGSCOPE("check", CASES "g_waterfall_header_clobber.llc21.mir"),
                   "error bb.11 clobbered-lanes");
    Run run = REGSCOPE("check", CASES "g_waterfall_header_clobber.llc21.s");
    CHECK_FINDINGS(run, "error bb.5 clobbered-lanes");
    CHECK_CONTAINS(run.out, "the read on the next trip");
}
