/* Extends a range from its defs to a read, adding PHI values where different defs meet.
 *
 * What each block supplies is remembered until reach_forget, so the later reads of one range are
 * cheap. Which PHIs appear, and in what order, depends on that memory; both follow LLVM.
 *
 * In LLVM: LiveRangeCalc. */
#ifndef REGSCOPE_ANALYSIS_REACH_H
#define REGSCOPE_ANALYSIS_REACH_H

#include "mir/function.h"

typedef struct Reach Reach;

Reach *reach_new(Function *fn);
void reach_free(Reach *reach);
void reach_forget(Reach *reach);

/* `undefs`, sorted or NULL, are the points after which the range's lanes hold nothing. */
void reach_extend(Reach *reach, Range *range, Slot read, const Slots *undefs);

/* Stretches the last segment that is live in `block` before `end` up to there.
 * Returns its value, or NO_VALUE if there is none. */
ValueId range_extend_in_block(Range *range, const Block *block, Slot end);

/* For a caller that knows where a range is live but not with which values. It names the values
 * that leave blocks (NO_VALUE for a block that only passes one on) and the blocks that are entered
 * live, up to `end`. reach_resolve then adds the segments. */
void reach_set_outgoing(Reach *reach, const Block *block, const Range *range, ValueId value);
void reach_add_live_in(Reach *reach, Range *range, const Block *block, Slot end);
void reach_resolve(Reach *reach);

#endif
