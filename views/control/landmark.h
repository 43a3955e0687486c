/* The user's place, in words. An edited file gives other ids and step numbers, so the place is
 * found again by what reads the same and lies nearest. */
#ifndef REGSCOPE_VIEWS_CONTROL_LANDMARK_H
#define REGSCOPE_VIEWS_CONTROL_LANDMARK_H

#include "views/control/session.h"

typedef struct {
    Arena arena;
    StepId step;
    bool at_end;
    const char *title;
    uint32_t block, row_in_block; /* by its label */
    const char *instr;            /* "" on a row without one */
    RegName decided, selected, watched;
    Selection selection; /* for its physical registers, its bank and its finding */
    PaneId focus;
} Landmark;

Landmark landmark_take(const Explorer *ex);
/* Also frees it. */
void landmark_return(Explorer *ex, Landmark *mark);

#endif
