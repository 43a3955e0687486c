/* Spilling: a register gives way to remats, or to a stack slot with stores and reloads.
 * In LLVM: InlineSpiller::spill. */
#ifndef REGSCOPE_ALLOC_SPILL_SPILL_H
#define REGSCOPE_ALLOC_SPILL_SPILL_H

#include "alloc/allocator.h"

/* The spiller remembers its stores for one round. */
void spiller_open(Allocator *a);
void spiller_close(Allocator *a);

/* Makes a step, and appends the short registers around the uses to `pending`. */
void spill(Allocator *a, Vreg *vreg, Vregs *pending);
/* Once the queue is empty: merges stores of one value, and deletes the defs kept for remats. */
void spiller_tidy(Allocator *a);

#endif
