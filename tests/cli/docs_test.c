#include "tests/harness/test.h"

#include <ctype.h>
#include <unistd.h>

/* As GitHub makes it: in lower case, with hyphens for spaces and no other punctuation. */
static const char *anchor_of(const char *heading)
{
    char *anchor = arena_alloc(test_arena(), strcspn(heading, "\n") + 1);
    char *end = anchor;
    for (const char *at = heading + strspn(heading, "# "); *at && *at != '\n'; at++)
        if (isalnum((unsigned char)*at) || strchr(" -_", *at))
            *end++ = (char)(*at == ' ' ? '-' : tolower((unsigned char)*at));
    *end = '\0';
    return anchor;
}

static bool has_anchor(const char *page, const char *anchor)
{
    for (const char *at = read_file(page); (at = strstr(at, "\n#")); at++)
        if (strcmp(anchor_of(at + 1), anchor) == 0)
            return true;
    return false;
}

static void check_link(const char *page, const char *link)
{
    const char *slash = strrchr(page, '/');
    int folder = slash ? (int)(slash - page) + 1 : 0;
    int length = (int)strcspn(link, "#");
    const char *target = length ? test_format("%.*s%.*s", folder, page, length, link) : page;
    if (access(target, F_OK) != 0 || (link[length] && !has_anchor(target, link + length + 1)))
        FAIL("%s links to %s, which does not exist", page, link);
}

static void check_links(const char *page)
{
    for (const char *at = read_file(page); (at = strstr(at, "](")); at++) {
        const char *link = test_format("%.*s", (int)strcspn(at + 2, ")"), at + 2);
        if (!strstr(link, "://"))
            check_link(page, link);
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
