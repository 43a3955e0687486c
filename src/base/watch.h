/* Noticing that files have changed. They are polled by name, which also works on network mounts and
 * with editors that save by renaming a new file over the old one. */
#ifndef REGSCOPE_BASE_WATCH_H
#define REGSCOPE_BASE_WATCH_H

#include "base/vec.h"

#include <stdbool.h>

/* Zeroed, it is empty and ready. */
typedef struct {
    Arena arena;
    VEC(struct WatchedFile) files;
} Watch;

/* Call it before reading the file, so that no change is missed. False, and the file is not watched,
 * unless `path` is that of a regular file. It may be NULL. */
bool watch_add(Watch *watch, const char *path);
/* Whether a file differs from when it was added, or last taken as changed. */
bool watch_differs(const Watch *watch);
/* Whether one differs and all are as at the call before, so that none is half written. Each change
 * is told once. */
bool watch_take_change(Watch *watch);
void watch_free(Watch *watch);

#endif
