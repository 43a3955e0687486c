#include "base/watch.h"

#include "base/text.h"

#include <sys/stat.h>

/* All zero for what is not a regular file. */
typedef struct {
    ino_t inode;
    off_t size;
    struct timespec written;
} Stamp;

typedef struct WatchedFile {
    const char *path;
    Stamp known, last_seen;
} WatchedFile;

static Stamp stamp_of(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (Stamp){0};
    return (Stamp){status.st_ino, status.st_size, status.st_mtim};
}

static bool same_stamp(Stamp a, Stamp b)
{
    return a.inode == b.inode && a.size == b.size && a.written.tv_sec == b.written.tv_sec &&
           a.written.tv_nsec == b.written.tv_nsec;
}

bool watch_add(Watch *watch, const char *path)
{
    Stamp stamp = stamp_of(path);
    if (same_stamp(stamp, (Stamp){0}))
        return false;
    FOR_EACH (file, watch->files) {
        if (strcmp(file->path, path) == 0) {
            file->known = file->last_seen = stamp;
            return true;
        }
    }
    WatchedFile file = {arena_text(&watch->arena, path), stamp, stamp};
    vec_push_in(&watch->arena, watch->files, file);
    return true;
}

bool watch_differs(const Watch *watch)
{
    FOR_EACH (file, watch->files)
        if (!same_stamp(stamp_of(file->path), file->known))
            return true;
    return false;
}

bool watch_take_change(Watch *watch)
{
    bool differs = false;
    bool settled = true;
    FOR_EACH (file, watch->files) {
        Stamp stamp = stamp_of(file->path);
        differs |= !same_stamp(stamp, file->known);
        settled &= same_stamp(stamp, file->last_seen);
        file->last_seen = stamp;
    }
    if (settled)
        FOR_EACH (file, watch->files)
            file->known = file->last_seen;
    return differs && settled;
}

void watch_free(Watch *watch)
{
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
