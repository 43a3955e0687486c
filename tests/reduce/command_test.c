/* `regscope reduce`, judged by what it writes. */
#include "tests/harness/terminal.h"

#include <string.h>

#define MISCOMPILE "samples/exec-zero-spill.mir"
#define ASSERTING "samples/interference.mir"

static const char *reduced(Run run)
{
    CHECK_STATUS(run, 0);
    return read_file(temp_path("test.mir"));
}

#define REDUCE(...) reduced(REGSCOPE("reduce", "-o", temp_path("test.mir"), __VA_ARGS__))

static unsigned count_instrs(const char *mir)
{
    const char *body = strstr(mir, "\nbody:");
    return count_occurrences(body, "\n    ") - count_occurrences(body, "\n    successors:") -
           count_occurrences(body, "\n    liveins:");
}

static int file_check(const char *test, const char *code)
{
    return RUN_WITH_INPUT(code, require_tool("FileCheck-22"), test).status;
}

static Run run_llc(const char *test)
{
    const char *line = strstr(read_file(test), "# RUN: llc %s") + strlen("# RUN: llc %s");
    return SHELL("%s '%s'%.*s", require_tool("llc-22"), test, (int)strcspn(line, "|"), line);
}

static const char *compiled(const char *test)
{
    return output_of(run_llc(test));
}

TEST(a_miscompile_becomes_a_smaller_test_that_only_wrong_code_fails)
{
    const char *test = REDUCE("--jobs=1", MISCOMPILE);
    const char *path = temp_path("test.mir");
    CHECK(count_instrs(test) < count_instrs(read_file(MISCOMPILE)) - 4);
    CHECK_LACKS(test, "IMPLICIT_DEF");
    CHECK_LACKS(test, " undef $");
    CHECK_CONTAINS(test, "S_CMP_LG_U32");
    CHECK_CONTAINS(test, "pass on");
    CHECK_CONTAINS(REGSCOPE("check", path).out, "[exec-zero]");
    CHECK_INT(file_check(path, compiled(path)), 1);
    CHECK_INT(file_check(path, output_of(REGSCOPE("alloc", "--prologue=pr175080", path))), 0);
}

TEST(the_reduced_samples_are_still_wrong_and_fail_their_checks)
{
    Paths paths = files_matching("samples/reduced/*.mir");
    FOR_EACH (path, paths) {
        test_context("%s", *path);
        CHECK_STATUS(REGSCOPE("check", *path), 1);
        if (!strstr(read_file(*path), "# CHECK: ")) {
            CHECK_CONTAINS(run_llc(*path).err, "Stack dump:");
            continue;
        }
        const char *code = compiled(*path);
        CHECK_STATUS(REGSCOPE("check", temp_file("after.mir", code), "--input", *path), 1);
        CHECK_INT(file_check(*path, code), 1);
    }
}

TEST(an_interference_assertion_is_kept_and_threads_change_nothing)
{
    const char *padded = temp_file(
        "padded file.mir", test_replace(read_file(ASSERTING), "    S_ENDPGM 0",
                                        "    %9:sreg_32 = S_MOV_B32 7\n    S_NOP 0, implicit %9\n"
                                        "    S_ENDPGM 0"));
    const char *test = REDUCE("--prologue=llvm19", "--jobs=1", padded);
    CHECK_CONTAINS(test, "# REQUIRES: asserts\n# RUN: llc %s ");
    CHECK_CONTAINS(test, "-stress-regalloc=");
    CHECK_LACKS(test, "S_MOV_B32");
    CHECK_CONTAINS(REGSCOPE("check", "--prologue=llvm19", temp_path("test.mir")).out,
                   "[interference]");
    CHECK_STRING(output_of(REGSCOPE("reduce", "--prologue=llvm19", "--jobs=3", padded)), test);
}

TEST(a_flag_that_only_later_compilers_read_stays_in_the_test)
{
    const char *flagged =
        temp_file("flagged.mir", test_replace(read_file(ASSERTING), "= SI_SPILL_V32_RESTORE",
                                              "= lr-split SI_SPILL_V32_RESTORE"));
    const char *rule = temp_file("rule.yaml", "version: 1\nadmit: {flag: lr-split}\n");
    CHECK_CONTAINS(REDUCE("--prologue", rule, flagged), "= lr-split SI_SPILL_V32_RESTORE");
}

