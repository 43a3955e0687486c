/* `alloc -o`, and what happens when output or memory runs out. */
#include "tests/cli/inputs.h"
#include "tests/harness/terminal.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *folder_listing(const char *folder)
{
    return RUN("ls", "-A", temp_path(folder)).out;
}

TEST(alloc_writes_code_that_can_be_read_again)
{
    Run run = REGSCOPE("alloc", SPILL);
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, "define amdgpu_kernel void @spill()");
    CHECK_CONTAINS(run.out, "$vgpr2_vgpr3_vgpr4_vgpr5 = SI_SPILL_V128_RESTORE %stack.0");
    Run again = REGSCOPE_WITH_INPUT(run.out, "trace", "-mcpu=gfx900", "--format=decisions", "-");
    CHECK_STRING(again.out, "function spill\nround sgpr\nround wwm\nround vgpr\n");
    CHECK_STRING(REGSCOPE("alloc", SPILL, "-o", "-").out, run.out);
    CHECK_STRING(REGSCOPE("alloc", SPILL, "-o", "/dev/stdout").out, run.out);
}

TEST(alloc_says_why_the_registers_ran_out)
{
    Run run = REGSCOPE("alloc", TOO_FEW);
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.err, "error: @too_few ran out of registers at step ");
    CHECK_CONTAINS(run.err, "V_MQSAD_U32_U8_e64");
    CHECK_CONTAINS(run.out, "S_ENDPGM");
}

TEST(alloc_replaces_a_file_through_its_link_and_keeps_its_mode)
{
    const char *path = temp_file("out/real.mir", read_file(SPILL));
    const char *link = temp_path("out/link.mir");
    CHECK_INT(chmod(path, 0640), 0);
    CHECK_INT(symlink("real.mir", link), 0);
    Run run = REGSCOPE("alloc", link, "-o", link);
    CHECK_STATUS(run, 0);
    CHECK_STRING(run.out, "");
    CHECK_STRING(read_file(path), REGSCOPE("alloc", SPILL).out);

    struct stat status;
    CHECK(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    CHECK(stat(path, &status) == 0 && (status.st_mode & ACCESSPERMS) == 0640);
    CHECK_STRING(folder_listing("out"), "link.mir\nreal.mir\n");
}

TEST(alloc_keeps_the_old_file_if_a_function_is_malformed)
{
    const char *path = temp_file("out/half.mir", half_broken());
    Run run = REGSCOPE("alloc", path, "-o", path);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "half.mir was not written");
    CHECK_STRING(read_file(path), half_broken());
}

TEST(alloc_keeps_the_old_file_if_the_write_stops_halfway)
{
    const char *path = temp_file("out/old.mir", "precious\n");
    Run run = SHELL("ulimit -f 1; regscope alloc " SPILL " -o %s", path);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "old.mir: File too large");
    CHECK_STRING(read_file(path), "precious\n");
    CHECK_STRING(folder_listing("out"), "old.mir\n");
}

TEST(alloc_names_an_output_that_cannot_be_made)
{
    Run run = REGSCOPE("alloc", SPILL, "-o", temp_path("no/folder.mir"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "folder.mir: No such file or directory");
    run = REGSCOPE("alloc", SPILL, "-o", temp_path(""));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "Is a directory");
}

TEST(output_to_a_full_disk_is_an_error)
{
    if (access("/dev/full", W_OK) != 0)
        test_skip("needs /dev/full");
    Run run = SHELL("regscope intervals " TWO " >/dev/full");
    CHECK_STATUS(run, 2);
    CHECK_STRING(run.err, "regscope: error: cannot write the output: No space left on device\n");
}

static Run with_closed_pipe(const char *command)
{
    int ends[2];
    CHECK_INT(pipe(ends), 0);
    close(ends[0]);
    return RUN("bash", "-c", test_format("%s >&%d; echo $?", command, ends[1]));
}

TEST(a_closed_pipe_ends_regscope_quietly)
{
    Run run = with_closed_pipe("env --default-signal=PIPE regscope trace " SPILL);
    CHECK_STRING(run.out, "141\n");
    CHECK_STRING(run.err, "");

    run = with_closed_pipe("env --ignore-signal=PIPE regscope trace " SPILL);
    CHECK_STRING(run.out, "2\n");
    CHECK_STRING(run.err, "");
}

TEST(an_endless_input_names_the_limit_that_it_passed)
{
    skip_under_sanitizer();
    Run run = SHELL("ulimit -v 102400; yes 2>&- | regscope trace -");
    CHECK_STATUS(run, 2);
    CHECK_STRING(run.err, "regscope: error: out of memory; the limit is 100 MiB (ulimit -v)\n");

    run = SHELL("ulimit -v 1300000; regscope trace /dev/zero");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "larger than the limit of 1024 MiB");
}

static const char *long_function(void)
{
    Text text = {0};
    text_add(&text, "name: long\ntracksRegLiveness: true\nbody: |\n  bb.0:\n");
    for (unsigned i = 0; i < 40000; i++)
        text_format(&text, "    %%%u:vgpr_32 = V_MOV_B32_e32 0, implicit $exec\n", i);
    const char *path = temp_file("long.mir", text_string(&text));
    text_free(&text);
    return path;
}

/* Whichever allocation is the first to fail, be it ours or a library's. */
TEST(running_out_of_memory_is_an_error)
{
    skip_under_sanitizer();
    const char *path = long_function();
    unsigned refusals = 0;
    for (unsigned megabytes = 6; megabytes < 60; megabytes += 4) {
        test_context("%u MB", megabytes);
        Run run = SHELL("ulimit -d %u; exec regscope trace -mcpu=gfx900 --format=decisions %s",
                        megabytes * 1024, path);
        if (run.status == 0)
            break;
        CHECK_STATUS(run, 2);
        CHECK_CONTAINS(run.err, "out of memory");
        refusals++;
    }
    CHECK(refusals > 0);
}

TEST(running_out_of_memory_in_the_explorer_restores_the_terminal)
{
    skip_under_sanitizer();
    terminal_open(100, 30);
    terminal_enter(
        test_format("sh -c 'echo $$ >~/pid; exec regscope %s'; echo status $?", long_function()));
    TERMINAL_AWAIT("step 0 of");
    pid_t explorer = (pid_t)strtol(read_file(temp_path("pid")), NULL, 10);
    CHECK_INT(prlimit(explorer, RLIMIT_DATA, &(struct rlimit){1, 1}, NULL), 0);
    terminal_enter(":compare llvm17");
    TERMINAL_AWAIT("regscope: error: out of memory; the limit is 0 MiB (ulimit -d)\nstatus 2");
    CHECK_STRING(TERMINAL_COMMAND("display-message", "-p", "#{alternate_on}#{cursor_flag}"),
                 "01\n");
}
