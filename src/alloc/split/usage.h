/* Where one register is used, and which blocks it only passes through.
 * In LLVM: SplitAnalysis. */
#ifndef REGSCOPE_ALLOC_SPLIT_USAGE_H
#define REGSCOPE_ALLOC_SPLIT_USAGE_H

#include "analysis/cfg.h"
#include "analysis/reach.h"
#include "base/bitset.h"

/* An unbroken run of liveness within a block that uses the register. */
typedef struct {
    Block *block;
    bool in, out;     /* live at the block's start, and at its end */
    bool defines;     /* a value begins in it */
    Slot first, last; /* its first and last use, or where it begins and ends within the block */
} Stretch;

typedef struct {
    Vreg *vreg;
    Slots uses; /* ascending, one for each instruction; defs count */
    VEC(Stretch) stretches;
    BitSet through; /* blocks where it is live but not used */
    uint32_t through_count;
    uint32_t live_block_count;
} Usage;

void usage_analyse(Usage *usage, const Function *fn, Vreg *vreg);
void usage_free(Usage *usage);

Frequency usage_isolation_cost(const Usage *usage, const Function *fn);
/* Whether it is set in one place and updated in a loop's latch. */
bool usage_looks_like_counter(const Usage *usage, const Function *fn);

uint32_t range_block_count(const Range *range);

#endif
