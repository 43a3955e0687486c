#include "tests/views/screen.h"
#include "views/model/replay.h"

static bool cancel_while_allocating(void *statuses, const char *status)
{
    text_format(statuses, "%s\n", status);
    return !strstr(status, "Allocating");
}

TEST(a_long_allocation_reports_progress_and_stops_when_told)
{
    Diag diag = {0};
    Text statuses = {0};
    Build *build = build_open_chosen(ways_find(KERNEL, &(CompileOptions){0}, &diag), 0, &diag);
    Setup setup = setup_for_build((Setup){0}, build);
    Replay *replay = replay_load(&setup, &diag);
    replay_run(replay, &(Progress){cancel_while_allocating, &statuses}, &diag);
    CHECK_CONTAINS(text_string(&statuses), "Allocating: vgpr round");
    CHECK_INT(count_occurrences(text_string(&statuses), "in the queue"), 1);
    CHECK(replay->allocation->cancelled && !replay->allocation->findings);
    CHECK_INT(trace_last_step(replay->trace), 0);
    replay_free(replay);
    build_free(build);
    text_free(&statuses);
    diag_free(&diag);
}
