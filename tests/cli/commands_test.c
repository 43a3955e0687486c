#include "tests/cli/inputs.h"
#include "tests/harness/terminal.h"

#include <jansson.h>

/* The first function of a command's document, for json_decref. */
static json_t *first_function(Run run, const char *command)
{
    CHECK_STATUS(run, 0);
    json_t *document = json_loads(run.out, 0, NULL);
    int version = 0;
    const char *name = NULL;
    json_t *function = NULL;
    CHECK_INT(json_unpack(document, "{si ss s[O]}", "version", &version, "command", &name,
                          "functions", &function),
              0);
    CHECK_INT(version, 1);
    CHECK_STRING(name, command);
    json_decref(document);
    return function;
}

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static json_int_t number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

TEST(intervals_have_llvms_numbers)
{
    Run run = REGSCOPE("intervals", TWO);
    CHECK_STATUS(run, 0);
    CHECK_STRING(run.out, "function first\n"
                          "%0 [16r,48r:0) 0@16r\n"
                          "%1 [32r,48r:0) 0@32r\n"
                          "function second\n"
                          "%0 [16r,32r:0) 0@16r\n");
}

TEST(trace_decisions_are_llvms)
{
    Run run = REGSCOPE("trace", "--format=decisions", SPILL);
    CHECK_STATUS(run, 0);
    CHECK_STRING(run.out, "function spill\n"
                          "round sgpr\n"
                          "assign %1 $sgpr4_sgpr5\n"
                          "assign %4 $sgpr6_sgpr7\n"
                          "assign %3 $sgpr8_sgpr9\n"
                          "assign %5 $sgpr8_sgpr9\n"
                          "round wwm\n"
                          "round vgpr\n"
                          "assign %0 $vgpr0\n"
                          "assign %2 $vgpr1\n"
                          "assign %6 $vgpr2_vgpr3_vgpr4_vgpr5\n"
                          "assign %8 $vgpr6_vgpr7_vgpr8_vgpr9\n"
                          "unassign %6\n"
                          "assign %7 $vgpr2_vgpr3\n"
                          "spill %6 %9 %10\n"
                          "assign %9 $vgpr2_vgpr3_vgpr4_vgpr5\n"
                          "assign %10 $vgpr2_vgpr3_vgpr4_vgpr5\n");
}

TEST(trace_text_uses_the_files_names)
{
    Run run = REGSCOPE("trace", SPILL);
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "@spill  gfx900 wave64");
    CHECK_CONTAINS(run.out, "spill %11");
    CHECK_LACKS(run.out, "%6");
}

TEST(trace_text_is_wrapped_only_on_a_terminal)
{
    CHECK_CONTAINS(REGSCOPE("trace", TWO).out, "\n        Scalar registers go first, because ");
    terminal_open(40, 200);
    terminal_enter("regscope trace --function=first " TWO);
    TERMINAL_AWAIT("\n        Scalar registers go first,\n        because ");
}

TEST(trace_json_has_the_spill_and_what_it_inserted)
{
    json_t *function = first_function(REGSCOPE("trace", "--format=json", SPILL), "trace");
    CHECK_STRING(string_at(function, "rule"), "llvm22");
    json_t *steps = json_object_get(function, "steps");
    json_t *spill = NULL;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        CHECK_INT(number_at(step, "step"), i + 1);
        if (strcmp(string_at(step, "kind"), "spill") == 0)
            spill = step;
    }
    CHECK_STRING(string_at(spill, "register"), "%11");
    CHECK_STRING(string_at(spill, "round"), "vgpr");
    CHECK(json_array_size(json_object_get(spill, "reasons")) > 0);

    const char *inserted = "";
    json_t *effects = json_object_get(spill, "effects");
    for (size_t i = 0; i < json_array_size(effects); i++) {
        json_t *effect = json_array_get(effects, i);
        if (strcmp(string_at(effect, "kind"), "inserted") == 0)
            inserted = test_format("%s[%s in %lld]", inserted, string_at(effect, "role"),
                                   number_at(effect, "block"));
    }
    CHECK_STRING(inserted, "[store in 1][reload in 1]");
    json_decref(function);
}

