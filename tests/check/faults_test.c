/* One small allocation, broken by hand in each way that the checker knows. */
#include "tests/check/findings.h"

#define STORE(reg, slot)                                                                           \
    "    SI_SPILL_V32_SAVE $" reg ", %stack." slot ", $sgpr32, 0, implicit $exec\n"
#define RELOAD(reg, slot)                                                                          \
    "    $" reg " = SI_SPILL_V32_RESTORE %stack." slot ", $sgpr32, 0, implicit $exec\n"
#define COPY(to, from) "    $" to " = COPY $" from "\n"
#define WHOLE_WAVE(code)                                                                           \
    "    $sgpr20_sgpr21 = S_OR_SAVEEXEC_B64 -1, implicit-def $exec, implicit-def $scc, "           \
    "implicit $exec\n" code "    $exec = S_MOV_B64 $sgpr20_sgpr21\n"
#define TO_LANE(reg, lane) "    $vgpr9 = SI_SPILL_S32_TO_VGPR $" reg ", " lane ", $vgpr9\n"
#define FROM_LANE(reg, lane) "    $" reg " = SI_RESTORE_S32_FROM_VGPR $vgpr9, " lane "\n"

static const char input[] =
    "  bb.0:\n"
    "    liveins: $vgpr0, $sgpr4_sgpr5\n"
    "    %1:vgpr_32 = GLOBAL_LOAD_DWORD_SADDR $sgpr4_sgpr5, $vgpr0, 4, 0, implicit $exec\n"
    "    %2:vgpr_32 = GLOBAL_LOAD_DWORD_SADDR $sgpr4_sgpr5, $vgpr0, 8, 0, implicit $exec\n"
    "    %3:vgpr_32 = V_MOV_B32_e32 7, implicit $exec\n"
    "    %6:sreg_32_xm0_xexec = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 0, 0\n"
    "    %7:sreg_32_xm0_xexec = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 4, 0\n"
    "    %8:sreg_64 = V_CMP_GT_U32_e64 7, %1, implicit $exec\n"
    "    %10:sreg_64 = COPY $exec, implicit-def $exec\n"
    "    %8:sreg_64 = S_AND_B64 %10, %8, implicit-def dead $scc\n"
    "    $exec = S_MOV_B64 %8\n"
    "    S_CBRANCH_EXECZ %bb.2, implicit $exec\n"
    "  bb.1:\n"
    "    %1:vgpr_32 = V_ADD_U32_e32 %6, %1, implicit $exec\n"
    "  bb.2:\n"
    "    $exec = S_OR_B64 $exec, %10, implicit-def dead $scc\n"
    "  bb.3:\n"
    "    S_ENDPGM 0, implicit %1, implicit %2, implicit %3, implicit %6, implicit %7\n";

/* What to add to a plain allocation of that input, by place. */
typedef struct {
    const char *early, *narrowed, *inside, *top, *joined;
} Extra;

static const char *or_nothing(const char *code)
{
    return code ? code : "";
}

static const char *allocation(Extra extra)
{
    return test_format(
        "  bb.0:\n"
        "    liveins: $vgpr0, $sgpr4_sgpr5\n"
        "    $vgpr1 = GLOBAL_LOAD_DWORD_SADDR $sgpr4_sgpr5, $vgpr0, 4, 0, implicit $exec\n"
        "    $vgpr2 = GLOBAL_LOAD_DWORD_SADDR $sgpr4_sgpr5, $vgpr0, 8, 0, implicit $exec\n"
        "    $vgpr3 = V_MOV_B32_e32 7, implicit $exec\n"
        "    $sgpr6 = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 0, 0\n"
        "    $sgpr7 = S_LOAD_DWORD_IMM $sgpr4_sgpr5, 4, 0\n"
        "%s"
        "    $sgpr8_sgpr9 = V_CMP_GT_U32_e64 7, $vgpr1, implicit $exec\n"
        "    $sgpr10_sgpr11 = COPY $exec, implicit-def $exec\n"
        "    $sgpr8_sgpr9 = S_AND_B64 $sgpr10_sgpr11, $sgpr8_sgpr9, implicit-def dead $scc\n"
        "    $exec = S_MOV_B64 $sgpr8_sgpr9\n"
        "%s"
        "    S_CBRANCH_EXECZ %%bb.2, implicit $exec\n"
        "  bb.1:\n"
        "    $vgpr1 = V_ADD_U32_e32 $sgpr6, $vgpr1, implicit $exec\n"
        "%s"
        "  bb.2:\n"
        "%s"
        "    $exec = S_OR_B64 $exec, $sgpr10_sgpr11, implicit-def dead $scc\n"
        "  bb.3:\n"
        "%s"
        "    S_ENDPGM 0, implicit $vgpr1, implicit $vgpr2, implicit $vgpr3, implicit $sgpr6, "
        "implicit $sgpr7\n",
        or_nothing(extra.early), or_nothing(extra.narrowed), or_nothing(extra.inside),
        or_nothing(extra.top), or_nothing(extra.joined));
}

