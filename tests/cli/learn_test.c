/* The lessons: that each opens, and that what its text suggests can really be done. */
#include "tests/harness/test.h"

static const char *code_of(const char *text_path)
{
    return test_format("%.*s.mir", (int)(strlen(text_path) - strlen(".md")), text_path);
}

static const char *number_of(const char *text_path)
{
    const char *file = strrchr(text_path, '/') + 1;
    return test_format("%.*s", (int)strcspn(file, "-"), file);
}

TEST(every_lesson_is_listed_and_opens_from_any_folder)
{
    const char *list = output_of(REGSCOPE("learn"));
    Paths texts = files_matching("samples/lessons/*.md");
    CHECK_INT(texts.count, 8);
    FOR_EACH (path, texts) {
        test_context("%s", *path);
        const char *text = strstr(read_file(*path), "\n# ") + strlen("\n# ");
        const char *title = test_format("%.*s", (int)strcspn(text, "\n"), text);
        CHECK_CONTAINS(list, title);
        const char *screen =
            output_of(SHELL("cd / && regscope learn %s --size=120x40", number_of(*path)));
        CHECK_CONTAINS(screen, title);
        CHECK_CONTAINS(screen, "mem[");
    }
}

TEST(a_lesson_names_only_registers_of_its_code)
{
    Paths texts = files_matching("samples/lessons/*.md");
    FOR_EACH (path, texts) {
        const char *code = read_file(code_of(*path));
        for (const char *at = read_file(*path); (at = strchr(at, '%')); at++) {
            int length = (int)strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") + 1;
            test_context("%s, %.*s", *path, length, at);
            CHECK(strstr(code, test_format("%.*s:", length, at)) ||
                  strstr(code, test_format("%.*s.sub0:", length, at)));
        }
    }
}

static unsigned decisions(const char *lesson, const char *budget, const char *kind)
{
    const char *file = test_format("samples/lessons/%s.mir", lesson);
    const char *trace = output_of(budget ? REGSCOPE("trace", "--format=decisions", file, budget)
                                         : REGSCOPE("trace", "--format=decisions", file));
    return count_occurrences(trace, test_format("\n%s", kind));
}

TEST(each_lesson_shows_its_subject_and_its_what_if_changes_that)
{
    static const struct {
        const char *lesson, *kind;
        const char *with, *without; /* budgets; NULL for the lesson's own */
    } cases[] = {
        {"1-pressure", "spill", "--vgprs=4", NULL},
        {"2-eviction", "unassign", NULL, "--vgprs=5"},
        {"3-spilling", "fail", "--vgprs=2", NULL},
        {"4-splitting", "split", NULL, "--vgprs=5"},
        {"5-tuples", "split", "--vgprs=6", NULL},
        {"6-sgpr-spills", "spill", NULL, "--sgprs=24"},
        {"7-exec-masks", "spill", NULL, "--vgprs=5"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        test_context("%s", cases[i].lesson);
        CHECK(decisions(cases[i].lesson, cases[i].with, cases[i].kind) > 0);
        CHECK_INT(decisions(cases[i].lesson, cases[i].without, cases[i].kind), 0);
    }
}

TEST(the_exec_lesson_has_a_real_hazard_that_the_suggested_rule_mends)
{
    const char *file = "samples/lessons/7-exec-masks.mir";
    CHECK_STATUS(REGSCOPE("check", file), 1);
    CHECK_STATUS(REGSCOPE("check", "--prologue=pr175080", file), 0);
}

TEST(a_mistyped_lesson_gets_the_choices)
{
    Run run = REGSCOPE("learn", "evicton");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "no lesson 'evicton'");
    CHECK_CONTAINS(run.err, "eviction");
    CHECK_CONTAINS(output_of(REGSCOPE("learn", "eviction", "--size=120x40")), "@eviction");
}
