/* The parts of lowering SGPR spills that have files of their own. */
#ifndef REGSCOPE_ALLOC_PASSES_SGPR_SPILLS_H
#define REGSCOPE_ALLOC_PASSES_SGPR_SPILLS_H

#include "alloc/allocator.h"

/* The SGPRs that the function must save for its caller, ascending, in a heap vector. */
Regs callee_saves_find(const Allocator *a);
/* Gives each a slot, whose owner it is, a save on entry and a restore before each return. */
void callee_saves_insert(Allocator *a, const Regs *saved);

/* Sets FunctionInfo.wwm_pool for the virtual registers that carry spill lanes. */
void wwm_pool_choose(Allocator *a, const Regs *carriers);
/* Moves the register that holds `exec` during whole-wave code to the lowest that is unused. */
void exec_copy_move_down(Allocator *a);

#endif
