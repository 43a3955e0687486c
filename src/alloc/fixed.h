/* The fixed ranges as the allocator sees them. LLVM builds a unit's range when it first looks at
 * the unit, and keeps it. That shows only after a failure, which writes a physical register into
 * the code: units that were looked at before stay as they were, and the others get the new defs. */
#ifndef REGSCOPE_ALLOC_FIXED_H
#define REGSCOPE_ALLOC_FIXED_H

#include "alloc/allocator.h"

/* Builds those of the unreserved registers that the round allocates. */
void fixed_start_round(Allocator *a);
/* Call after operands have been rewritten to `phys` in mid-round. */
void fixed_follow_failure(Allocator *a, Reg phys);

/* NULL if the code keeps nothing in the unit. */
static inline const Range *fixed_look_at(Allocator *a, Unit unit)
{
    a->units_seen[unit] = true;
    return a->fn->unit_ranges[unit];
}

#endif
