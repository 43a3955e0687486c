/* Where in each block a physical register is taken, by anything at all.
 * In LLVM: InterferenceCache. */
#ifndef REGSCOPE_ALLOC_SPLIT_OCCUPANTS_H
#define REGSCOPE_ALLOC_SPLIT_OCCUPANTS_H

#include "alloc/matrix.h"

/* From the first start to the last end of what overlaps a block, not clipped to the block.
 * Both are NULL if the block is clean. */
typedef struct TakenSpan {
    Slot first, last;
} TakenSpan;

enum {
    MOST_UNITS = 64
};

/* The distinct timelines and fixed ranges of a register's units. */
typedef struct {
    const Allocator *a;
    Reg phys;
    bool clobbered; /* by some call */
    /* The caller may set it if the block's own ends will do for points beyond them, which are
     * seldom in the cache. */
    bool may_clip;
    uint32_t timeline_count, fixed_count;
    Timeline *timelines[MOST_UNITS];
    const Range *fixed[MOST_UNITS];
} Occupants;

/* REG_NONE is never taken. */
void occupants_of(Occupants *occupants, Allocator *a, Reg phys);
TakenSpan occupants_in_block(const Occupants *occupants, const Block *block);

#endif
