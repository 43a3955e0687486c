/* Whether anything at all was put in a cell, on any path. It needs no input to compare with. */
#ifndef REGSCOPE_CHECK_FILLING_H
#define REGSCOPE_CHECK_FILLING_H

#include "check/flow.h"

typedef struct {
    uint64_t lanes; /* those that may hold a value; only lane writes fill just some */
    bool waived;    /* on some path an IMPLICIT_DEF says that it needs none */
    bool given;     /* on some path it is as the caller left it, which `lanes` does not count */
    bool unstored;  /* on some path it comes from a slot that nothing has stored to */
} Filling;

static inline bool filling_is_empty(Filling filling)
{
    return !filling.lanes && !filling.waived && !filling.given;
}

/* By NodeId. A copy of an empty cell is empty. */
const Filling *fillings_find(Arena *arena, const Flow *flow);

#endif
