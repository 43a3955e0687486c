/* How long work says what it is doing, and learns that it is no longer wanted. */
#ifndef REGSCOPE_BASE_PROGRESS_H
#define REGSCOPE_BASE_PROGRESS_H

#include <stdbool.h>

/* Zeroed, it listens to nothing. `report` returns false to cancel what is still to do. */
typedef struct {
    bool (*report)(void *context, const char *status);
    void *context;
} Progress;

static inline bool progress_goes_on(const Progress *progress, const char *status)
{
    return !progress->report || progress->report(progress->context, status);
}

#endif
