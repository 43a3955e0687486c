/* A teacher's own lessons, through `regscope learn PATH`. */
#include "tests/harness/test.h"

#define HEAD "---\nversion: 1\nexample: code.mir\n"

static const char *lesson_file(const char *text)
{
    temp_file("code.mir", read_file("samples/evict.mir"));
    return temp_file("own.md", text);
}

static Run open_lesson(const char *text)
{
    return REGSCOPE("learn", lesson_file(text), "--size=120x40");
}

TEST(a_lesson_finds_its_example_from_any_folder)
{
    lesson_file(HEAD "---\n# My title\n\nSome *words* on `]`.\n");
    const char *screen = output_of(SHELL("cd %s && regscope learn own.md --size=120x40 && cd / && "
                                         "regscope learn %s --size=120x40",
                                         temp_path(""), temp_path("own.md")));
    CHECK_INT(count_occurrences(screen, "My title"), 2);
    CHECK_INT(count_occurrences(screen, "Some words on ]."), 2);
}

TEST(a_lesson_sets_options_and_the_command_line_wins)
{
    const char *path = lesson_file(HEAD "vgprs: 9\nmcpu: gfx906\nprologue: llvm19\n---\n# T\n");
    const char *screen = output_of(REGSCOPE("learn", path, "--size=160x40"));
    CHECK_CONTAINS(screen, "VGPRs 9");
    CHECK_CONTAINS(screen, "gfx906");
    CHECK_CONTAINS(screen, "llvm19");
    screen = output_of(REGSCOPE("learn", path, "--size=160x40", "--vgprs=8", "--prologue=llvm21"));
    CHECK_CONTAINS(screen, "VGPRs 8");
    CHECK_CONTAINS(screen, "llvm21");
}

TEST(a_lesson_starts_at_its_step)
{
    CHECK_CONTAINS(output_of(open_lesson(HEAD "step: 3\n---\n# T\n")), "step 3 of");
    CHECK_CONTAINS(open_lesson(HEAD "step: 999\n---\n# T\n").out, "own.md:4: the last step is");
}

TEST(a_lessons_markdown_keeps_its_shape)
{
    const char *screen = output_of(open_lesson(HEAD "---\nTitle\n=====\n<!-- hidden -->\n"
                                                    "3. Press <Enter>\n   * in\n4. [See](a.md)\n\n"
                                                    "```\nx  = `y`;\n```\n"));
    CHECK_CONTAINS(screen, " Title\n 3. Press <Enter>\n   - in\n 4. See (a.md)\n\n x  = `y`;\n");
    CHECK_LACKS(screen, "hidden");
}

TEST(a_lesson_saved_on_windows_reads_the_same)
{
    const char *text = HEAD "---\n# Title\n\nOne\ntwo.\n\n- item\n";
    const char *plain = output_of(open_lesson(text));
    CHECK_STRING(
        output_of(open_lesson(test_format("\xEF\xBB\xBF%s", test_replace(text, "\n", "\r\n")))),
        plain);
}

