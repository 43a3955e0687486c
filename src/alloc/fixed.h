/* When fixed ranges are built. A unit's fixed range is where the code itself keeps a value in it:
 * an argument in $vgpr0, say.
 *
 * LLVM builds each on first use and never again. That matters only after running out of registers,
 * when the failed register's operands are rewritten to a physical one in mid-round. A unit whose
 * range LLVM has yet to build will include those new defs, and one already built will not. To
 * decide as LLVM does from there on, Allocator.units_seen records which it would have built.
 *
 * In LLVM: LiveIntervals::getRegUnit. */
#ifndef REGSCOPE_ALLOC_FIXED_H
#define REGSCOPE_ALLOC_FIXED_H

#include "alloc/allocator.h"

/* Builds the ranges of the round's unreserved units: scalar ones, or else vector ones. */
void fixed_start_round(Allocator *a);
/* Call after a failure has rewritten operands to `phys`. Rebuilds the ranges not yet seen. */
void fixed_follow_failure(Allocator *a, Reg phys);

/* The unit's range, or NULL if it has none. Call it where LLVM would call getRegUnit. */
static inline const Range *fixed_look_at(Allocator *a, Unit unit)
{
    a->units_seen[unit] = true;
    return a->fn->unit_ranges[unit];
}

#endif
