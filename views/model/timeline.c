#include "views/model/timeline.h"

bool timeline_is_of_passes(const Replay *replay)
{
    return replay->setup.treatment == TAKE_AS_IT_IS && snapshot_count(replay) > 1;
}

uint32_t timeline_last(const Replay *replay)
{
    return timeline_is_of_passes(replay) ? snapshot_count(replay) - 1
                                         : trace_last_step(replay->trace);
}

uint32_t timeline_position(const Replay *replay)
{
    return timeline_is_of_passes(replay) ? replay->setup.snapshot : replay->trace->position;
}
