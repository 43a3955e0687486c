#include "tests/views/screen.h"

const char *screen_sized(const char *file, const char *keys, const char *size)
{
    test_context("%s at %s after '%s'", file, size, keys);
    Run run = REGSCOPE("screenshot", file, "--keys", keys, "--size", size);
    CHECK_STATUS(run, 0);
    return run.out;
}

const char *screen(const char *file, const char *keys)
{
    return screen_sized(file, keys, "120x40");
}

const char *row_with(const char *screen, const char *part)
{
    CHECK_CONTAINS(screen, part);
    const char *start = strstr(screen, part);
    while (start > screen && start[-1] != '\n')
        start--;
    return arena_string(test_arena(), start, strcspn(start, "\n"));
}

unsigned step_shown(const char *screen)
{
    const char *timeline = row_with(screen, "▲");
    CHECK_CONTAINS(timeline, "step ");
    return (unsigned)strtoul(strstr(timeline, "step ") + strlen("step "), NULL, 10);
}
