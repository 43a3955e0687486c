/* A bundle of copies reads all its sources before it writes. Taken apart, its members must run in
 * an order in which none overwrites what a later one reads.
 * In LLVM: VirtRegRewriter::expandCopyBundle. */
#ifndef REGSCOPE_MIR_COPY_BUNDLE_H
#define REGSCOPE_MIR_COPY_BUNDLE_H

#include "mir/function.h"

/* If `last` ends a bundle of physical copies, makes them separate instructions in a safe order.
 * Returns whether it did. `*has_cycle` then says that there is no such order. */
bool copy_bundle_expand(Function *fn, Instr *last, bool *has_cycle);

#endif