TEST(a_difference_between_two_rules_is_kept)
{
    REDUCE("--prologue=llvm19", "--prologue=pr109439", "--sweep", ASSERTING);
    const char *path = temp_path("test.mir");
    CHECK_STATUS(REGSCOPE("check", "--prologue=llvm19", path), 1);
    CHECK_STATUS(REGSCOPE("check", "--prologue=pr109439", path), 0);
}

/* llc-22, except that it does `deed` in place of compiling whatever has an S_SLEEP. */
static const char *patched_llc(const char *deed)
{
    const char *script = test_format("#!/bin/sh\n[ \"$1\" = --version ] && exec %1$s --version\n"
                                     "text=$(cat)\n"
                                     "case $text in *S_SLEEP*) %2$s ;; esac\n"
                                     "printf '%%s\\n' \"$text\" | %1$s \"$@\"\n",
                                     require_tool("llc-22"), deed);
    const char *path = temp_file("patched-llc", script);
    CHECK_STATUS(RUN("chmod", "+x", path), 0);
    return test_format("--llc=%s", path);
}

static const char *sleeper(void)
{
    return temp_file("sleeper.mir", "---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                                    "    %0:sreg_32 = S_MOV_B32 1\n    S_SLEEP 1\n"
                                    "    %1:sreg_32 = S_MOV_B32 2\n"
                                    "    %2:sreg_32 = S_MOV_B32 3\n"
                                    "    S_NOP 0, implicit %1\n    S_ENDPGM 0, implicit %2\n...\n");
}

TEST(a_crash_that_only_the_compiler_shows_is_kept)
{
    const char *llc = patched_llc("echo 'llc: Assertion `awake` failed.' >&2; kill -ABRT $$");
    const char *test = REDUCE(llc, "--mcpu=gfx900", sleeper());
    CHECK_CONTAINS(test, "S_SLEEP 1");
    CHECK_LACKS(test, "S_MOV_B32 1");
    CHECK_CONTAINS(test, "`awake`");
}

TEST(a_difference_between_two_builds_is_kept)
{
    const char *llc = patched_llc("set -- \"$@\" -greedy-reverse-local-assignment");
    const char *test = REDUCE("--jobs=1", "--llc=llc-22", llc, "--mcpu=gfx900", sleeper());
    const char *path = temp_path("test.mir");
    CHECK_CONTAINS(test, "S_SLEEP 1");
    CHECK_INT(count_occurrences(strstr(test, "\nbody:"), "S_MOV_B32"), 2);
    CHECK_INT(file_check(path, compiled(path)), 1);
    const char *patched =
        temp_file("patched.mir", test_replace(test, " | FileCheck",
                                              " -greedy-reverse-local-assignment | FileCheck"));
    CHECK_INT(file_check(path, compiled(patched)), 0);
}

TEST(an_error_that_the_compiler_does_not_make_gives_no_test)
{
    require_tool("llc-22");
    Run run = REGSCOPE("reduce", "--llc=llc-22", "--prologue=pr109439", "samples/wwm-reload.mir");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "llc-22 (LLVM 22");
    CHECK_CONTAINS(run.err, "does not show the ");
    CHECK_STRING(run.out, "");
}

TEST(reduce_says_why_it_has_nothing_to_write)
{
    const char *old = temp_file("old.mir", "kept");
    const char *const cases[][3] = {
        {"samples/evict.mir", old, "no error was found"},
        {temp_file("done.s", "s_endpgm\n"), old, "a test needs MIR"},
        {MISCOMPILE, temp_path("no/folder.mir"), "cannot write"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_context("%s", cases[i][0]);
        Run run = REGSCOPE("reduce", cases[i][0], "-o", cases[i][1]);
        CHECK_STATUS(run, 2);
        CHECK_CONTAINS(run.err, cases[i][2]);
    }
    CHECK_STRING(read_file(old), "kept");
}

TEST(reduce_shows_progress_and_keeps_the_best_so_far_on_ctrl_c)
{
    const char *path = temp_path("test.mir");
    terminal_open(100, 24);
    terminal_enter(
        test_format("regscope reduce --jobs=1 " MISCOMPILE " -o %s; echo status $?", path));
    TERMINAL_AWAIT("Reducing: ");
    TERMINAL_KEYS("C-c");
    CHECK_LACKS(TERMINAL_AWAIT("Interrupted. Kept the exec-zero error"), "Reducing: ");
    TERMINAL_AWAIT("status 0");
    CHECK_CONTAINS(read_file(path), "# CHECK-NOT: ");
    CHECK_STATUS(REGSCOPE("check", path), 1);
}
