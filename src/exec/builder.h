/* The state of exec_map_new's pass: exec_map.c walks the blocks, and transitions.c applies each
 * instruction. */
#ifndef REGSCOPE_EXEC_BUILDER_H
#define REGSCOPE_EXEC_BUILDER_H

#include "exec/exec_map.h"
#include "exec/saved_masks.h"

typedef struct {
    const Instr *latch; /* in a loop's header: what turns finished lanes off, or NULL */
    bool done;
    ExecState bottom;
    const Instr *branch; /* one that tests a mask that this block has written, or NULL */
} BlockWork;

typedef struct {
    const Function *fn;
    ExecMap *map;
    SavedMasks *masks;
    BlockWork *blocks;
    ExecState state;
    const Instr *last_save; /* the block's latest plain copy of exec */
} ExecBuilder;

/* Moves `state` past the instruction, and records a Transition if it changes exec. */
void exec_apply(ExecBuilder *b, const Instr *instr);
void exec_enter_loop(ExecBuilder *b, const Block *header, const Instr *latch);
/* Gives `restore` to each region that has none, from `from` outwards, stopping before `outer`. */
void regions_credit_restore(const ExecRegion *from, const ExecRegion *outer, const Instr *restore);

static inline const ExecRegion *region_parent(const ExecRegion *region)
{
    return region ? region->parent : NULL;
}

#endif