static Run compare(const char *before, const char *after)
{
    return REGSCOPE("check", kernel_file("after.mir", after), "--input",
                    kernel_file("before.mir", before));
}

#define WITH_INPUT(...) compare(input, allocation((Extra){__VA_ARGS__}))
#define ALONE(...) REGSCOPE("check", kernel_file("after.mir", allocation((Extra){__VA_ARGS__})))

TEST(check_accepts_spills_that_keep_every_lane)
{
    CHECK_FINDINGS(WITH_INPUT(.early = ""), "");
    CHECK_FINDINGS(WITH_INPUT(.early = STORE("vgpr2", "0"), .inside = COPY("vgpr2", "vgpr1"),
                              .joined = RELOAD("vgpr2", "0")),
                   "");
    CHECK_FINDINGS(
        WITH_INPUT(.inside = STORE("vgpr2", "0") COPY("vgpr2", "vgpr1") RELOAD("vgpr2", "0")), "");
    CHECK_FINDINGS(WITH_INPUT(.inside = COPY("vgpr3", "vgpr1"),
                              .joined = "    $vgpr3 = V_MOV_B32_e32 7, implicit $exec\n"),
                   "");
}

TEST(check_finds_a_store_above_the_restore)
{
    Extra extra = {.top = STORE("vgpr2", "0"), .joined = RELOAD("vgpr2", "0")};
    Run run = compare(input, allocation(extra));
    CHECK_FINDINGS(run, "error bb.2 lost-lanes");
    CHECK_CONTAINS(run.out, "In a lane run,");
    CHECK_FINDINGS(REGSCOPE("check", kernel_file("after.mir", allocation(extra))),
                   "error bb.2 lost-lanes");
}

TEST(check_finds_a_store_below_the_narrowing)
{
    CHECK_FINDINGS(WITH_INPUT(.narrowed = STORE("vgpr2", "0"), .joined = RELOAD("vgpr2", "0")),
                   "error bb.0 lost-lanes");
    CHECK_FINDINGS(ALONE(.narrowed = STORE("vgpr2", "0"), .joined = RELOAD("vgpr2", "0")),
                   "error bb.0 lost-lanes");
    CHECK_FINDINGS(ALONE(.narrowed = STORE("vgpr2", "0"), .inside = RELOAD("vgpr2", "0")),
                   "warning bb.0 misplaced");
}

TEST(check_finds_a_remat_above_the_restore)
{
    CHECK_FINDINGS(WITH_INPUT(.early = COPY("vgpr3", "vgpr1"),
                              .top = "    $vgpr3 = V_MOV_B32_e32 7, implicit $exec\n"),
                   "error bb.2 lost-lanes");
}

TEST(check_only_warns_of_a_harmless_write_in_a_window)
{
    Run run = ALONE(.top = COPY("vgpr5", "vgpr2"));
    CHECK_FINDINGS(run, "warning bb.2 misplaced");
    CHECK_CONTAINS(run.out, "None of them reads the result");
    run = ALONE(.early = STORE("vgpr2", "0"), .inside = COPY("vgpr2", "vgpr1"),
                .top = RELOAD("vgpr2", "0"));
    CHECK_FINDINGS(run, "warning bb.2 misplaced");
    CHECK_CONTAINS(run.out, "By luck");
}

