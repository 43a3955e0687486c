/* The ways in: commands, source, databases and RUN lines. */
#include "tests/harness/test.h"

#define DATA "tests/compile/data/"
#define HIP "-x hip -nogpulib -nogpuinc --offload-arch=gfx90a -O3"

static const char twice[] = "__attribute__((global)) void twice(float *p)\n{\n"
                            "    p[__builtin_amdgcn_workitem_id_x()] *= 2;\n}\n";

TEST(a_clang_command_gives_clangs_figures_and_source_lines)
{
    require_tool("clang-22");
    const char *trace = output_of(
        SHELL("regscope trace -- clang-22 " HIP " --cuda-device-only -c samples/attention.hip"));
    CHECK_CONTAINS(trace, "compile by clang-22 (LLVM 22.");
    CHECK_CONTAINS(trace, "38 VGPR spills");
    CHECK_CONTAINS(trace, "Occupancy: 4 waves");
    CHECK_INT(count_occurrences(trace, " at attention.hip:"),
              count_occurrences(trace, "  spill %"));
    CHECK_CONTAINS(trace, "attention.hip:35: query[r] =");
}

TEST(a_command_writes_none_of_its_outputs)
{
    require_tool("clang-22");
    temp_file("in/my k.hip", twice);
    temp_file("in/k.o", "mine");
    Run run = SHELL("cd %s && regscope check -- ccache clang-22 " HIP " --offload-arch=gfx1100 -c "
                    "'my k.hip' -o k.o -MD -MF k.d -save-temps -fsave-optimization-record "
                    "-ftime-trace -mllvm -print-after-all -fstack-usage",
                    temp_path("in"));
    CHECK_CONTAINS(output_of(run), "no findings in 2 functions");
    CHECK_CONTAINS(run.out, "for gfx1100");
    temp_file("in/k.ll", "define void @f() {\n  ret void\n}\n");
    run = SHELL("cd %s && regscope code -- %s -mtriple amdgcn -mcpu gfx1100 k.ll -o k.o "
                "-filetype=obj -stop-after=greedy",
                temp_path("in"), require_tool("llc-22"));
    CHECK_CONTAINS(output_of(run), "; @f  gfx1100 wave32");
    CHECK_STRING(RUN("ls", temp_path("in")).out, "k.ll\nk.o\nmy k.hip\n");
    CHECK_STRING(read_file(temp_path("in/k.o")), "mine");
}

TEST(a_failed_compile_shows_its_diagnostics)
{
    require_tool("clang-22");
    Run run = REGSCOPE("screenshot", temp_file("k.hip", test_replace(twice, "*= 2", "*= two")));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "k.hip:3:44: error: use of undeclared identifier 'two'");
    CHECK_CONTAINS(run.err, "^~~");
    run = SHELL("regscope check -- clang-22 " HIP " -fgpu-rdc -c %s", temp_file("k.hip", twice));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "leaves that to the linker");
    run = SHELL("regscope check -- clang-22 -c %s", temp_file("host.c", "int x;\n"));
    CHECK_CONTAINS(run.err, "compiles nothing for AMDGPU");
}

/* A compile that is stopped early does not learn what the callee clobbers, and spills. */
TEST(source_is_compiled_whole)
{
    require_tool("clang-22");
    const char *source = DATA "call_ipra.cl";
    const char *code = output_of(REGSCOPE("code", "--mcpu=gfx900", source));
    CHECK_CONTAINS(code, "@forcing, CustomRegMask(all but ");
    CHECK_LACKS(code, "SI_SPILL_V");
    CHECK_INT(count_occurrences(code, "Its steps are exact"), count_occurrences(code, "; @"));
}

TEST(a_database_supplies_the_command)
{
    require_tool("clang-22");
    const char *source = temp_file("src/k.hip", test_replace(twice, "*= 2", "*= FACTOR"));
    temp_file("build/compile_commands.json",
              test_format("\xEF\xBB\xBF[{\"directory\": \"%s\", \"file\": \"../src/k.hip\", "
                          "\"command\": \"clang-22 " HIP " '-DFACTOR=(1 + 2)' -c ../src/k.hip\"}]",
                          temp_path("build")));
    const char *code = output_of(REGSCOPE("code", "-p", temp_path("build"), source));
    CHECK_CONTAINS(code, "gfx90a");
    CHECK_CONTAINS(code, "; k.hip:3  p[__builtin_amdgcn_workitem_id_x()] *= FACTOR;");
    Run run = REGSCOPE("code", "-p", temp_path("build"), temp_file("other.hip", twice));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "there is no command for");
}

TEST(run_lines_are_all_checked_or_named)
{
    require_tool("llc-22");
    const char *two_lines = DATA "run_second_line.ll";
    Run run = REGSCOPE("check", two_lines);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "the RUN of line 2");
    run = REGSCOPE("pressure", two_lines);
    CHECK_CONTAINS(output_of(run), "gfx1030");
    CHECK_CONTAINS(run.err, "--run=2 is the RUN of line 2");
    CHECK_CONTAINS(REGSCOPE("pressure", "--run=2", two_lines).out, "gfx900");
    CHECK_STATUS(REGSCOPE("pressure", "--run=3", two_lines), 2);
    run = REGSCOPE("check", DATA "run_older_family.ll");
    CHECK_CONTAINS(output_of(run), "no findings in 1 function");
    CHECK_CONTAINS(run.err, ":1: note: this RUN line is left out");
    CHECK_CONTAINS(output_of(REGSCOPE("pressure", DATA "run_two_mattr.ll")), "wave64");
    CHECK_LACKS(output_of(REGSCOPE("code", DATA "run_opt_pipeline.ll")), "SI_CALL");
}

TEST(a_file_does_not_decide_what_runs)
{
    require_tool("llc-22");
    const char *marker = temp_path("marker");
    const char *path = temp_file(
        "k.ll", test_format("; RUN: touch %s\n; RUN: llc -mtriple=amdgcn -info-output-file=%s "
                            "-time-passes < %%s\ndefine void @f() {\n  ret void\n}\n",
                            marker, marker));
    CHECK_CONTAINS(REGSCOPE("check", path).err, ":2: note: this RUN line is left out");
    CHECK_STATUS(RUN("test", "-e", marker), 1);
}

TEST(a_folders_ir_is_checked_or_named)
{
    require_tool("llc-22");
    temp_file("in/a.mir", read_file("samples/evict.mir"));
    temp_file("in/b.ll", read_file(DATA "wave_limit.ll"));
    temp_file("in/c.ll", "target triple = \"x86_64\"\ndefine void @f() {\n  ret void\n}\n");
    Run run = REGSCOPE("check", temp_path("in"));
    CHECK_CONTAINS(output_of(run), "no findings in 2 functions");
    CHECK_CONTAINS(run.err, "c.ll: warning: this file is left out");
}

TEST(bitcode_is_compiled_too)
{
    Run run = SHELL("%s " DATA "wave_limit.ll -o - | regscope alloc --mtriple=amdgcn-amd-amdhsa -",
                    require_tool("llvm-as-22"));
    CHECK_CONTAINS(output_of(run), "S_ENDPGM 0");
}

TEST(two_dashes_still_come_before_odd_file_names)
{
    temp_file("in/-a", read_file("samples/evict.mir"));
    temp_file("in/b", read_file("samples/evict.mir"));
    CHECK_CONTAINS(output_of(SHELL("cd %s && regscope check -- b -a", temp_path("in"))),
                   "no findings in 2 functions");
}
