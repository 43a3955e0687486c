/* `diff` of two inputs, and of two compilers. A script round llc stands for a patched build. */
#include "tests/harness/test.h"

#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>

#define SINK "tests/spills/data/machine_sink.ll"
#define ROOMY "samples/roomy.mir"

/* `--llc=` and a script that runs `line`, and then llc with `flags`. */
static const char *patched(const char *name, const char *line, const char *flags)
{
    const char *path = temp_file(name, test_format("#!/bin/sh\ninput=$(cat)\n%s\n"
                                                   "printf '%%s\\n' \"$input\" | %s %s \"$@\"\n",
                                                   line, require_tool("llc-22"), flags));
    CHECK(chmod(path, 0755) == 0);
    return test_format("--llc=%s", path);
}

TEST(two_compilers_are_shown_side_by_side_with_the_pass_that_parts_them)
{
    Run run = REGSCOPE("diff", patched("old", "", "-disable-machine-sink"), "--llc=llc-22", SINK);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "  VGPR spills                 0       28      +28\n");
    CHECK_CONTAINS(run.out, "  occupancy                   9        4       -5\n");
    CHECK_CONTAINS(run.out, "in the machine code after the pass machine-sink\n");
    CHECK_CONTAINS(run.out, "$ regscope --llc=llc-22 --function=row_sums " SINK "\n");
}

TEST(a_compiler_does_not_differ_from_itself)
{
    require_tool("llc-22");
    Run run = REGSCOPE_WITH_INPUT(read_file("tests/compare/data/join-remat.mir"), "diff",
                                  "--llc=llc-22", "--llc=llc-22", "-");
    CHECK_CONTAINS(output_of(run), "no difference in 1 function\n"
                                   "  errors: 0 fixed, 0 introduced, 1 unchanged\n");
}

TEST(a_crash_or_a_timeout_is_a_result_for_its_file)
{
    temp_file("in/a.mir", test_replace(read_file(ROOMY), "roomy", "crashes"));
    temp_file("in/b.mir", test_replace(read_file(ROOMY), "roomy", "hangs"));
    temp_file("in/c.mir", read_file(ROOMY));
    setenv("REGSCOPE_LLC_TIMEOUT", "3", 1);
    const char *bad =
        patched("bad", "case $input in *crashes*) kill -SEGV $$;; *hangs*) sleep 60;; esac", "");
    Run run = REGSCOPE("diff", "--llc=llc-22", bad, temp_path("in"));
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "errors: 0 fixed, 2 introduced");
    CHECK_CONTAINS(run.out, "introduced error (crash): bad crashed");
    CHECK_CONTAINS(run.out, "did not finish in 3 s");
    CHECK_CONTAINS(run.out, "0 of 1 function");
}

TEST(a_crash_fixes_nothing_and_a_cured_one_leaves_code_to_check)
{
    const char *wrong = "tests/compare/data/join-remat.mir";
    const char *const failures[] = {"[ $1 = --version ] || kill -SEGV $$",
                                    "[ $1 = --version ] || exit 1"};
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        const char *bad = patched("bad", failures[i], "");
        CHECK_CONTAINS(REGSCOPE("diff", "--llc=llc-22", bad, wrong).out,
                       "errors: 0 fixed, 1 introduced");
        Run run = REGSCOPE("diff", bad, "--llc=llc-22", wrong);
        CHECK_CONTAINS(run.out, "errors: 1 fixed, 1 introduced");
        CHECK_CONTAINS(run.out, "introduced error in bb.2 (lost-lanes)");
        CHECK_STATUS(REGSCOPE("diff", bad, bad, wrong), 2);
    }
}

TEST(compilers_that_would_not_be_run_are_refused)
{
    Run run = REGSCOPE("diff", "--llc=sh", "--llc=/no/such/llc", ROOMY);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "cannot run '/no/such/llc'");
    run = REGSCOPE("diff", "--llc=sh", "--llc=sh", "--vgprs=8", ROOMY);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "--num-vgpr");
    run = REGSCOPE("diff", "--clang=sh", "--clang=sh", ROOMY);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "these two compilers cannot be run on this input");
}

