#include "compare/groups.h"
#include "tests/harness/test.h"

#include <jansson.h>

#define ROOMY "samples/roomy.mir"
#define OPENS "$ regscope "

/* What `check` says with the options of the first command in `out`. */
static Run check_as_opened(const char *out)
{
    CHECK_CONTAINS(out, OPENS);
    const char *options = strstr(out, OPENS) + strlen(OPENS);
    return SHELL("regscope check %.*s", (int)strcspn(options, "\n"), options);
}

TEST(a_sweep_finds_an_error_that_the_own_budget_hides)
{
    CHECK_CONTAINS(output_of(REGSCOPE("check", ROOMY)), "no findings");
    Run run = REGSCOPE("check", "--sweep", ROOMY);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out,
                   "1 error of this cause: a rematerialised instruction ends the prologue");
    CHECK_CONTAINS(run.out, "error: bb.2 of @roomy, with --sgprs=");
    CHECK_CONTAINS(run.out, "\n1 error in 1 function\n");
    CHECK_CONTAINS(check_as_opened(run.out).out, "error: bb.2 of @roomy: the store above");
}

TEST(a_sweep_groups_by_cause_and_quotes_its_commands)
{
    temp_file("in/a 'b'.mir", read_file(ROOMY));
    temp_file("in/c.mir", test_replace(read_file(ROOMY), "\n", "\r\n"));
    Run run = REGSCOPE("check", "--sweep", temp_path("in"));
    CHECK_CONTAINS(run.out, "2 errors of this cause");
    CHECK_INT(count_occurrences(run.out, OPENS), 2);
    CHECK_INT(count_occurrences(run.out, "the restore, in bb.2"), 1);
    CHECK_STATUS(check_as_opened(run.out), 1);
    run = REGSCOPE("check", "--sweep", "--details", temp_path("in"));
    CHECK_INT(count_occurrences(run.out, "the restore, in bb.2"), 2);
}

TEST(a_sweep_does_not_repeat_an_error_of_the_own_budget)
{
    Run run = REGSCOPE("check", "--sweep", "samples/exec-zero-spill.mir");
    CHECK_INT(count_occurrences(run.out, "error: bb.2"), 1);
    CHECK_LACKS(run.out, "Under tighter budgets");
}

TEST(a_clean_sweep_says_how_much_it_tried)
{
    const char *out = output_of(REGSCOPE("check", "--sweep", "--prologue=pr175080", ROOMY));
    CHECK(strtoul(out + strlen("Swept "), NULL, 10) >= 20);
    CHECK_CONTAINS(out, " tighter budgets in regscope's replay");
    CHECK_CONTAINS(out, "no findings");
    const char *allocated = temp_file("done.mir", REGSCOPE("alloc", ROOMY).out);
    CHECK_CONTAINS(output_of(REGSCOPE("check", "--sweep", allocated)),
                   "Swept 0 tighter budgets; 1 function is allocated already, and not swept.");
}

TEST(the_json_of_a_sweep_has_each_error_once_with_its_options)
{
    json_t *document =
        json_loads(REGSCOPE("check", "--sweep", "--format=json", ROOMY).out, 0, NULL);
    int errors = 0;
    int budgets = 0;
    const char *options[2] = {0};
    const char *kind = NULL;
    CHECK(json_unpack(document, "{si s[{s[!]} {ss s[{ss}!]}!] s[{s[{ss si}!]}!]}", "errors",
                      &errors, "functions", "findings", "options", &options[0], "findings", "kind",
                      &kind, "causes", "cases", "options", &options[1], "budgets", &budgets) == 0);
    CHECK_INT(errors, 1);
    CHECK(budgets > 1);
    CHECK_STRING(kind, "lost-lanes");
    CHECK_STRING(options[0], options[1]);
    json_decref(document);
}

TEST(only_a_sweep_tells_two_rules_apart_on_a_roomy_function)
{
    Run run = REGSCOPE("diff", "--prologue=llvm22", "--prologue=pr175080", ROOMY);
    CHECK_CONTAINS(output_of(run), "0 of 1 spill at their own budgets; --sweep tries tighter ones");
    run = REGSCOPE("diff", "--sweep", "--prologue=llvm22", "--prologue=pr175080", ROOMY);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "errors: 1 fixed, 0 introduced, 0 unchanged\n");
    CHECK_CONTAINS(run.out, "fixed error in bb.2 (lost-lanes)");
    CHECK_STATUS(check_as_opened(run.out), 1);
}

