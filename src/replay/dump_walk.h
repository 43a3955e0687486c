/* Judges each snapshot of a `-print-after` dump, to name the pass that brings a finding in. */
#ifndef REGSCOPE_REPLAY_DUMP_WALK_H
#define REGSCOPE_REPLAY_DUMP_WALK_H

#include "replay/allocation.h"

typedef struct {
    /* Once, with the first snapshot. */
    void (*begin)(void *context, const Allocation *allocation);
    /* For each finding, with the snapshot in which it first appears. */
    void (*found)(void *context, const Allocation *allocation, const Finding *finding);
    void *context;
} DumpWalker;

/* Stops at the first error in `diag`. */
void dump_walk(Setup setup, const DumpWalker *walker, Diag *diag);

#endif
