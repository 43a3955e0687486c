/* The explorer follows its files on disk, and keeps the user's place. */
#include "tests/harness/terminal.h"
#include "tests/views/screen.h"

#include <stdio.h>

static void start(const char *command, const char *awaited)
{
    terminal_open(120, 40);
    terminal_enter(test_format("cd ~; %s", command));
    TERMINAL_AWAIT(awaited);
}

/* As most editors do. */
static void save_by_renaming(const char *name, const char *text)
{
    CHECK_INT(rename(temp_file("draft", text), temp_path(name)), 0);
}

/* Without the bottom row, which has the message. */
static const char *panes_of(const char *text)
{
    const char *end = text + strlen(text) - 1;
    while (end > text && end[-1] != '\n')
        end--;
    return test_format("%.*s", (int)(end - text), text);
}

TEST(reading_an_unchanged_file_again_changes_nothing_on_the_screen)
{
    static const char *const cases[][2] = {
        {LOOP_SPLIT, "t]]jj"},
        {EVICT, ":vgprs 3<Enter>ew]6"},
        {MISCOMPILE, ""},
        {MISCOMPILE, ":compare llvm17<Enter>]"},
        {"tests/cli/data/two.mir", "fj<Enter>)"},
        {"tests/views/data/passes.dump", "["},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_context("%s %s", cases[i][0], cases[i][1]);
        const char *after = screen(cases[i][0], test_format("%s:reload<Enter>", cases[i][1]));
        CHECK_CONTAINS(after, "Read again: no count changes.");
        CHECK_STRING(panes_of(after),
                     panes_of(screen(cases[i][0], test_format("%s:<Esc>", cases[i][1]))));
    }
}

TEST(an_edited_file_is_read_again_at_the_same_decision)
{
    const char *text = read_file(LOOP_SPLIT);
    temp_file("my kernel.mir", text);
    start("regscope 'my kernel.mir' --keys=t", "region split of");
    unsigned step = step_shown(terminal_screen());

    temp_file("my kernel.mir", test_replace(text, "S_ENDPGM", "S_NO_SUCH %"));
    CHECK_CONTAINS(TERMINAL_AWAIT("out of date"), "my kernel.mir:");
    CHECK_INT(step_shown(terminal_screen()), step);

    save_by_renaming("my kernel.mir", test_replace(text, "    S_ENDPGM",
                                                   "    %900:sreg_32 = S_MOV_B32 4321\n"
                                                   "    S_NOP 0, implicit %900\n    S_ENDPGM"));
    const char *after = TERMINAL_AWAIT("Read again: steps");
    CHECK_CONTAINS(after, "4321");
    CHECK_CONTAINS(after, "region split of");
    CHECK_LACKS(after, "out of date");
    CHECK_INT(step_shown(after), step + 1);
    TERMINAL_KEYS("<");
    TERMINAL_AWAIT("no jump to undo");
}

TEST(an_edited_rule_is_read_again_even_for_piped_input)
{
    temp_file("in.mir", read_file(MISCOMPILE));
    temp_file("mine.yaml", output_of(REGSCOPE("rules", "llvm22")));
    start("regscope - --prologue=mine.yaml <in.mir", "1 error");
    save_by_renaming("mine.yaml", output_of(REGSCOPE("rules", "llvm17")));
    CHECK_CONTAINS(TERMINAL_AWAIT("Read again: errors 1 → 0"), "found nothing wrong");
}

TEST(an_edited_lesson_keeps_a_what_if_unless_it_changes_that_setting)
{
    const char *form = "---\nversion: 1\nexample: code.mir\nvgprs: %d\n---\n# %s\n";
    temp_file("code.mir", read_file(EVICT));
    temp_file("own.md", test_format(form, 4, "First draft"));
    start("regscope learn own.md --keys=':vgprs 9<Enter>:bank vgpr<Enter>'", "VGPRs 9");
    save_by_renaming("own.md", test_format(form, 4, "Second draft"));
    CHECK_CONTAINS(TERMINAL_AWAIT("Second draft"), "VGPRs 9");
    save_by_renaming("own.md", test_format(form, 5, "Third draft"));
    CHECK_CONTAINS(TERMINAL_AWAIT("Third draft"), "VGPRs 5");
}

TEST(edited_source_of_a_command_is_compiled_again)
{
    require_tool("clang-22");
    const char *form = "kernel void fill(global int *out) { *out = %d; }\n";
    temp_file("fill.cl", test_format(form, 1234));
    start("regscope -- clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -c fill.cl",
          "1234");
    temp_file("fill.cl", test_format(form, 5678));
    CHECK_LACKS(TERMINAL_AWAIT("5678"), "1234");
}
