/* Rewriting: putting the assigned physical registers into the code.
 * In LLVM: VirtRegRewriter. */
#ifndef REGSCOPE_ALLOC_REWRITE_REWRITE_H
#define REGSCOPE_ALLOC_REWRITE_REWRITE_H

#include "alloc/allocator.h"

/* Replaces every assigned virtual register by its physical one. The others stay virtual. */
void rewrite_registers(Allocator *a);

/* These three need the operands to be still virtual, so they run before those are replaced. */
void rewrite_kill_flags(Allocator *a, const Vregs *assigned);
void rewrite_live_ins(Allocator *a, const Vregs *assigned);
void rewrite_debug_operands(Allocator *a);

/* `added` is sorted by register. So are the live-ins afterwards, with each register once. */
void block_add_live_ins(Function *fn, Block *block, const LiveIn *added, uint32_t count);

#endif
