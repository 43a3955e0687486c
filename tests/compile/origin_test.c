/* Whose allocation is shown, and what is said of it. */
#include "tests/harness/test.h"

#define DATA "tests/compile/data/"
#define CASES "tests/check/data/cases/"

static const char *json_of(const char *arguments)
{
    return output_of(SHELL("regscope trace --format=json %s", arguments));
}

static void check_origin(const char *json, const char *origin, bool exact)
{
    CHECK_CONTAINS(json, test_format("\"origin\": \"%s\"", origin));
    CHECK_CONTAINS(json, test_format("\"exact\": %s", exact ? "true" : "false"));
}

TEST(only_what_is_known_is_called_exact)
{
    check_origin(json_of("samples/evict.mir"), "replay", true);
    check_origin(json_of("samples/evict.mir --vgprs=6"), "replay", false);
    require_tool("llc-22");
    check_origin(json_of("samples/nbody.mir --llc=llc-22"), "compile", true);
    check_origin(json_of("samples/wwm-clobber.ll"), "compile", true);
    check_origin(json_of("samples/wwm-clobber.ll --prologue=llvm22"), "compile", true);
    check_origin(json_of("samples/wwm-clobber.ll --prologue=llvm19"), "replay", false);
    check_origin(json_of("samples/wwm-clobber.ll -O0"), "compile", false);
    CHECK_CONTAINS(output_of(REGSCOPE("trace", "--vgprs=40", "samples/wwm-clobber.ll")),
                   "a what-if in regscope's replay of LLVM 22's allocator. It is not the code of");
}

/* The instructions of the last function of a dump, or of `code`, without what they spell apart. */
static const char *instructions_of(const char *command)
{
    return output_of(SHELL(
        "%s 2>&1 | tac | sed '/^# Machine code/q' | tac | grep '^\\([0-9]*B\\)\\?\\s.*[A-Z]' | "
        "sed -E 's/^[0-9]*B?\\s+//; s/ ?(::|;).*//; s/\\(tied-def .\\)//g' | "
        "grep -v '^$\\|^fi#\\|^liveins'",
        command));
}

static void check_ends_as(const char *llc, const char *flags, const char *pass)
{
    static const char input[] = CASES "g_wwm_copy_clobber.ll";
    static const char target[] = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900";
    const char *theirs = instructions_of(
        test_format("%s %s %s -print-after=%s -o /dev/null %s", llc, target, flags, pass, input));
    CHECK_CONTAINS(theirs, "S_ENDPGM");
    CHECK_STRING(
        instructions_of(test_format("regscope code --llc=%s %s %s %s", llc, target, flags, input)),
        theirs);
}

TEST(the_last_step_is_the_compilers_code)
{
    check_ends_as(require_tool("llc-22"), "", "virtregrewriter");
    check_ends_as("llc-22", "-O0", "regallocfast");
    check_ends_as(require_tool("llc-19"), "", "virtregrewriter");
}

TEST(an_older_compilers_steps_are_approximate_and_its_errors_are_shown)
{
    const char *arguments =
        test_format("--llc=%s " CASES "g_wwm_copy_clobber.ll", require_tool("llc-19"));
    const char *trace = output_of(SHELL("regscope trace %s", arguments));
    CHECK_CONTAINS(trace, "take the compiler's own code\n");
    CHECK(count_occurrences(trace, "  assign %") > 10);
    CHECK_STRING(
        SHELL("regscope trace %s | grep '  assign %%' | grep -v approximate", arguments).out, "");
    CHECK_STATUS(SHELL("regscope check %s", arguments), 1);
    const char *screen = output_of(SHELL("regscope screenshot %s --keys=0", arguments));
    CHECK_CONTAINS(screen, "1 error");
    CHECK_CONTAINS(screen, "19.1");
    CHECK_CONTAINS(output_of(SHELL("regscope screenshot %s --keys=':step 5<Enter>4'", arguments)),
                   "(approximate)");
}

TEST(llc_allocates_mir_when_it_is_named)
{
    CHECK_STATUS(REGSCOPE("check", CASES "a_join_sgpr_copy.mir"), 0);
    const char *file = CASES "a_join_sgpr_copy.mir";
    Run run = REGSCOPE("check", "--llc", require_tool("llc-19"), file);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "bb.2");
}

TEST(running_out_of_registers_is_told_in_the_compilers_words)
{
    require_tool("llc-22");
    Run run = REGSCOPE("check", DATA "too_few_registers.ll");
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.err, "inline assembly requires more registers than available");
    CHECK_CONTAINS(run.out, "in regscope's replay");
    CHECK_CONTAINS(run.out, "needs 32 registers at once");
    CHECK_STATUS(REGSCOPE("alloc", DATA "too_few_registers.ll"), 1);
}

TEST(occupancy_is_the_compilers_and_that_of_live_values_says_so)
{
    require_tool("llc-22");
    const char *report = output_of(REGSCOPE("pressure", DATA "wave_limit.ll"));
    CHECK_CONTAINS(report, "Occupancy: 2 waves per SIMD, set by amdgpu-waves-per-eu");
    CHECK_CONTAINS(report, "Live values alone would allow");
}

TEST(an_all_clear_says_what_was_checked)
{
    const char *report = output_of(REGSCOPE("check", "samples/evict.mir"));
    CHECK_CONTAINS(report, "Checked regscope's replay of LLVM 22's allocator");
    CHECK_CONTAINS(report, "Not checked: any real compiler");
    CHECK_CONTAINS(output_of(SHELL("regscope alloc samples/evict.mir | regscope check -")),
                   "Not checked: ");
}

TEST(code_shows_any_step)
{
    const char *first = output_of(REGSCOPE("code", "--step=0", "samples/evict.mir"));
    CHECK_CONTAINS(first, "\nbb.0:\n  %");
    CHECK_LACKS(first, "SI_SPILL");
    const char *last = output_of(REGSCOPE("code", "samples/evict.mir"));
    CHECK_CONTAINS(last, "SI_SPILL_V32_SAVE");
    CHECK_LACKS(last, "%0");
    CHECK_STRING(
        SHELL("regscope code samples/evict.mir | grep -v '^;\\|^  [^ ]\\|^bb\\.[0-9]*:$'").out, "");
    Run run = REGSCOPE("code", "--step=9999", "samples/evict.mir");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "the last step of @evict is");
}