static const char *stage_between(const char *first, const char *second)
{
    json_t *document = json_loads(REGSCOPE("diff", "--format=json", first, second).out, 0, NULL);
    const char *stage = "none";
    json_unpack(document, "{s[{s{ss}}]}", "functions", "first_stage", "stage", &stage);
    stage = test_format("%s", stage);
    json_decref(document);
    return stage;
}

static const char *edited(const char *old, const char *fresh)
{
    return temp_file("edited.mir", test_replace(read_file(ROOMY), old, fresh));
}

TEST(two_inputs_part_at_the_first_stage_that_differs)
{
    CHECK_STRING(stage_between(ROOMY, edited("%1", "%71")), "none");
    CHECK_STRING(stage_between(ROOMY, edited("_e32 2,", "_e32 3,")), "input");
    CHECK_STRING(stage_between(ROOMY, edited("nounwind", "\"amdgpu-num-vgpr\"=\"8\"")), "budget");
    const char *allocated = temp_file("done.mir", REGSCOPE("alloc", "--vgprs=8", ROOMY).out);
    CHECK_STRING(stage_between(ROOMY, temp_file("done.s", "roomy:\n  s_endpgm\n")), "unknown");
    CHECK_STATUS(REGSCOPE("diff", allocated, allocated), 0);
}

TEST(two_listings_differ_in_a_modifier)
{
    const char *text = "f:\n  global_load_dword v0, v[0:1], off offset:16\n  s_endpgm\n";
    const char *listing = temp_file("a.s", text);
    CHECK_STRING(stage_between(listing, listing), "none");
    CHECK_STRING(stage_between(listing, temp_file("b.s", test_replace(text, "16", "20"))),
                 "unknown");
}

TEST(two_allocators_part_in_the_round_that_differs)
{
    const char *tight = patched("tight", "", "-stress-regalloc=9");
    CHECK_CONTAINS(REGSCOPE("diff", "--llc=llc-22", tight, ROOMY).out,
                   "they first part in the allocation of SGPRs");
    const char *reversed = patched("reversed", "", "-greedy-reverse-local-assignment");
    CHECK_CONTAINS(REGSCOPE("diff", "--llc=llc-22", reversed, "samples/nbody.mir").out,
                   "they first part in the allocation of VGPRs");
}

TEST(functions_and_files_are_paired_by_name)
{
    const char *text = read_file("samples/evict.mir");
    temp_file("a/same.mir", text);
    temp_file("b/same.mir", text);
    temp_file("a/renamed.mir", read_file(ROOMY));
    temp_file("b/renamed.mir", test_replace(read_file(ROOMY), "roomy", "airy"));
    temp_file("b/alone.mir", text);
    Run run = REGSCOPE("diff", temp_path("a"), temp_path("b/"));
    CHECK_CONTAINS(output_of(run), "no difference in 2 functions");
    CHECK_CONTAINS(run.out, "Left out, with a warning: 1 file.");
    CHECK_CONTAINS(run.err, "alone.mir: warning: this file is left out");

    const char *one = "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n";
    const char *two = test_format("%s%s", one, test_replace(one, "name: f", "name: g"));
    run = REGSCOPE("diff", temp_file("one.mir", one), temp_file("two.mir", two));
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "@g\n  only the second has this function\n");
}

TEST(source_lines_are_paired_by_their_text_when_an_edit_moves_them)
{
    require_tool("clang-22");
    const char *before = "kernel void k(global volatile float16 *p, global volatile float *q) {\n"
                         "    int i = __builtin_amdgcn_workitem_id_x();\n"
                         "    q[i] = 1;\n"
                         "    q[i] = 2;\n"
                         "}\n";
    const char *after = test_replace(before, "    q[i] = 2;\n",
                                     "    float16 wide = p[i];\n    q[i] = 2;\n    p[i] = wide;\n");
    Run run =
        REGSCOPE("diff", "--mcpu=gfx900", temp_file("a.cl", before), temp_file("b.cl", after));
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "they first part in the IR");
    CHECK_CONTAINS(run.out, "b.cl:5 (was 4), VGPRs ");
    CHECK_CONTAINS(run.out, "b.cl:4, only after: float16 wide = p[i];\n");
}

TEST(two_clangs_are_not_swept_in_silence)
{
    require_tool("clang-22");
    Run run =
        REGSCOPE("diff", "--clang=clang-22", "--clang=clang-22", "--sweep", "samples/nbody.cl");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "two compilers can be swept only on textual IR and MIR");
}
