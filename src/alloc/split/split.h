/* Splitting: replacing a register by shorter ones, joined by copies. Each call that returns true
 * has made a step, and has appended the products to the selection's pending list.
 * In LLVM: RAGreedy::trySplit. */
#ifndef REGSCOPE_ALLOC_SPLIT_SPLIT_H
#define REGSCOPE_ALLOC_SPLIT_SPLIT_H

#include "alloc/select.h"

/* The splitter's working memory lasts for one round. */
void splitter_open(Allocator *a);
void splitter_close(Allocator *a);

/* For a register that fits nowhere. */
bool split_to_fit(Allocator *a, const Selection *selection);
/* Keeps a part in `hint`, if the new copies would run less often than those that then vanish. */
bool split_around_hint(Allocator *a, const Selection *selection, Reg hint);
/* Avoids the first use of a callee-saved register, if the copies cost less than `cost`. */
bool split_around_callee_saved(Allocator *a, const Selection *selection, Frequency cost);

/* What it costs to keep the register on the stack between the blocks that use it. */
Frequency split_isolation_cost(Allocator *a, Vreg *vreg);

#endif
