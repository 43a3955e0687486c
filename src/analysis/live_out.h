/* The virtual registers that leave each block, gathered from the intervals for a few neighbouring
 * blocks at a time. A zeroed LiveOuts is empty and ready.
 * In LLVM: getLiveRegs. */
#ifndef REGSCOPE_ANALYSIS_LIVE_OUT_H
#define REGSCOPE_ANALYSIS_LIVE_OUT_H

#include "mir/function.h"

enum {
    LIVE_OUT_BATCH = 64
};

/* A register may have several entries, with disjoint lanes. */
typedef VEC(LiveIn) LiveLanes;

typedef struct {
    bool indexed;
    VEC(struct Extent) extents; /* of the registers that are not local to a block */
    uint32_t batch;             /* one more than the number of the batch in `blocks`, or 0 */
    LiveLanes blocks[LIVE_OUT_BATCH];
} LiveOuts;

/* Valid until the next call. */
const LiveLanes *live_out_of(LiveOuts *outs, const Function *fn, const Block *block);
/* Call when the function has changed. */
void live_outs_forget(LiveOuts *outs);
void live_outs_free(LiveOuts *outs);

#endif
