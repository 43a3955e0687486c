/* The timeline runs over the steps or, in a dump that is not being allocated, over its passes. */
#ifndef REGSCOPE_VIEWS_MODEL_TIMELINE_H
#define REGSCOPE_VIEWS_MODEL_TIMELINE_H

#include "views/model/replay.h"

bool timeline_is_of_passes(const Replay *replay);
uint32_t timeline_last(const Replay *replay);
uint32_t timeline_position(const Replay *replay);

#endif
