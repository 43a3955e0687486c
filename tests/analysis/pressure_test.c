#include "analysis/pressure.h"

#include "alloc/alloc.h"
#include "analysis/analyse.h"
#include "tests/read/load.h"

static Function *load(const char *mir)
{
    Function *fn = load_good(mir);
    function_analyse(fn);
    return fn;
}

static Function *load_body(const char *cpu, const char *body)
{
    return load(test_format("# RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=%s\n"
                            "---\nname: f\nbody: |\n bb.0:\n%s...\n",
                            cpu, body));
}

typedef enum {
    LIVE,
    VIRTUALS
} Figure;

/* The figure at each instruction. It unloads the function. */
static const char *column(Function *fn, Figure figure, Bank bank)
{
    PressureMap *map = pressure_new(fn);
    const char *numbers = "";
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block) {
            Pressure here = pressure_at(map, instr);
            numbers =
                test_format("%s %u", numbers, (figure == LIVE ? here.live : here.virtuals)[bank]);
        }
    pressure_free(map);
    return numbers + 1;
}

TEST(only_the_live_words_of_a_tuple_count)
{
    const char *body = "  %0:vreg_128 = IMPLICIT_DEF\n"
                       "  S_NOP 0, implicit %0.sub0_sub1\n"
                       "  dead %1:vreg_64 = IMPLICIT_DEF\n"
                       "  S_NOP 0, implicit %0.sub3\n";
    CHECK_STRING(column(load_body("gfx900", body), VIRTUALS, BANK_VGPR), "4 3 3 1");
}

TEST(an_early_clobber_result_is_live_with_the_sources)
{
    const char *body = "  %0:vreg_64 = IMPLICIT_DEF\n"
                       "  S_NOP 0, implicit-def %1:vreg_64, implicit %0\n"
                       "  S_NOP 0, implicit-def early-clobber %2:vreg_64, implicit %1\n";
    CHECK_STRING(column(load_body("gfx900", body), LIVE, BANK_VGPR), "2 2 4");
}

TEST(llvm_counts_a_copy_into_an_av_register_twice)
{
    const char *body = "  %0:vgpr_32 = IMPLICIT_DEF\n"
                       "  %1:av_32 = COPY %0\n"
                       "  S_NOP 0, implicit %1\n";
    CHECK_STRING(column(load_body("gfx90a", body), VIRTUALS, BANK_VGPR), "1 2 1");
    CHECK_STRING(column(load_body("gfx90a", body), LIVE, BANK_VGPR), "1 1 1");
}

TEST(physical_code_without_live_ins_is_followed_round_a_loop)
{
    const char *body = "  $vgpr0 = V_MOV_B32_e32 0, implicit $exec\n"
                       " bb.1:\n"
                       "  $vgpr1 = V_MOV_B32_e32 $vgpr0, implicit $exec\n"
                       "  $vgpr2_vgpr3 = COPY $sgpr0_sgpr1\n"
                       "  S_CBRANCH_SCC1 %bb.1, implicit undef $scc\n"
                       " bb.2:\n"
                       "  S_ENDPGM 0, implicit $vgpr1\n";
    CHECK_STRING(column(load_body("gfx900", body), LIVE, BANK_VGPR), "1 2 4 2 1");
    CHECK_STRING(column(load_body("gfx900", body), VIRTUALS, BANK_VGPR), "0 0 0 0 0");
}

TEST(an_undefined_part_of_a_physical_tuple_is_not_live)
{
    const char *body = "  liveins: $vgpr4\n"
                       "  S_NOP 0\n"
                       " bb.1:\n"
                       "  liveins: $vgpr4_vgpr5:0x3\n"
                       "  S_NOP 0\n"
                       "  $vgpr6 = V_MOV_B32_e32 0, implicit $exec\n"
                       "  S_ENDPGM 0, implicit $vgpr4_vgpr5_vgpr6_vgpr7\n";
    CHECK_STRING(column(load_body("gfx900", body), LIVE, BANK_VGPR), "1 1 2 2");
}

TEST(the_excess_is_what_must_go_to_gain_a_wave)
{
    Function *fn = load_body("gfx900", "  S_ENDPGM 0\n");
    const uint32_t registers[BANK_COUNT] = {[BANK_SGPR] = 20, [BANK_VGPR] = 70};
    CHECK_INT(pressure_occupancy(fn, registers), 3);
    CHECK_INT(pressure_excess(fn, registers, BANK_VGPR), 6);
    CHECK_INT(pressure_excess(fn, registers, BANK_SGPR), 0);
}

static void check_values_add_up(PressureMap *map, const Instr *instr)
{
    LiveValues values = {0};
    Pressure pressure = pressure_at(map, instr);
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        pressure_live_values(map, instr, bank, &values);
        uint32_t words = 0;
        FOR_EACH (value, values)
            words += value->words;
        CHECK_INT(words, pressure.live[bank]);
        CHECK(pressure.allocated[bank] <= pressure.live[bank]);
    }
    vec_free(values);
}

TEST(pressure_follows_the_steps_of_a_trace)
{
    Diag diag = {0};
    Function *fn = load(read_file("samples/nbody.mir"));
    AllocOptions options = {.rule = prologue_rule_load(test_arena(), NULL, &diag)};
    Trace *trace = allocate(fn, &options, &diag);
    PressureMap *map = pressure_new(fn);
    Pressure last = pressure_of_function(map).peak;
    CHECK_INT(last.virtuals[BANK_VGPR], 0);
    CHECK_INT(last.allocated[BANK_VGPR], last.live[BANK_VGPR]);
    CHECK(last.live[BANK_VGPR] <= fn->budget.registers[BANK_VGPR]);

    uint64_t state = 1;
    for (unsigned i = 0; i < 40; i++) {
        trace_seek(trace, test_random(&state) % trace->steps.count);
        test_context("step %u", trace->position);
        pressure_forget(map);
        PressureMap *fresh = pressure_new(fn);
        PressurePeak kept = pressure_of_function(map);
        PressurePeak anew = pressure_of_function(fresh);
        CHECK(memcmp(&kept.peak, &anew.peak, sizeof kept.peak) == 0);
        CHECK(kept.peak.allocated[BANK_VGPR] <= fn->budget.registers[BANK_VGPR]);
        check_values_add_up(map, kept.peak_at[BANK_SGPR]);
        check_values_add_up(map, kept.peak_at[BANK_VGPR]);
        pressure_free(fresh);
    }
    trace_seek(trace, 0);
    pressure_forget(map);
    CHECK(pressure_of_function(map).peak.live[BANK_VGPR] > fn->budget.registers[BANK_VGPR]);
    pressure_free(map);
    trace_free(trace);
    diag_free(&diag);
}
