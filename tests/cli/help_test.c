/* The help text, the man page and the completions all say the same. */
#include "tests/harness/terminal.h"

static const char option_characters[] = "-abcdefghijklmnopqrstuvwxyzO";

/* The first word of each indented line under `heading`. */
static Paths words_under(const char *text, const char *heading)
{
    Paths words = {0};
    const char *line = strstr(text, heading);
    for (line = line ? strchr(line, '\n') + 1 : ""; *line == ' '; line = strchr(line, '\n') + 1)
        vec_push_in(test_arena(), words,
                    test_format("%.*s", (int)strspn(line + 2, option_characters), line + 2));
    return words;
}

static Paths command_names(void)
{
    Paths names = words_under(REGSCOPE("--help").out, "Commands:");
    CHECK(names.count > 0);
    return names;
}

static const char *man_page(void)
{
    return test_replace(read_file("man/regscope.1"), "\\-", "-");
}

TEST(help_of_each_command_has_an_example_and_fits_a_terminal)
{
    Paths names = command_names();
    FOR_EACH (name, names) {
        test_context("%s", *name);
        Run run = REGSCOPE(*name, "--help");
        CHECK_STATUS(run, 0);
        CHECK_CONTAINS(run.out, test_format("Usage: regscope %s ", *name));
        CHECK_CONTAINS(strstr(run.out, "Example:\n"), "regscope ");
        for (const char *line = run.out; *line; line = strchr(line, '\n') + 1)
            if (strcspn(line, "\n") > 80)
                FAIL("too wide: %.*s", (int)strcspn(line, "\n"), line);
    }
}

TEST(man_page_has_every_command_and_option_and_no_others)
{
    const char *page = man_page();
    Paths names = command_names();
    const char *known = " ";
    FOR_EACH (name, names) {
        CHECK_CONTAINS(page, test_format("\n.TP\n\\fB%s\\fR", *name));
        const char *help = REGSCOPE(*name, "--help").out;
        Paths options = words_under(help, "Options for every command:");
        Paths own = words_under(help, "Options:");
        FOR_EACH (option, own)
            vec_push_in(test_arena(), options, *option);
        FOR_EACH (option, options) {
            CHECK_CONTAINS(page, test_format("\n.TP\n\\fB%s\\fR", *option));
            known = test_format("%s%s ", known, *option);
        }
    }
    for (const char *at = page; (at = strstr(at, "\\fB--")); at++) {
        const char *option = at + strlen("\\fB");
        CHECK_CONTAINS(known,
                       test_format(" %.*s ", (int)strspn(option, option_characters), option));
    }
}

TEST(man_page_has_the_explorers_keys)
{
    Run run = REGSCOPE("keys", "--format=man");
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, ":step N");
    if (!strstr(read_file("man/regscope.1"), test_format("%s.SH EXIT STATUS", run.out)))
        FAIL("the page is out of date: run `make man`");
}

/* `line` is the words typed, as bash splits them; `word` and `previous` are what it passes. */
static const char *bash_offers(const char *line, const char *word, const char *previous)
{
    Run run =
        RUN("bash", "-c",
            test_format("eval \"$(regscope completions bash)\"; COMP_WORDS=(%s); "
                        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _regscope regscope '%s' '%s'; "
                        "echo \"${COMPREPLY[*]}\"",
                        line, word, previous));
    CHECK_STRING(run.err, "");
    return run.out;
}

static void write_course(void)
{
    temp_file("course/a.mir", read_file("samples/evict.mir"));
    temp_file("course/1-warm-up.md", "---\nversion: 1\nexample: a.mir\n---\n# Warming up\n");
}

TEST(completions_for_bash)
{
    CHECK_STRING(bash_offers("regscope tra", "tra", "regscope"), "trace\n");
    CHECK_STRING(bash_offers("regscope trace --f", "--f", "trace"), "--function --format\n");
    CHECK_STRING(bash_offers("regscope alloc --f", "--f", "alloc"), "--function\n");
    CHECK_STRING(bash_offers("regscope trace --format =", "", "--format"), "text json decisions\n");
    CHECK_STRING(bash_offers("regscope pressure --format = t", "t", "="), "text tsv\n");
    CHECK_STRING(bash_offers("regscope --prologue pr10", "pr10", "--prologue"), "pr109439\n");
    CHECK_STRING(bash_offers("regscope learn evi", "evi", "learn"), "eviction\n");
    CHECK_STRING(bash_offers("regscope learn docs/les", "docs/les", "learn"), "docs/lessons.md\n");
    write_course();
    CHECK_STRING(bash_offers("regscope learn '~/course' ''", "", "~/course"), "warm-up\n");
}

TEST(completions_for_fish)
{
    require_tool("fish");
    Run run = RUN("fish", "--no-config", "-c",
                  "regscope completions fish | source; complete -C 'regscope trace --format='");
    CHECK_STRING(run.err, "");
    CHECK_CONTAINS(run.out, "--format=decisions");
    CHECK_LACKS(run.out, "--format=tsv");
    write_course();
    const char *script = "cd; regscope completions fish | source; complete -C 'regscope learn evi';"
                         "complete -C 'regscope learn course w'";
    run = RUN("fish", "--no-config", "-c", script);
    CHECK_STRING(run.out, "eviction\nwarm-up\n");
}

TEST(completions_for_zsh)
{
    require_tool("zsh");
    temp_file("functions/_regscope", REGSCOPE("completions", "zsh").out);
    terminal_open(100, 24);
    terminal_enter("PS1='zsh> ' zsh -f");
    terminal_enter("fpath=(~/functions $fpath); autoload -U compinit; compinit -u; echo $((6*7))");
    TERMINAL_AWAIT("42");
    terminal_type("regscope tra\t--format=d\t--prologue=pr10\tMakef\t");
    TERMINAL_AWAIT("regscope trace --format=decisions --prologue=pr109439 Makefile");
    write_course();
    terminal_type(
        "\025regscope learn evi\t; regscope learn ~/course w\t; regscope learn docs/les\t");
    TERMINAL_AWAIT(
        "learn eviction; regscope learn ~/course warm-up; regscope learn docs/lessons.md");
}
