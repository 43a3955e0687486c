#include "base/memory.h"
#include "tests/cli/inputs.h"

static void check_refused(Run run, const char *cause, const char *advice)
{
    CHECK_STATUS(run, 2);
    CHECK_STRING(run.out, "");
    CHECK_CONTAINS(run.err, cause);
    CHECK_CONTAINS(run.err, advice);
}

TEST(usage_version)
{
    Run run = REGSCOPE("--version");
    CHECK_STATUS(run, 0);
    CHECK_STRING(run.out, "regscope " REGSCOPE_VERSION "\n");
}

TEST(usage_mistyped_names_get_the_choices)
{
    check_refused(REGSCOPE("trce", TWO), "'trce' is neither a command nor a file", "trace, ");
    check_refused(REGSCOPE("trace", "--vgrps=4", TWO), "no option '--vgrps=4'", "--vgprs, ");
    check_refused(REGSCOPE("trace", "--format=tsv", TWO), "no format 'tsv'",
                  "text, json, decisions");
    check_refused(REGSCOPE("trace", "--prologue=llvm2", TWO), "llvm2", "pr109439");
    check_refused(REGSCOPE("trace", "--mcpu=gfx9000", TWO), "gfx9000", "gfx90a");
    check_refused(REGSCOPE("trace", "--function=third", TWO), "no function 'third'",
                  "first, second");
    check_refused(REGSCOPE("completions", "csh"), "csh", "bash, zsh, fish");
}

TEST(usage_refuses_another_commands_option)
{
    check_refused(REGSCOPE("trace", TWO, "-o", temp_path("out")), "trace has no option '-o'",
                  "--format");
    check_refused(REGSCOPE("intervals", "--format=text", TWO), "no option '--format'", "--mcpu");
}

TEST(usage_counts_operands_and_rules)
{
    check_refused(REGSCOPE("trace"), "trace needs FILE", "for example: regscope trace");
    check_refused(REGSCOPE("why", TWO), "why needs FILE %N", "for example: regscope why");
    check_refused(REGSCOPE("trace", TWO, "extra"), "unexpected argument 'extra'", "for example");
    check_refused(REGSCOPE("trace", "--prologue=llvm19", "--prologue=llvm21", TWO), "only once",
                  "for example");
}

TEST(usage_refuses_bad_numbers)
{
    const char *const values[] = {"four", "-1", "4x", " 4", "1.5", "1025", "4294967300"};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        check_refused(REGSCOPE("trace", "--vgprs", values[i], TWO), test_format("'%s'", values[i]),
                      "--vgprs takes a number from 0 to 1024");
    check_refused(REGSCOPE("trace", TWO, "--vgprs"), "--vgprs", "needs a value");
    check_refused(REGSCOPE("trace", TWO, "--vgprs="), "--vgprs", "needs a value");
}

TEST(usage_takes_llcs_spellings_anywhere)
{
    Run plain = REGSCOPE("pressure", "--mcpu=gfx1030", "--mattr=+wavefrontsize64", TWO);
    CHECK_STATUS(plain, 0);
    CHECK_CONTAINS(plain.out, "@first  gfx1030 wave64");
    CHECK_STRING(REGSCOPE("-mcpu=gfx1030", "pressure", TWO, "-mattr", "+wavefrontsize64").out,
                 plain.out);
    CHECK_CONTAINS(REGSCOPE("pressure", "-mcpu", "gfx1030", "--", TWO).out, "gfx1030 wave32");
}

TEST(usage_budget_options_replace_the_budget)
{
    Run run = REGSCOPE("pressure", "-mcpu=gfx908", "--sgprs=40", "--vgprs=7", "--agprs=3",
                       "-stress-regalloc=5", TWO);
    CHECK_CONTAINS(run.out, "SGPRs 40  VGPRs 7  AGPRs 3  stress-regalloc 5\n");
}

TEST(usage_reads_standard_input)
{
    Run piped = REGSCOPE_WITH_INPUT(read_file(SPILL), "trace", "-");
    CHECK_STATUS(piped, 0);
    CHECK_STRING(piped.out, REGSCOPE("trace", SPILL).out);
}

TEST(usage_names_a_missing_file)
{
    check_refused(REGSCOPE("trace", "absent.mir"), "absent.mir", "No such file");
}

TEST(usage_keeps_control_characters_from_the_terminal)
{
    Run run = REGSCOPE("trace", "--function=\033[2J", TWO);
    check_refused(run, "no function '?[2J'", "first");

    const char *text = test_replace(read_file(TWO), "name: first", "name: \"a\\e[2J\\tb\"");
    const char *const commands[] = {"trace", "intervals", "pressure"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        run = REGSCOPE_WITH_INPUT(text, commands[i], "-");
        CHECK_CONTAINS(run.out, "a?[2J b");
        CHECK_LACKS(run.out, "\033");
    }
    CHECK_CONTAINS(REGSCOPE_WITH_INPUT(text, "pressure", "--format=json", "-").out,
                   "\"a\\u001B[2J\\tb\"");
}
