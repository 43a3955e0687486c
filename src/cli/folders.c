/* From folders on the command line to the MIR and IR files in them. */
#include "cli/cli.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

static bool is_test_file(const FTSENT *entry)
{
    const char *suffix = strrchr(entry->fts_name, '.');
    return entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_name[0] != '.' &&
           suffix && (strcmp(suffix, ".mir") == 0 || strcmp(suffix, ".ll") == 0);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Links to folders are not followed, so no file comes up twice. */
static bool list_folder(Arena *arena, const char *folder, Words *found)
{
    char *roots[] = {arena_string(arena, folder, strlen(folder)), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk) {
        report_error("cannot read %s: %s", folder, strerror(errno));
        return false;
    }
    bool complete = true;
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            report_error("cannot read %s: %s", entry->fts_path, strerror(entry->fts_errno));
            complete = false;
        } else if (is_test_file(entry)) {
            vec_push(*found, arena_string(arena, entry->fts_path, entry->fts_pathlen));
        }
    }
    fts_close(walk);
    if (complete && !found->count)
        report_error("there is no .mir or .ll file in %s", folder);
    return complete && found->count;
}

bool expand_folders(Arena *arena, const Words *operands, Words *paths)
{
    bool good = true;
    FOR_EACH (operand, *operands) {
        struct stat status;
        if (!*operand || strcmp(*operand, "-") == 0 || stat(*operand, &status) != 0 ||
            !S_ISDIR(status.st_mode)) {
            vec_push_in(arena, *paths, *operand);
            continue;
        }
        Words found = {0};
        good &= list_folder(arena, *operand, &found);
        vec_sort(found, compare_paths);
        FOR_EACH (path, found)
            vec_push_in(arena, *paths, *path);
        vec_free(found);
    }
    return good;
}