TEST(check_lets_lane_runs_acquit_a_window)
{
    Extra extra = {.top = COPY("vgpr5", "vgpr2"), .joined = COPY("vgpr6", "vgpr5")};
    CHECK_FINDINGS(REGSCOPE("check", kernel_file("after.mir", allocation(extra))),
                   "error bb.2 lost-lanes");
    Run run = compare(input, allocation(extra));
    CHECK_FINDINGS(run, "warning bb.2 misplaced");
    CHECK_CONTAINS(run.out, "Lane runs passed it with lanes off");
}

TEST(check_warns_of_a_hidden_restore)
{
    CHECK_FINDINGS(WITH_INPUT(.top = "    $sgpr15 = S_MOV_B32 1\n"), "warning bb.2 hidden-restore");
    CHECK_FINDINGS(WITH_INPUT(.top = TO_LANE("sgpr6", "0")), "");
}

TEST(check_finds_two_values_in_one_place)
{
    Run run = WITH_INPUT(.inside = COPY("vgpr2", "vgpr1"));
    CHECK_FINDINGS(run, "error bb.1 wrong-value");
    CHECK_CONTAINS(run.out, "the copy overwrites the value of %2, which bb.3 still needs");

    run = WITH_INPUT(.early = STORE("vgpr2", "0"), .inside = STORE("vgpr1", "0"),
                     .joined = RELOAD("vgpr2", "0"));
    CHECK_FINDINGS(run, "error bb.1 wrong-value");
    CHECK_CONTAINS(run.out, "the store overwrites the value of %2");

    run = WITH_INPUT(.early = TO_LANE("sgpr6", "3"), .inside = TO_LANE("sgpr7", "3"),
                     .joined = FROM_LANE("sgpr6", "3"));
    CHECK_FINDINGS(run, "error bb.1 wrong-value");
    CHECK_CONTAINS(run.out, "the lane write overwrites the value of %6");
    CHECK_FINDINGS(WITH_INPUT(.early = TO_LANE("sgpr6", "3"), .inside = TO_LANE("sgpr7", "4"),
                              .joined = FROM_LANE("sgpr6", "3")),
                   "");
}

TEST(check_finds_a_slot_that_one_path_never_fills)
{
    CHECK_FINDINGS(WITH_INPUT(.inside = STORE("vgpr2", "0"), .joined = RELOAD("vgpr2", "0")),
                   "error bb.3 wrong-value");
}

TEST(check_finds_a_wrong_remat)
{
    CHECK_FINDINGS(WITH_INPUT(.joined = "    $vgpr3 = V_MOV_B32_e32 8, implicit $exec\n"),
                   "error bb.3 wrong-value");
}

TEST(check_finds_a_whole_wave_write_over_sleeping_lanes)
{
    Run run = WITH_INPUT(.inside = STORE("vgpr2", "0") WHOLE_WAVE(COPY("vgpr2", "vgpr1"))
                             RELOAD("vgpr2", "0"));
    CHECK_FINDINGS(run, "error bb.1 clobbered-lanes");
    CHECK_CONTAINS(run.out, "the copy, in bb.1, line 31:\n        $vgpr2 = COPY $vgpr1");
}

#define MOVED_AND_BACK(copy_away, copy_back)                                                       \
    WITH_INPUT(.early = TO_LANE("sgpr6", "5"),                                                     \
               .inside = copy_away WHOLE_WAVE(COPY("vgpr9", "vgpr1")) copy_back,                   \
               .joined = FROM_LANE("sgpr6", "5"))

TEST(check_finds_spill_lanes_that_are_copied_under_a_mask)
{
    CHECK_FINDINGS(
        MOVED_AND_BACK(WHOLE_WAVE(COPY("vgpr8", "vgpr9")), WHOLE_WAVE(COPY("vgpr9", "vgpr8"))), "");
    Run run = MOVED_AND_BACK(COPY("vgpr8", "vgpr9"), WHOLE_WAVE(COPY("vgpr9", "vgpr8")));
    CHECK_FINDINGS(run, "error bb.1 lost-lanes");
    CHECK_CONTAINS(run.out, "lane 5 holds a spilled SGPR");
}

