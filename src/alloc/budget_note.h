/* The budget in words, for the start of a round and for a failure.
 * In LLVM: nothing, since it decides nothing. */
#ifndef REGSCOPE_ALLOC_BUDGET_NOTE_H
#define REGSCOPE_ALLOC_BUDGET_NOTE_H

#include "alloc/allocator.h"

/* Notes the budget of each bank that the class could use, and what is reserved within it. */
void note_budget(Allocator *a, const RegClass *rc);

#endif
