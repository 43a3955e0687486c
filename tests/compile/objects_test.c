/* Code objects in their containers, and assembly that needs the assembler. */
#include "base/memory.h"
#include "tests/read/shipped.h"

#define DEVICE "hipv4-amdgcn-amd-amdhsa--"

static const char *assemble(const char *text, const char *cpu)
{
    const char *path = temp_path(test_format("%s kernel.o", cpu));
    CHECK_STATUS(RUN_WITH_INPUT(text, require_tool("llvm-mc-22"), "-triple=amdgcn-amd-amdhsa",
                                "-mcpu", cpu, "-filetype=obj", "-o", path),
                 0);
    return path;
}

static const char *faulty_object(void)
{
    return assemble(
        test_format(".globl k\n.protected k\n%s.rodata\ntable:\n", read_file(SHIPPED("table.s"))),
        "gfx900");
}

static const char *bundle(const char *flag, const char *first, const char *cpu)
{
    const char *path = temp_path(test_format("bundle%s", flag));
    const char *second = assemble(".type j,@function\nj: s_endpgm\n", cpu);
    CHECK_STATUS(
        RUN(require_tool("clang-offload-bundler-22"), "--type=o", flag, "--targets",
            test_format("host-x86_64-unknown-linux-gnu," DEVICE "gfx900," DEVICE "%s", cpu),
            "--input=/dev/null", "--input", first, "--input", second, "--output", path),
        0);
    return path;
}

TEST(an_object_is_checked_linked_stripped_or_in_an_archive)
{
    const char *object = faulty_object();
    CHECK_FINDINGS(REGSCOPE("check", object), LOST_LANES);
    const char *archive = temp_path("lib.a");
    CHECK_STATUS(RUN(require_tool("llvm-ar-22"), "rc", archive, object), 0);
    CHECK_FINDINGS(REGSCOPE("check", archive), LOST_LANES);
    const char *linked = temp_path("k.hsaco");
    CHECK_STATUS(RUN(require_tool("ld.lld-22"), "-shared", "-s", object, "-o", linked), 0);
    CHECK_FINDINGS(SHELL("regscope check - <%s", linked), LOST_LANES);
}

TEST(every_object_of_a_bundle_is_checked)
{
    require_tool("zstd");
    const char *object = faulty_object();
    static const char *const flags[] = {"--compress=0", "--compress"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const char *path = bundle(flags[i], object, "gfx1100");
        Run run = REGSCOPE("check", path);
        CHECK_STATUS(run, 1);
        CHECK_CONTAINS(run.out, "error: bb.2 of @k, in code object 1");
        CHECK_CONTAINS(run.out, "1 error in 2 functions\n");
        CHECK_CONTAINS(REGSCOPE("pressure", "--run=2", path).out, "@j  gfx1100 wave32");
    }
}

TEST(an_object_that_cannot_be_read_spoils_the_all_clear)
{
    const char *clean = assemble(read_file(SHIPPED("descriptor.s")), "gfx900");
    Run run = REGSCOPE("check", bundle("--compress=0", clean, "gfx700"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err,
                   "code object 2: error: llvm-objdump cannot disassemble code for gfx700");
    CHECK_CONTAINS(run.out, "no findings in 1 function; the rest could not be checked\n");
}

TEST(a_broken_or_foreign_object_is_refused_with_its_cause)
{
    const char *object = faulty_object();
    CHECK_CONTAINS(SHELL("head -c 300 '%s' | regscope check -", object).err,
                   "the file ends in the middle of a code object");
    CHECK_CONTAINS(REGSCOPE("check", require_tool("sh")).err, "holds no AMDGPU code object");
    Run run = SHELL("PATH=/nonexistent %s check '%s'", require_tool("regscope"), object);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "a code object needs llvm-objdump");
}

