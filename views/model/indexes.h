/* What is worked out once for a replay, so that no redraw has to search the trace. */
#ifndef REGSCOPE_VIEWS_MODEL_INDEXES_H
#define REGSCOPE_VIEWS_MODEL_INDEXES_H

#include "views/model/replay.h"

/* Fills the totals and the indexes. The trace must be at its last step. */
void replay_build_indexes(Replay *replay);

#endif