TEST(trace_goes_on_after_running_out_of_registers)
{
    Run run = REGSCOPE("trace", "--format=decisions", TOO_FEW);
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "fail\nunassign %9\nspill %8 %12\n");
}

TEST(pressure_tsv_has_a_row_for_each_instruction)
{
    Run run = REGSCOPE("pressure", "--format=tsv", TWO);
    CHECK_STATUS(run, 0);
    CHECK_STRING(
        run.out,
        "function\tblock\tsgpr\tvgpr\tagpr\tlive_sgpr\tlive_vgpr\tlive_agpr\tline\topcode\n"
        "first\t0\t0\t1\t0\t0\t1\t0\t7\tV_MOV_B32_e32\n"
        "first\t0\t0\t2\t0\t0\t2\t0\t8\tV_MOV_B32_e32\n"
        "first\t0\t0\t2\t0\t0\t2\t0\t9\tS_NOP\n"
        "first\t0\t0\t0\t0\t0\t0\t0\t10\tS_ENDPGM\n"
        "second\t4\t2\t0\t0\t2\t0\t0\t17\tS_MOV_B64\n"
        "second\t4\t2\t0\t0\t2\t0\t0\t18\tS_NOP\n"
        "second\t4\t0\t0\t0\t0\t0\t0\t19\tS_ENDPGM\n");
}

TEST(pressure_text_says_what_is_live_at_the_peak)
{
    Run run = REGSCOPE("pressure", SPILL);
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "bb.1           4    12     0     10  VGPR peak\n");
    CHECK_CONTAINS(run.out,
                   "VGPR peak: 12 live, budget 10 (amdgpu-num-vgpr), in bb.1 at line 35\n");
    CHECK_CONTAINS(run.out, "  live: %11(4) %31(4) %30(2) %0 %10\n");
    CHECK_CONTAINS(run.out, "Occupancy: 10 waves");
}

TEST(pressure_json_has_the_peaks)
{
    json_t *function = first_function(REGSCOPE("pressure", "--format=json", SPILL), "pressure");
    CHECK_INT(number_at(json_object_get(function, "budget"), "vgpr"), 10);
    CHECK_INT(json_array_size(json_object_get(function, "blocks")), 3);
    json_t *peaks = json_object_get(function, "peaks");
    json_t *vgpr = json_object_get(peaks, "vgpr");
    CHECK_INT(number_at(vgpr, "registers"), 12);
    CHECK_INT(number_at(vgpr, "block"), 1);
    CHECK_INT(json_array_size(json_object_get(vgpr, "live")), 5);
    CHECK(json_is_null(json_object_get(peaks, "agpr")));
    json_decref(function);
}

TEST(why_follows_a_register_to_its_slot)
{
    Run run = REGSCOPE("why", SPILL, "%11");
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "spill %11");
    CHECK_CONTAINS(run.out, "%stack.0");
    CHECK_STRING(REGSCOPE("why", SPILL, "11").out, run.out);
}

TEST(why_passes_over_functions_without_the_register)
{
    Run run = REGSCOPE("why", TWO, "%7");
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "@first");
    CHECK_LACKS(run.out, "@second");

    run = REGSCOPE("why", "--function=second", TWO, "%7");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "second has no virtual register '%7'");
}

TEST(commands_go_on_after_a_malformed_function)
{
    Run run = REGSCOPE("intervals", temp_file("half.mir", half_broken()));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "half.mir:9:36: error: ");
    CHECK_STRING(run.out, "function second\n%0 [16r,32r:0) 0@16r\n");
}

TEST(commands_view_a_phi_but_do_not_allocate_it)
{
    const char *text = test_replace(read_file(TWO), "    S_NOP 0, implicit %0\n",
                                    "  bb.5:\n    %1:sreg_64 = PHI %0, %bb.4\n");
    CHECK_STATUS(REGSCOPE_WITH_INPUT(text, "pressure", "-"), 0);
    Run run = REGSCOPE_WITH_INPUT(text, "trace", "--format=decisions", "-");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "-stop-before=greedy");
    CHECK_CONTAINS(run.out, "function first\n");
    CHECK_LACKS(run.out, "function second\n");
}
