#include "tests/views/open.h"

#include "tests/harness/test.h"

Replay *open_replay(const char *path)
{
    Diag diag = {0};
    test_context("%s", path);
    Build *build = build_open_chosen(ways_find(path, &(CompileOptions){0}, &diag), 0, &diag);
    CHECK(build);
    Setup setup = setup_for_build((Setup){0}, build);
    Replay *replay = replay_load(&setup, &diag);
    CHECK(replay);
    replay_run(replay, &(Progress){0}, &diag);
    diag_free(&diag);
    return replay;
}

void close_replay(Replay *replay)
{
    Build *build = (Build *)replay->setup.build;
    replay_free(replay);
    build_free(build);
}