static Run check_pixel_shader(const char *last_instruction)
{
    const char *before = test_format(
        "  bb.0:\n"
        "    $sgpr6_sgpr7 = COPY $exec\n"
        "    $exec = S_WQM_B64 $exec, implicit-def $scc\n"
        "    %%0:vgpr_32 = V_INTERP_MOV_F32 2, 0, 0, implicit $mode, implicit $m0, implicit $exec\n"
        "    $sgpr8_sgpr9 = S_AND_SAVEEXEC_B64 $sgpr6_sgpr7, implicit-def $exec, implicit-def "
        "$scc, "
        "implicit $exec\n"
        "    $exec = COPY $sgpr8_sgpr9\n"
        "    %s, implicit $exec\n",
        last_instruction);
    const char *after = test_replace(test_replace(before, "%0:vgpr_32", "$vgpr1"), "%0", "$vgpr2");
    return compare(
        before, test_replace(after, "    $exec = COPY", COPY("vgpr2", "vgpr1") "    $exec = COPY"));
}

TEST(check_minds_helper_lanes_only_where_they_feed_a_derivative)
{
    Run run = check_pixel_shader("$vgpr5 = DS_SWIZZLE_B32 %0, 0, 0");
    CHECK_FINDINGS(run, "error bb.0 lost-lanes");
    CHECK_CONTAINS(run.out, "misses the helper lanes");
    CHECK_FINDINGS(check_pixel_shader("S_NOP 0, implicit %0"), "");
}

TEST(check_finds_a_clobbered_scratch_descriptor)
{
    Run run = WITH_INPUT(.inside = COPY("sgpr2", "sgpr6"));
    CHECK_FINDINGS(run, "error bb.1 reserved-clobber");
    CHECK_CONTAINS(run.out, "$sgpr2 overwrites the scratch descriptor");
    CHECK_FINDINGS(ALONE(.early = STORE("vgpr2", "0"), .inside = COPY("sgpr2", "sgpr6")),
                   "error bb.1 reserved-clobber");
    CHECK_FINDINGS(ALONE(.inside = "    renamable $sgpr32 = COPY $sgpr6\n"),
                   "error bb.1 reserved-clobber");
}

TEST(check_warns_of_placeholders_that_spill_code_needs)
{
    const char *text = read_file(kernel_file("real.mir", "  bb.0:\n" STORE("vgpr0", "0")));
    text = test_replace(text, "'$sgpr0_sgpr1_sgpr2_sgpr3'", "'$private_rsrc_reg'");
    const char *path = temp_file("placeholder.mir", text);
    CHECK_FINDINGS(REGSCOPE("check", path), "warning bb.0 placeholder");
    CHECK_FINDINGS(REGSCOPE("check", "--mcpu=gfx942", path), "");
    path =
        kernel_file("sp.mir", test_replace("  bb.0:\n" STORE("vgpr0", "0"), "$sgpr32", "$sp_reg"));
    CHECK_CONTAINS(REGSCOPE("check", path).out, "still the placeholder $sp_reg");
}

/* For code with one def and one use of %0. */
static const char *assigned(const char *code, const char *phys)
{
    return test_replace(test_replace(code, "%0:vgpr_32", phys), "%0", phys);
}

TEST(check_finds_an_early_clobber_result_in_a_source)
{
    const char *before = "  bb.0:\n"
                         "    early-clobber %0:vgpr_32 = V_NOT_B32_e32 $vgpr0, implicit $exec\n"
                         "    S_ENDPGM 0, implicit %0\n";
    CHECK_FINDINGS(compare(before, assigned(before, "$vgpr1")), "");
    CHECK_FINDINGS(compare(before, assigned(before, "$vgpr0")), "error bb.0 wrong-value");
}

