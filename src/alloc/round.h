/* One run of the greedy allocator. */
#ifndef REGSCOPE_ALLOC_ROUND_H
#define REGSCOPE_ALLOC_ROUND_H

#include "alloc/allocator.h"

void round_run(Allocator *a, Round round);
/* Builds the fixed ranges of the unreserved registers of the scalar or the vector banks. */
void round_build_fixed_ranges(Allocator *a, bool scalar);

#endif
