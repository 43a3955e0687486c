/* One run of the greedy allocator. */
#ifndef REGSCOPE_ALLOC_ROUND_H
#define REGSCOPE_ALLOC_ROUND_H

#include "alloc/allocator.h"

void round_run(Allocator *a, Round round);
/* Sets Allocator.cancelled if the allocation is no longer wanted. */
void round_report_progress(Allocator *a);

#endif
