#include "tests/harness/test.h"

#include <unistd.h>

static void check_links(const char *page)
{
    const char *slash = strrchr(page, '/');
    int folder = slash ? (int)(slash - page) + 1 : 0;
    for (const char *at = read_file(page); (at = strstr(at, "](")); at++) {
        const char *target = test_format("%.*s", (int)strcspn(at + 2, "#)"), at + 2);
        if (*target && !strstr(target, "://") &&
            access(test_format("%.*s%s", folder, page, target), F_OK) != 0)
            FAIL("%s links to %s, which does not exist", page, target);
    }
}

TEST(docs_are_all_listed_and_their_links_lead_somewhere)
{
    const char *readme = read_file("README.md");
    check_links("README.md");
    Paths pages = files_matching("docs/*.md");
    FOR_EACH (page, pages) {
        CHECK_CONTAINS(readme, test_format("(%s)", *page));
        check_links(*page);
    }
}
