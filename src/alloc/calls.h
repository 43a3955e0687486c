/* The function's calls, and the registers that they clobber.
 * In LLVM: LiveIntervals::computeRegMasks and LiveIntervals::checkRegMaskInterference. */
#ifndef REGSCOPE_ALLOC_CALLS_H
#define REGSCOPE_ALLOC_CALLS_H

#include "alloc/allocator.h"

/* Fills Allocator.calls and Allocator.distinct_masks. Allocation adds and removes no calls. */
void calls_collect(Allocator *a);

/* The position in Allocator.calls of the first call at or after `slot`. */
uint32_t first_call_from(const Allocator *a, Slot slot);
/* False for the position past the last call. */
bool call_is_before(const Allocator *a, uint32_t call, Slot slot);
bool range_crosses_call(const Allocator *a, const Range *range);
bool phys_is_clobbered_by_call(const Allocator *a, Reg phys);

#endif
