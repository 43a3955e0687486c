/* The passes that run between the greedy rounds. alloc/pipeline.c gives their order.
 * In LLVM: one pass each, named below as llc's -stop-after spells it. */
#ifndef REGSCOPE_ALLOC_PASSES_PASSES_H
#define REGSCOPE_ALLOC_PASSES_PASSES_H

#include "alloc/allocator.h"

/* stack-slot-coloring: spill slots whose lifetimes do not overlap come to share one slot. */
void colour_stack_slots(Allocator *a);
/* LLVM colours the vector spill slots after the last rewriter, and regscope's output stops at that
 * rewriter. So that the final frame can still be shown, this sets `merged_into` in the frame
 * objects from `first` on, and leaves the code alone. */
void preview_stack_slot_colours(Allocator *a, uint32_t first);

/* si-lower-sgpr-spills: turns each SGPR spill, and each save of a callee-saved SGPR, into writes
 * and reads of the lanes of a VGPR, its carrier. It also picks the pool: the physical VGPRs among
 * which the WWM round will allocate the carriers. */
void lower_sgpr_spills(Allocator *a);
/* si-pre-allocate-wwm-regs: a value that is defined with all lanes on would overwrite other values'
 * inactive lanes, so it is assigned now, to a VGPR that is then reserved. */
void preallocate_wwm(Allocator *a);
/* si-lower-wwm-copies: a copy of a carrier must move its inactive lanes too, so exec is set to all
 * ones before each and restored after it. */
void lower_wwm_copies(Allocator *a);
/* amdgpu-reserve-wwm-regs: keeps the carriers' VGPRs from the VGPR round, and lets it have the
 * pool's other registers. */
void reserve_wwm_registers(Allocator *a);

/* amdgpu-nsa-reassign: moves image addresses into consecutive VGPRs, for a shorter encoding. */
void gather_image_addresses(Allocator *a);
/* amdgpu-rewrite-agpr-copy-mfma: an MFMA whose operand or result is copied from or to AGPRs is made
 * to work in AGPRs, so that the copy can go. Returns whether any was. */
bool move_mfmas_to_agprs(Allocator *a);
/* The end of that pass: a spill slot is replaced by a register that is now free for as long. */
void unspill_into_free_registers(Allocator *a);

#endif
