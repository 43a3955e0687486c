/* The passes that run between the greedy rounds. alloc/pipeline.c gives their order. */
#ifndef REGSCOPE_ALLOC_PASSES_PASSES_H
#define REGSCOPE_ALLOC_PASSES_PASSES_H

#include "alloc/allocator.h"

/* Lets the spill slots made so far share space where their lifetimes do not overlap. */
void colour_stack_slots(Allocator *a);
/* Works out the same for the frame objects from `first` on, but only sets their `merged_into`:
 * LLVM colours them after the last rewriter, which is where the output stands. */
void preview_stack_slot_colours(Allocator *a, uint32_t first);

/* Saves the callee-saved SGPRs, turns all SGPR spills into writes and reads of VGPR lanes, and sets
 * the pool aside from which the WWM round takes those VGPRs. */
void lower_sgpr_spills(Allocator *a);
/* Gives each value that is defined with all lanes on a VGPR that ordinary values never touch. */
void preallocate_wwm(Allocator *a);
/* Turns all lanes on round each copy that the WWM round made. */
void lower_wwm_copies(Allocator *a);
/* Reserves the VGPRs that hold spill lanes, and gives the rest of the pool back. */
void reserve_wwm_registers(Allocator *a);

/* Moves the addresses of image instructions into consecutive VGPRs, for a shorter encoding. */
void gather_image_addresses(Allocator *a);
/* Moves MFMAs that are copied to or from AGPRs into AGPRs. Returns whether any moved. */
bool move_mfmas_to_agprs(Allocator *a);
/* Turns each vector spill slot that fits a free register into that register. */
void unspill_into_free_registers(Allocator *a);

#endif
