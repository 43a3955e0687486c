/* The beginner's view, the glossary and predict mode. */
#include "base/memory.h"
#include "lesson/glossary.h"
#include "tests/views/screen.h"

#define EVICTION "samples/lessons/2-eviction.mir"
#define SPLITTING "samples/lessons/4-splitting.mir"

static const char *function_of(const char *cpu, const char *body)
{
    return temp_file("f.mir",
                     test_format("# RUN: llc -mtriple=amdgcn -mcpu=%s\n---\nname: f\n"
                                 "tracksRegLiveness: true\nbody: |\n  bb.0:\n"
                                 "    liveins: $vgpr0, $vgpr1, $vgpr2, $vgpr3, $sgpr0, $sgpr1\n"
                                 "%s    S_ENDPGM 0\n...\n",
                                 cpu, body));
}

TEST(formulas_say_what_the_instructions_compute)
{
    static const char *const cases[][2] = {
        {"$vgpr4 = V_SUBREV_F32_e32 $vgpr0, $vgpr1", "v4 = v1 - v0"},
        {"$vgpr4 = V_LSHLREV_B32_e32 2, $vgpr0", "v4 = v0 << 2"},
        {"$vgpr4 = V_FMA_F32_e64 1, $vgpr0, 2, $vgpr1, 0, 1056964608, 0, 0",
         "v4 = -v0 * abs(v1) + 0.5"},
        {"$vgpr4 = V_ADD_F32_e64 0, $vgpr0, 0, $vgpr1, 1, 0", "v4 = add(v0, v1, …)"},
        {"$vgpr4 = V_MADAK_F32 $vgpr0, $vgpr1, 1092616192", "v4 = v0 * v1 + 10.0"},
        {"$vgpr4 = V_MADMK_F32 $vgpr0, 1077936128, $vgpr1", "v4 = v0 * 3.0 + v1"},
        {"$vgpr4 = V_ADD_F16_e32 48640, $vgpr0", "v4 = -1.5 + v0"},
        {"$vgpr4_vgpr5 = V_MUL_F64_e64 0, 4611686018427387904, 0, $vgpr0_vgpr1, 0, 0",
         "v[4:5] = 2.0 * v[0:1]"},
        {"$vgpr4 = V_LDEXP_F32_e64 0, $vgpr0, 0, 100, 0, 0", "v4 = ldexp(v0, 100)"},
        {"$vgpr4 = V_CVT_F32_U32_e32 $vgpr0", "v4 = cvt_f32_u32(v0)"},
        {"V_CMP_LT_U32_e32 $vgpr0, $vgpr1, implicit-def $vcc", "vcc = v0 < v1"},
        {"$vgpr4 = V_CNDMASK_B32_e32 $vgpr0, $vgpr1, implicit $vcc", "v4 = vcc ? v1 : v0"},
        {"$vgpr4 = V_MOV_B32_dpp $vgpr4, $vgpr0, 273, 15, 15, 0", "v4 = mov_dpp(v4, v0, …)"},
        {"$sgpr2_sgpr3 = S_AND_SAVEEXEC_B64 $vcc, implicit-def $exec, implicit-def $scc, implicit "
         "$exec",
         "s[2:3], exec = and_saveexec(vcc)"},
        {"$vgpr4 = GLOBAL_LOAD_DWORD $vgpr0_vgpr1, -8, 1", "v4 = mem[v[0:1] - 8]"},
        {"GLOBAL_STORE_DWORD_SADDR $vgpr0, $vgpr1, $sgpr0_sgpr1, 4, 0",
         "mem[s[0:1] + v0 + 4] = v1"},
        {"DS_WRITE_B32_gfx9 $vgpr0, $vgpr1, 16, 0", "shared[v0 + 16] = v1"},
        {"SCRATCH_STORE_DWORD $vgpr1, $vgpr0, 12, 0", "private[v0 + 12] = v1"},
        {"$vgpr4_vgpr5 = DS_READ2_B32_gfx9 $vgpr0, 1, 2, 0", "v[4:5] = ds_read2(v0, …)"},
    };
    const char *body = "";
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        body = test_format("%s    %s\n", body, cases[i][0]);
    const char *shown = screen(function_of("gfx900", body), "VO");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(shown, test_format(" %s ", cases[i][1]));
}

TEST(a_scalar_load_that_counts_words_is_not_shown_as_bytes)
{
    const char *load = "    $sgpr2 = S_LOAD_DWORD_IMM $sgpr0_sgpr1, 9, 0\n";
    CHECK_CONTAINS(screen(function_of("gfx900", load), "V"), "s2 = mem[s[0:1] + 9]");
    CHECK_CONTAINS(screen(function_of("gfx700", load), "V"), "s2 = load_dword_imm(s[0:1], …)");
}

TEST(short_names_never_clash_with_each_other_or_with_registers)
{
    const char *file = function_of("gfx900", "    %0:vgpr_32 = COPY $vgpr0\n"
                                             "    %a:vgpr_32 = COPY %0\n"
                                             "    %v1:vgpr_32 = COPY %a\n"
                                             "    %a_name_that_goes_on:vgpr_32 = COPY %v1\n"
                                             "    $vgpr0 = COPY %a_name_that_goes_on\n");
    const char *shown = screen(file, "V");
    CHECK_CONTAINS(shown, " b = v0 ");
    CHECK_CONTAINS(shown, " a = b ");
    CHECK_CONTAINS(shown, " c = a ");
    CHECK_CONTAINS(shown, " d = c ");
    CHECK_CONTAINS(screen(file, "V:c<Enter>V"), "%v1 vgpr_32");
    CHECK_CONTAINS(screen(file, ")V(:%v1<Enter>"), "c vgpr_32");
}

