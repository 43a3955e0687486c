/* Lets the checker's long loops hear of a cancellation without asking at every turn. */
#ifndef REGSCOPE_CHECK_PACE_H
#define REGSCOPE_CHECK_PACE_H

#include "base/progress.h"

#include <stddef.h>

enum {
    PACE_STRIDE = 16384 /* operations, nodes or claims between two questions; about a millisecond */
};

/* A loop that is cancelled leaves its result unfinished, so the stages after it must not start. */
typedef struct {
    Progress progress;
    const char *status;
    size_t work; /* since it last asked */
    bool cancelled;
} Pace;

static inline bool pace_goes_on(Pace *pace, size_t work)
{
    pace->work += work;
    if (pace->work >= PACE_STRIDE && !pace->cancelled) {
        pace->work = 0;
        pace->cancelled = !progress_goes_on(&pace->progress, pace->status);
    }
    return !pace->cancelled;
}

static inline bool pace_begins(Pace *pace, const char *status)
{
    pace->status = status;
    return pace_goes_on(pace, PACE_STRIDE);
}

#endif