TEST(each_fault_of_a_lesson_is_reported_at_its_line)
{
    static const struct {
        const char *text, *place, *words;
    } cases[] = {
        {"# Title\n", "1", "a lesson starts with"},
        {"", "1", "a lesson starts with"},
        {HEAD "# Title\n", "1", "no closing"},
        {"---\nversion: 2\n---\n# T\n", "2:10", "only version 1"},
        {"---\nversion: 1\n---\n# T\n", "2:1", "example: kernel.cl"},
        {"---\nversion: 1\nexample: gone.mir\n---\n# T\n", "3:10", "No such file"},
        {"---\nversion: 1\nexample: .\n---\n# T\n", "3:10", "not a plain file"},
        {"---\nversion: 1\nexample: /code.mir\n---\n# T\n", "3:10", "from the lesson's folder"},
        {"---\nversion: 1\nexample: '@a.cl'\n---\n# T\n", "3:10", "list of flags"},
        {HEAD "llc: ./mine\n---\n# T\n", "4:1", "unknown key 'llc'"},
        {HEAD "vgprs: six\n---\n# T\n", "4:8", "takes a number"},
        {HEAD "vgprs:\n---\n# T\n", "4:7", "needs a value"},
        {HEAD "mcpu: gfx900 -v\n---\n# T\n", "4:7", "unknown processor"},
        {HEAD "prologue: llvm3\n---\n# T\n", "4:11", "unknown prologue rule"},
        {HEAD "prologue: gone.yaml\n---\n# T\n", "4:11", "No such file"},
        {HEAD "function: other\n---\n# T\n", "4:11", "no function 'other'"},
        {HEAD "\tvgprs: 4\n---\n# T\n", "4:1", "not valid YAML"},
        {HEAD "---\n\nWords first.\n", "6", "must start with a title"},
        {HEAD "---\n# Caf\xE9\n", "5:6", "save the lesson as UTF-8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_context("%s", cases[i].words);
        Run run = open_lesson(cases[i].text);
        CHECK_STATUS(run, 2);
        CHECK_CONTAINS(run.err, test_format("own.md:%s: error: ", cases[i].place));
        CHECK_CONTAINS(run.err, cases[i].words);
    }
}

TEST(a_folder_of_lessons_is_listed_in_order_and_opened_by_number_or_name)
{
    temp_file("course/code.mir", read_file("samples/evict.mir"));
    temp_file("course/README.md", "Not a lesson.\n");
    temp_file("course/10-last.md", HEAD "---\n# Tenth\n");
    temp_file("course/9-first.md", HEAD "---\n# Ninth\n");
    const char *folder = temp_path("course");
    CHECK_CONTAINS(output_of(REGSCOPE("learn", folder)),
                   " 9  first        Ninth\n10  last         Tenth\n");
    CHECK_CONTAINS(output_of(REGSCOPE("learn", folder, "10", "--size=80x24")), "Tenth");
    CHECK_CONTAINS(output_of(REGSCOPE("learn", folder, "first", "--size=80x24")), "Ninth");
    CHECK_CONTAINS(REGSCOPE("learn", folder, "3").err, "first, last");

    temp_file("course/draft.md", HEAD "vgpr: 4\n---\n# Draft\n");
    Run run = REGSCOPE("learn", folder);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.out, " 2  last         Tenth\n 3  draft        (has errors)\n");
    CHECK_CONTAINS(run.err, "draft.md:4:1: error: unknown key 'vgpr'");
}

TEST(a_lesson_may_have_its_example_in_ir)
{
    require_tool("llc-22");
    temp_file("code.ll", read_file("samples/wwm-clobber.ll"));
    CHECK_CONTAINS(output_of(open_lesson("---\nversion: 1\nexample: code.ll\n---\n# T\n")),
                   "llc-22");
}

static const char *fenced(const char *page, const char *language)
{
    const char *fence = test_format("```%s\n", language);
    CHECK_CONTAINS(page, fence);
    const char *start = strstr(page, fence) + strlen(fence);
    return test_format("%.*s", (int)(strstr(start, "```") - start), start);
}

TEST(the_lesson_in_the_manual_opens_and_does_what_it_says)
{
    require_tool("clang-22");
    const char *page = read_file("docs/teaching.md");
    temp_file("blend.cl", fenced(page, "c"));
    const char *path = temp_file("blend.md", fenced(page, "markdown"));
    const char *screen = output_of(REGSCOPE("learn", path, "--size=120x40", "--keys=s"));
    CHECK_CONTAINS(screen, "One register short");
    CHECK_CONTAINS(screen, " gets no register");
    screen = output_of(REGSCOPE("learn", path, "--size=120x40", "--keys=:vgprs 7<Enter>s"));
    CHECK_LACKS(screen, " gets no register");
}