TEST(check_follows_the_halves_of_a_register)
{
    const char *before = "  bb.0:\n"
                         "    %0:vgpr_16 = COPY $vgpr0_lo16\n"
                         "    %1:vgpr_16 = COPY $vgpr0_hi16\n"
                         "    S_ENDPGM 0, implicit %0, implicit %1\n";
    const char *after = "  bb.0:\n"
                        "    $vgpr1_hi16 = COPY $vgpr0_lo16\n"
                        "    $vgpr1_lo16 = COPY $vgpr0_hi16\n"
                        "    S_ENDPGM 0, implicit $vgpr1_hi16, implicit $vgpr1_lo16\n";
    CHECK_FINDINGS(compare(before, after), "");
    CHECK_FINDINGS(compare(before, test_replace(after, "$vgpr1_lo16 =", "$vgpr1_hi16 =")),
                   "error bb.0 wrong-value; error bb.0 wrong-value");
}

TEST(check_knows_what_a_call_clobbers)
{
    const char *before = "  bb.0:\n"
                         "    %0:vgpr_32 = COPY $vgpr0\n"
                         "    $sgpr30_sgpr31 = SI_CALL $sgpr4_sgpr5, 0, csr_amdgpu\n"
                         "    S_ENDPGM 0, implicit %0\n";
    CHECK_FINDINGS(compare(before, assigned(before, "$vgpr40")), "");
    CHECK_CONTAINS(compare(before, assigned(before, "$vgpr39")).out,
                   "the call overwrites the value of %0");
}

/* ---- Assembly ---- */

static Run check_assembly(const char *text)
{
    return REGSCOPE("check", "--mcpu=gfx900", temp_file("excerpt.s", text));
}

#define NARROW "\ts_and_saveexec_b64 s[0:1], vcc\n"
#define RESTORE "\ts_or_b64 exec, exec, s[0:1]\n"
#define MOVE "\tv_mov_b32_e32 v1, v2\n"
#define USE "\tglobal_store_dword v[4:5], v1, off\n\ts_endpgm\n"

TEST(check_assumes_that_anything_is_read_after_an_excerpt)
{
    Run run = check_assembly(".LBB0_2:\n" MOVE RESTORE);
    CHECK_FINDINGS(run, "error bb.2 lost-lanes; warning bb.2 incomplete");
    CHECK_CONTAINS(run.out, "The code after the excerpt may read it");
    CHECK_FINDINGS(check_assembly(".LBB0_2:\n" MOVE RESTORE "\tv_mov_b32_e32 v1, 0\n"),
                   "warning bb.2 incomplete; warning bb.2 misplaced");
    /* With no start of a block in sight, this is the tail of the region. */
    CHECK_FINDINGS(check_assembly(MOVE RESTORE), "warning bb.0 incomplete");
}

TEST(check_tells_a_regions_tail_from_a_join_in_assembly)
{
    CHECK_FINDINGS(check_assembly(NARROW "; %bb.1:\n" MOVE "; %bb.2:\n" RESTORE USE), "");
    CHECK_FINDINGS(
        check_assembly(NARROW "; %bb.1:\n\tv_mov_b32_e32 v3, 0\n; %bb.2:\n" MOVE RESTORE USE),
        "error bb.2 lost-lanes");
    /* Tail duplication copies the join into the region's block. */
    CHECK_FINDINGS(check_assembly(NARROW "\ts_cbranch_execz .LBB0_2\n; %bb.1:\n" MOVE RESTORE USE
                                         ".LBB0_2:\n" RESTORE USE),
                   "");
}

TEST(check_follows_the_high_word_of_an_aperture)
{
    const char *before = kernel_file("before.mir", "  bb.0:\n"
                                                   "    %0:sreg_64 = COPY $src_shared_base\n"
                                                   "    S_ENDPGM 0, implicit %0.sub1\n");
    static const char *const cases[][2] = {{"src_shared_base", ""},
                                           {"src_private_base", "error bb.0 wrong-value"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *body = test_format("  bb.0:\n"
                                       "    $sgpr8_sgpr9 = COPY $%s\n"
                                       "    S_ENDPGM 0, implicit $sgpr9\n",
                                       cases[i][0]);
        CHECK_FINDINGS(REGSCOPE("check", "--input", before, kernel_file("after.mir", body)),
                       cases[i][1]);
    }
}