TEST(a_fault_that_only_moves_to_another_budget_does_not_stand_for_its_cause)
{
    FaultGroups groups = {0};
    Fault fault = {.severity = SEVERITY_ERROR, .kind = "k", .summary = "s", .cause = "c"};
    const Case *moved =
        groups_add(&groups, CHANGE_INTRODUCED, &(Site){.function = "f", .budget.vgprs = 9}, &fault);
    groups_add(&groups, CHANGE_FIXED, &(Site){.function = "f", .budget.vgprs = 8}, &fault);
    const Case *fresh =
        groups_add(&groups, CHANGE_INTRODUCED, &(Site){.function = "g", .budget.vgprs = 9}, &fault);
    groups_sort(&groups);
    CHECK(moved->only_moves && !fresh->only_moves);
    CHECK(groups.list.items[0].cases.items[0] == fresh);
    groups_free(&groups);
}

TEST(a_sweep_of_a_real_compiler_sets_attributes)
{
    const char *llc = test_format("--llc=%s", require_tool("llc-22"));
    Run run = REGSCOPE("check", "--sweep", llc, ROOMY);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "error: bb.2 of @roomy, with --num-sgpr=");
    Run again = check_as_opened(run.out);
    CHECK_STATUS(again, 1);
    CHECK_CONTAINS(again.out, "Checked the compile by llc-22");
}

TEST(a_sweep_does_not_repeat_a_failure_of_the_own_budget)
{
    const char *llc = temp_file(
        "llc", test_format("#!/bin/sh\n%s \"$@\"\n[ $1 = --version ]\n", require_tool("llc-22")));
    CHECK_STATUS(RUN("chmod", "+x", llc), 0);
    Run run = REGSCOPE("check", "--sweep", "--llc", llc, "samples/evict.mir");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.out, " with the compiler");
    CHECK_LACKS(run.out, "[failure]");
}

TEST(a_budget_attribute_reaches_every_form_of_function)
{
    const char *llc = test_format("--llc=%s", require_tool("llc-22"));
    const char *const inputs[] = {
        temp_file("odd.ll", "define amdgpu_kernel void @\"a (b\"(ptr addrspace(1) %p)\n"
                            "    unnamed_addr #0 section \"{\" {\n  ret void\n}\n"
                            "attributes #0 = { \"amdgpu-num-vgpr\"=\"40\" }\n"),
        temp_file("bare.mir", "---\nname: f\nbody: |\n  bb.0.entry:\n    S_ENDPGM 0\n...\n"),
    };
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
        CHECK_CONTAINS(
            output_of(REGSCOPE("trace", llc, "--mcpu=gfx900", "--num-vgpr=28", inputs[i])),
            "  VGPRs 28\nThis is the compile by");
}

/* ---- Limits ---- */

TEST(check_fails_a_function_past_a_limit)
{
    CHECK_STATUS(REGSCOPE("check", "--max-spills=0", "--min-occupancy=10", ROOMY), 0);
    CHECK_STATUS(REGSCOPE("check", "--max-spills=1", "samples/evict.mir"), 0);
    Run run = REGSCOPE("check", "--max-spills=0", "samples/evict.mir");
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "it has 1 spill (1 VGPR, 0 SGPR), over --max-spills=0 [over-limit]");
    CHECK_CONTAINS(REGSCOPE("check", "--max-spills=0", "--format=sarif", "samples/evict.mir").out,
                   "\"ruleId\": \"over-limit\"");
}

TEST(limits_are_judged_on_the_compilers_own_figures)
{
    require_tool("llc-22");
    const char *kernel = "tests/spills/data/machine_sink.ll";
    CHECK_STATUS(
        REGSCOPE("check", "--max-spills=28", "--max-scratch=116", "--min-occupancy=4", kernel), 0);
    Run run =
        REGSCOPE("check", "--max-spills=27", "--max-scratch=115", "--min-occupancy=5", kernel);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "it takes 116 bytes of scratch memory, over --max-scratch=115");
    CHECK_CONTAINS(run.out, "under --min-occupancy=5: 4 waves per SIMD");
    CHECK_CONTAINS(run.out, "3 errors in 1 function");
}

TEST(a_limit_that_cannot_be_judged_does_not_pass)
{
    Run run = REGSCOPE_WITH_INPUT("f:\n  v_mov_b32 v0, 0\n  s_endpgm\n", "check", "--mcpu=gfx900",
                                  "--max-spills=0", "-");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "--max-spills cannot be judged for @");
    run = REGSCOPE_WITH_INPUT("name: f\nbody: |\n  bb.0:\n    SI_RETURN\n", "check",
                              "--mcpu=gfx900", "--min-occupancy=4", "-");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "none of the functions is a kernel");
}
