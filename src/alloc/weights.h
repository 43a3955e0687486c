/* Spill weights and copy hints.
 * In LLVM: VirtRegAuxInfo and LiveRangeEdit::calculateRegClassAndHint. */
#ifndef REGSCOPE_ALLOC_WEIGHTS_H
#define REGSCOPE_ALLOC_WEIGHTS_H

#include "alloc/allocator.h"

/* Added to an interval's size before dividing, so that short ones are judged by their uses and not
 * by accidents of numbering. */
enum {
    WEIGHT_SIZE_BIAS = 25 * SLOT_SPACING
};

void vreg_compute_weight_and_hints(Allocator *a, Vreg *vreg);

/* Ends a split or spill. Each register made since there were `first` of them gets the widest class
 * that its operands allow, its weight and its hints, and is appended to `products`. */
void products_finish(Allocator *a, uint32_t first, Vregs *products);

#endif
