/* Follows copies of exec through registers, spill slots and spill lanes, so that a restore can be
 * paired with the narrowing that it undoes.
 *
 * It sees the blocks once, in reverse post-order, and remembers the last write to each place. In
 * structured code that is nearly always the one that reaches a restore, and where it is not, the
 * caller falls back on nesting. */
#ifndef REGSCOPE_EXEC_SAVED_MASKS_H
#define REGSCOPE_EXEC_SAVED_MASKS_H

#include "exec/regions.h"

typedef struct {
    const Instr *save;        /* that read exec; NULL if the place holds no known mask */
    const ExecRegion *region; /* whose mask it read */
    bool whole;               /* it is that mask itself, not just some of its lanes */
} SavedMask;

typedef struct SavedMasks SavedMasks;

SavedMasks *saved_masks_new(Arena *arena, const Function *fn);
/* What `reg` holds, if that is the mask of `current` or of a region round it. */
SavedMask saved_mask_in(const SavedMasks *masks, Reg reg, const ExecRegion *current);
void saved_mask_put(SavedMasks *masks, Reg reg, SavedMask mask);
/* Applies an instruction that runs in `current` and does not change exec. */
void saved_masks_follow(SavedMasks *masks, const Instr *instr, const ExecRegion *current);

static inline uint32_t region_depth(const ExecRegion *region)
{
    return region ? region->depth : 0;
}

#endif
