/* Removes the defs that splitting and spilling left unread, and whatever dies with them.
 * In LLVM: LiveRangeEdit::eliminateDeadDefs. */
#ifndef REGSCOPE_ALLOC_DEAD_CODE_H
#define REGSCOPE_ALLOC_DEAD_CODE_H

#include "alloc/allocator.h"

/* Empties `dead`. Registers in `being_spilled`, which may be NULL, are not separated into parts.
 * An assigned register whose interval changes goes back into the queue. */
void dead_code_remove(Allocator *a, Instrs *dead, const Vregs *being_spilled);
/* The same once the queue is empty: every register keeps its assignment. */
void dead_code_remove_late(Allocator *a, Instrs *dead);
/* Deletes the dead defs that were kept for remats. */
void dead_code_remove_remat_sources(Allocator *a);

#endif