TEST(one_key_switches_between_the_views_and_keeps_the_place)
{
    const char *plain = screen(KERNEL, "sV");
    CHECK_LACKS(plain, "%");
    CHECK_LACKS(plain, "_e32");
    CHECK_CONTAINS(plain, "gets no register, so");
    CHECK_CONTAINS(row_with(screen(KERNEL, "sVV"), "│▸"), "SI_SPILL");
    CHECK_INT(step_shown(plain), step_shown(screen(KERNEL, "s")));
    CHECK_CONTAINS(screen(KERNEL, "sVy"), "--keys='V:step");
    CHECK_CONTAINS(row_with(screen(EVICTION, "V/busy * busy<Enter>"), "▸ "),
                   "square = busy * busy");
}

TEST(the_glossary_puts_the_terms_of_the_screen_first)
{
    const char *shown = screen_sized(EVICTION, "eK", "120x300");
    const char *others = strstr(shown, "Other terms");
    CHECK(others && strstr(shown, " cascade: ") < others && strstr(shown, " waterfall: ") > others);
    shown = screen_sized(EVICTION, "K", "120x300");
    CHECK(strstr(shown, " cascade: ") > strstr(shown, "Other terms"));
    CHECK_CONTAINS(screen(EVICTION, ":define Evicted<Enter>"), "A value takes a register away");
    CHECK_CONTAINS(screen(EVICTION, ":define default<Enter>"), "The glossary has no 'default'");
}

TEST(the_program_has_every_row_of_the_manuals_glossary)
{
    static const char *const lookups[][2] = {
        {"v12", "VGPR"},        {"bb.3", "block"},      {"sub2", "tuple"},
        {"%7", "virtual"},      {"gfx90a", "gfx"},      {"V_ADD_F32_e32", "vector"},
        {"splitting", "split"}, {"live range", "live"}, {"SI_SPILL_V32_SAVE", "spill"},
        {"wave64", "wave"},     {"sreg_64", "class"},   {"unspillable", "unspillable"},
    };
    Glossary glossary = glossary_load(test_arena());
    CHECK_INT(glossary.count + 1, count_occurrences(read_file("docs/glossary.md"), "\n| "));
    for (size_t i = 0; i < COUNT_OF(lookups); i++) {
        test_context("%s", lookups[i][0]);
        const Term *term = glossary_find(&glossary, lookups[i][0]);
        CHECK(term);
        CHECK_CONTAINS(term->heading, lookups[i][1]);
    }
}

TEST(predict_mode_stops_short_and_says_why_a_guess_is_wrong)
{
    const char *asked = screen(EVICTION, ":step 7<Enter>a]");
    CHECK_INT(step_shown(asked), 7);
    CHECK_CONTAINS(asked, "Which register will %x get?");
    CHECK_CONTAINS(screen(EVICTION, ":step 7<Enter>a]l<Enter>"),
                   "No: v1 holds %idle while %x is live.");
    CHECK_CONTAINS(screen(EVICTION, ":step 7<Enter>a]h<Enter>"),
                   "No: v3 is free too, but v2 comes first.");
    CHECK_CONTAINS(screen(EVICTION, ":step 7<Enter>a]:guess v2<Enter>"), "1 of 1 right");
    CHECK_CONTAINS(screen(EVICTION, ":step 7<Enter>a]:guess v9<Enter>"), "not among the choices");
    CHECK_CONTAINS(screen(EVICTION, ":step 11<Enter>a]:guess %x<Enter>"), "No: %x is heavier");
    CHECK_CONTAINS(screen(EVICTION, ":step 11<Enter>a]:guess %busy<Enter>"),
                   "protected by its cascade");
    CHECK_CONTAINS(screen(EVICTION, "as<Enter>"), "No: a reload goes just above");
}

TEST(a_question_can_be_skipped_or_left_and_gives_nothing_away)
{
    const char *skipped = screen(EVICTION, "ae]");
    CHECK_INT(step_shown(skipped), 10);
    CHECK_CONTAINS(skipped, "0 of 0 right");
    CHECK_LACKS(screen(EVICTION, "ae["), "about to evict");
    CHECK_LACKS(screen(EVICTION, "ae:vgprs 5<Enter>"), "about to evict");
    CHECK_CONTAINS(screen_sized(EVICTION, ":step 9<Enter>:%busy<Enter>", "200x60"), "(later)");
    CHECK_LACKS(screen_sized(EVICTION, "ae", "200x60"), "(later)");
}

TEST(either_victim_of_a_double_eviction_is_right)
{
    CHECK_CONTAINS(screen(SPLITTING, "ae:guess %offset<Enter>"), "1 of 1 right");
    CHECK_CONTAINS(screen(SPLITTING, "ae:guess %scale<Enter>"), "1 of 1 right");
}
