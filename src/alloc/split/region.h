/* A region: the part of the control-flow graph in which a value stays in one register.
 * In LLVM: RAGreedy::GlobalSplitCandidate. */
#ifndef REGSCOPE_ALLOC_SPLIT_REGION_H
#define REGSCOPE_ALLOC_SPLIT_REGION_H

#include "alloc/split/splitter.h"

/* A zeroed Region is none. */
typedef struct {
    Reg phys;        /* REG_NONE for the compact region, which keeps close to the uses */
    Numbers bundles; /* on which the value is in the register */
    Numbers blocks;  /* the blocks without uses that were considered, in order of discovery */
    Frequency cost;  /* of the copies at its edges */
} Region;

void region_free(Region *region);

/* Compares registers one by one. Start with the first two fields set. */
typedef struct {
    Allocator *a;
    Frequency limit; /* what the next candidate must beat */
    Region best, trial;
    Reg rival; /* the best before the present one */
    Frequency rival_cost;
    uint32_t rejected[REJECTION_COUNT];
    VEC(Borders) borders; /* of the stretches, for the trial */
    Slots first_points;   /* of the stretches' blocks, found when first needed */
} RegionSearch;

void region_try(RegionSearch *search, Reg phys);
Region region_compact(RegionSearch *search);
/* Notes the outcome in the trace, and frees all but `best`. */
void region_search_end(RegionSearch *search);

/* Makes the split. One of the two regions may be none. */
void region_split(Allocator *a, const Region *winner, const Region *compact, Vregs *pending);

#endif
