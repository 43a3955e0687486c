/* Checks the allocator's bookkeeping between steps, as LLVM's MachineVerifier does with
 * LiveIntervals. Each returns the first fault in words, or NULL. */
#ifndef REGSCOPE_TESTS_ALLOC_VERIFY_H
#define REGSCOPE_TESTS_ALLOC_VERIFY_H

#include "alloc/allocator.h"

/* The slot numbers, the operand lists and the intervals of virtual registers, against the code. */
const char *verify_intervals(const Function *fn);
/* The matrix holds the assigned intervals and nothing else, so no two of them share a unit. */
const char *verify_matrix(Allocator *a);

#endif
