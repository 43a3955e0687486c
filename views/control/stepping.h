/* Moving through the steps. */
#ifndef REGSCOPE_VIEWS_CONTROL_STEPPING_H
#define REGSCOPE_VIEWS_CONTROL_STEPPING_H

#include "views/control/session.h"
#include "views/model/timeline.h"

typedef uint32_t StepKinds;
#define KIND_BIT(kind) ((StepKinds)1 << (kind))
#define ANY_KIND (KIND_BIT(STEP_KIND_COUNT) - 1)

/* Goes to the nearest step of these kinds that concerns the watched register, if there is one.
 * False after saying that there is no more of `what`. */
bool step_to_next(Explorer *ex, int direction, StepKinds kinds, const char *what);
void step_to_end(Explorer *ex, int direction);
void toggle_watch(Explorer *ex);

void timeline_go_to(Explorer *ex, uint32_t position);

#endif
