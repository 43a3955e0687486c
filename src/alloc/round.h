/* One run of the greedy allocator, and the rewriting that follows it. */
#ifndef REGSCOPE_ALLOC_ROUND_H
#define REGSCOPE_ALLOC_ROUND_H

#include "alloc/allocator.h"

void round_run(Allocator *a, Round round);
/* Builds the fixed ranges of the unreserved registers of the scalar or the vector banks. */
void round_build_fixed_ranges(Allocator *a, bool scalar);

/* Replaces every assigned virtual register by its physical one. */
void rewrite_registers(Allocator *a);
/* The parts of rewriting that have files of their own. The first two come before the operands. */
void rewrite_kill_flags(Allocator *a, const Vreg *vreg);
void rewrite_live_ins(Allocator *a, const Vregs *assigned);
void rewrite_debug_operands(Allocator *a, bool is_last);
/* If `last` ends a bundle of copies, makes them separate instructions in a safe order. */
void rewrite_copy_bundle(Allocator *a, Instr *last);

/* Adds to a block's live-ins, which end up sorted with each register once. */
void block_add_live_ins(Function *fn, Block *block, const LiveIn *added, uint32_t count);

#endif
