/* The directions of includes. The order of the folders is that of the table in
 * docs/architecture.md, so the page cannot drift from the code. */
#include "base/memory.h"
#include "tests/harness/test.h"

/* Pairs that the order alone would allow. */
static const struct {
    const char *from, *to;
} barred[] = {
    {"src/cli", "src/alloc"},
    {"views", "src/alloc"},
    {"src/check", "src/alloc"},
    {"views/frame", "views/panes"},
    {"views/control", "views/panes"},
    {"views/draw", "views/state/desk.h"},
    {"views/panes", "views/state/desk.h"},
};

static bool lies_in(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

/* The row of the table that has the file's folder: one level down in src, or in views. */
static long rank_of(const char *page, const char *path)
{
    const char *slash = strchr(path, '/');
    const char *second = strchr(slash + 1, '/');
    int length = (int)((second ? second : slash) - path);
    const char *row = strstr(page, test_format("\n| `%.*s` |", length, path));
    if (!row)
        FAIL("docs/architecture.md needs a row for `%.*s`, below all that it includes", length,
             path);
    return row - page;
}

/* What is wrong with `path` including `header`, or NULL. */
static const char *fault_of(const char *page, const char *path, const char *header)
{
    if (rank_of(page, header) > rank_of(page, path))
        return "which comes later in docs/architecture.md";
    for (size_t i = 0; i < COUNT_OF(barred); i++)
        if (lies_in(path, barred[i].from) && lies_in(header, barred[i].to))
            return "which it must do without";
    return NULL;
}

static void check_file(const char *page, const char *path)
{
    static const char directive[] = "#include \"";
    const char *text = read_file(path);
    if (strstr(text, "curses.h>") && strcmp(path, "views/screen/tty.c") != 0)
        FAIL("%s includes curses, which is for views/screen/tty.c alone", path);
    for (const char *at = text; (at = strstr(at, directive)); at++) {
        const char *name = at + strlen(directive);
        /* What is generated includes nothing of ours. */
        if ((at != text && at[-1] != '\n') || lies_in(name, "grammars"))
            continue;
        const char *header = test_format("%s%.*s", lies_in(name, "views") ? "" : "src/",
                                         (int)strcspn(name, "\""), name);
        const char *fault = fault_of(page, path, header);
        if (fault)
            FAIL("%s includes %s, %s", path, header, fault);
    }
}

TEST(includes_point_one_way)
{
    static const char *const patterns[] = {"src/*/*.[ch]", "src/*/*/*.[ch]", "src/*/*/*/*.[ch]",
                                           "views/*.[ch]", "views/*/*.[ch]"};
    const char *page = read_file("docs/architecture.md");
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        Paths paths = files_matching(patterns[i]);
        FOR_EACH (path, paths)
            if (!lies_in(*path, "src/target/generate"))
                check_file(page, *path);
    }
}

TEST(includes_that_point_back_are_caught)
{
    const char *page = read_file("docs/architecture.md");
    CHECK(!fault_of(page, "src/mir/edit.c", "src/base/vec.h"));
    CHECK(fault_of(page, "src/base/vec.c", "src/mir/edit.h"));
    CHECK(fault_of(page, "src/replay/run.c", "views/explorer.h"));
    CHECK(fault_of(page, "src/cli/why.c", "src/alloc/alloc.h"));
    CHECK(fault_of(page, "views/model/replay.c", "src/alloc/alloc.h"));
    CHECK(fault_of(page, "views/panes/code.c", "views/control/session.h"));
    CHECK(fault_of(page, "views/panes/code.c", "views/state/desk.h"));
}
