#include "base/embedded.h"
#include "tests/harness/test.h"

TEST(embedded_files_are_those_on_disk)
{
    Paths paths = files_matching("src/exec/rules/*.yaml");
    EmbeddedFiles rules = embedded_list("src/exec/rules");
    CHECK_INT(rules.count, paths.count);
    for (uint32_t i = 0; i < paths.count; i++) {
        const Source *file = embedded_find(paths.items[i]);
        CHECK(file == &rules.items[i]);
        CHECK_STRING(file->text, read_file(paths.items[i]));
        CHECK_INT(file->size, strlen(file->text));
    }
}

TEST(embedded_names_must_match_in_whole)
{
    CHECK_INT(embedded_list("src/exec/rule").count, 0);
    CHECK(!embedded_find("src/exec/rules"));
}
