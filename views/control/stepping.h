/* Moving through the steps. */
#ifndef REGSCOPE_VIEWS_CONTROL_STEPPING_H
#define REGSCOPE_VIEWS_CONTROL_STEPPING_H

#include "views/state.h"

typedef uint32_t StepKinds;
#define KIND_BIT(kind) ((StepKinds)1 << (kind))
#define ANY_KIND (KIND_BIT(STEP_KIND_COUNT) - 1)

/* Goes to the nearest step of these kinds that concerns the watched register, if there is one.
 * False after saying that there is no more of `what`. */
bool step_to_next(Explorer *ex, int direction, StepKinds kinds, const char *what);
void step_to_end(Explorer *ex, int direction);
void toggle_watch(Explorer *ex);

/* The timeline runs over the steps or, in a dump that is not being allocated, over its passes. */
bool timeline_is_of_passes(const Explorer *ex);
uint32_t timeline_last(const Explorer *ex);
uint32_t timeline_position(const Explorer *ex);
void timeline_go_to(Explorer *ex, uint32_t position);

#endif