TEST(objdump_is_read_whatever_its_flags)
{
    static const char *const flags[] = {"-Dx", "-d --symbolize-operands", "-d --no-leading-addr"};
    const char *object = faulty_object();
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        test_context("%s", flags[i]);
        Run run = SHELL("%s %s '%s' | regscope check -", require_tool("llvm-objdump-22"), flags[i],
                        object);
        CHECK_FINDINGS(run, LOST_LANES);
        CHECK_CONTAINS(run.out, "bb.2 of @k:");
    }
}

TEST(macros_and_symbols_are_expanded_and_keep_their_lines)
{
    require_tool("llvm-mc-22");
    CHECK_CONTAINS(REGSCOPE("check", SHIPPED("expanded.s")).out, "expanded.s:16: error: bb.2");
    CHECK_CONTAINS(REGSCOPE("check", SHIPPED("named_registers.s")).out, "registers.s:20: error");
    Run run =
        SHELL("PATH=/nonexistent %s check %s", require_tool("regscope"), SHIPPED("expanded.s"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "need the assembler");
}

TEST(hand_written_assembly_is_read_in_its_dialects)
{
    static const char *const changes[][2] = {
        {"join\n\tv_add_u32_e32 v1, 5, v1\njoin:", "1f\nv_add_u32 v1, 5, v1\n1:"},
        {"\ts_waitcnt vmcnt(0)", "s_waitcnt vmcnt(0) /* over\ntwo lines */"},
        {".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"", ""},
        {".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"",
         ".hsa_code_object_isa 9,0,6,\"AMD\",\"AMDGPU\""},
        {"k:", ".amdgpu_hsa_kernel k\nk:\n.amd_kernel_code_t\nuser_sgpr_count = "
               "6\n.end_amd_kernel_code_t"},
        {"k:", ".amdgpu_hsa_kernel k\nk:\n.amd_kernel_code_t\nretired_field = 1\nis_ptr64 = "
               "1\n.end_amd_kernel_code_t"},
        {"s_endpgm", "s_endpgm\n.rodata\n.amdhsa_kernel k\n.amdhsa_retired 1\n.end_amdhsa_kernel"},
        {"s_endpgm",
         "s_endpgm\n.amdgpu_metadata\n---\namdhsa.version: [1]\n...\n.end_amdgpu_metadata"},
        {"; Hand-written.", "/*\n--- A licence ---\n*/\n;"},
        {".macro", ".if 0\n.amdgcn_target \"amdgcn-amd-amdhsa--gfx1030\"\n.endif\n.macro"},
        {"s_endpgm", "s_endpgm\n.rept (64 - (. - k) % 64) / 4\ns_nop 0\n.endr"},
        {"keep 2, 1", ".include \"copy.inc\""},
    };
    require_tool("llvm-mc-22");
    temp_file("my asm/copy.inc", "to=2\nkeep to, 1\n");
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        test_context("%s", changes[i][1]);
        const char *text =
            test_replace(read_file(SHIPPED("expanded.s")), changes[i][0], changes[i][1]);
        Run run = REGSCOPE("check", temp_file("my asm/k.s", text));
        CHECK_STATUS(run, 1);
        CHECK_CONTAINS(run.out, "the copy above the exec restore");
    }
}

TEST(hand_written_code_has_the_wave_size_for_which_it_assembles)
{
    require_tool("llvm-mc-22");
    Run run = REGSCOPE_WITH_INPUT(".set x, 1\nv_cmp_eq_u32_e32 vcc, 0, v[x]\ns_endpgm\n",
                                  "pressure", "--mcpu=gfx1030", "-");
    CHECK_CONTAINS(output_of(run), "gfx1030 wave64");
}

TEST(an_error_in_hand_written_code_is_shown_at_its_line)
{
    require_tool("llvm-mc-22");
    Run run =
        check_text(test_replace(read_file(SHIPPED("expanded.s")), "v1, 5, v1", "v1, 5, v[sum]"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "<stdin>:14:");
}
