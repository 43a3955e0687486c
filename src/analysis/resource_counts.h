/* The part of resources.h that reads the code. */
#ifndef REGSCOPE_ANALYSIS_RESOURCE_COUNTS_H
#define REGSCOPE_ANALYSIS_RESOURCE_COUNTS_H

#include "analysis/resources.h"

/* Everything but the occupancy and its limits. */
Resources resource_counts(const Function *fn);

/* Whether the hardware starts it, so that it has an occupancy. */
static inline bool function_is_entry(const Function *fn)
{
    return fn->info.is_entry || convention_is_entry(fn->attributes.convention);
}

#endif
