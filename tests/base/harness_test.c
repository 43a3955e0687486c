/* Every other test is worth something only if a failed check really fails. */
#include "tests/harness/test.h"

#include <sys/wait.h>
#include <unistd.h>

static void make_false_claim(unsigned which)
{
    switch (which) {
    case 0:
        CHECK(which);
        break;
    case 1:
        CHECK_INT(UINT64_C(1) << 40, 0);
        break;
    case 2:
        CHECK_STRING("prefix", "prefix and more");
        break;
    case 3:
        CHECK_CONTAINS("text", "other");
        break;
    case 4:
        CHECK_LACKS("text", "ex");
        break;
    default:
        CHECK_STATUS(SHELL("kill -9 $$"), 0);
    }
}

TEST(harness_fails_each_kind_of_false_claim)
{
    for (unsigned which = 0; which <= 5; which++) {
        pid_t child = fork();
        if (child == 0) {
            make_false_claim(which);
            _exit(EXIT_SUCCESS);
        }
        int status = 0;
        /* Not a check, since those are on trial. */
        if (waitpid(child, &status, 0) != child || WEXITSTATUS(status) != EXIT_FAILURE)
            abort();
    }
}
