/* Which snapshots of a dump the checker can judge, and against what. */
#ifndef REGSCOPE_CHECK_SNAPSHOTS_H
#define REGSCOPE_CHECK_SNAPSHOTS_H

#include "mir/read/module.h"

/* The snapshots from the first allocator to the last rewriter. They can be compared with the one
 * before `first`. If there are none, `first` is the number of snapshots and `last` is 0. */
typedef struct {
    uint32_t first, last;
} AllocationSpan;

AllocationSpan allocation_span(const Module *module, uint32_t function);
/* Until its PHIs are gone, a function's control flow is still in pseudo instructions. */
bool function_is_too_early(const Function *fn);

#endif
