/* From the operands of a command to a survey's inputs. A folder stands for the files under it. */
#include "replay/survey.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

static bool is_folder(const char *path)
{
    struct stat status;
    return path && strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_ir(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && strcmp(suffix, ".ll") == 0;
}

static bool is_test_file(const FTSENT *entry)
{
    const char *suffix = strrchr(entry->fts_name, '.');
    return entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_name[0] != '.' &&
           suffix && (strcmp(suffix, ".mir") == 0 || is_ir(suffix));
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted. Links to folders are not followed, so no file comes up twice. */
static Words list_folder(Arena *arena, const char *folder, Diag *diag)
{
    Words found = {0};
    uint32_t errors = diag->error_count;
    FTS *walk = fts_open((char *[]){arena_text(arena, folder), NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk) {
        diag_report(diag, SEVERITY_ERROR, (Location){0}, "cannot read %s: %s", folder,
                    strerror(errno));
        return found;
    }
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            diag_report(diag, SEVERITY_ERROR, (Location){0}, "cannot read %s: %s", entry->fts_path,
                        strerror(entry->fts_errno));
        else if (is_test_file(entry))
            vec_push_in(arena, found, arena_text(arena, entry->fts_path));
    }
    fts_close(walk);
    if (!found.count && diag->error_count == errors)
        diag_report(diag, SEVERITY_ERROR, (Location){0}, "there is no .mir or .ll file in %s",
                    folder);
    vec_sort(found, compare_paths);
    return found;
}

void survey_add_input(Survey *survey, const char *path, Diag *diag)
{
    if (!is_folder(path)) {
        vec_push_in(&survey->arena, survey->inputs, (SurveyInput){.paths = {path, path}});
        return;
    }
    Words files = list_folder(&survey->arena, path, diag);
    FOR_EACH (file, files)
        vec_push_in(&survey->arena, survey->inputs, (SurveyInput){{*file, *file}, is_ir(*file)});
}

static const char *path_within(const char *folder, const char *path)
{
    return path + strlen(folder) + strspn(path + strlen(folder), "/");
}

static void pair_folders(Survey *survey, const char *const folders[SIDES], Diag *diag)
{
    Words files[SIDES] = {list_folder(&survey->arena, folders[0], diag),
                          list_folder(&survey->arena, folders[1], diag)};
    uint32_t next[SIDES] = {0};
    while (next[0] < files[0].count || next[1] < files[1].count) {
        const char *a = next[0] < files[0].count ? files[0].items[next[0]] : NULL;
        const char *b = next[1] < files[1].count ? files[1].items[next[1]] : NULL;
        int order = !a || !b ? (a ? -1 : 1)
                             : strcmp(path_within(folders[0], a), path_within(folders[1], b));
        if (order == 0)
            vec_push_in(&survey->arena, survey->inputs, (SurveyInput){{a, b}, is_ir(a)});
        else
            diag_report(diag, SEVERITY_WARNING,
                        (Location){.source = &(Source){.name = order < 0 ? a : b}},
                        "this file is left out: %s has none of its name", folders[order < 0]);
        survey->unpaired += order != 0;
        next[0] += order <= 0;
        next[1] += order >= 0;
    }
}

void survey_add_pair(Survey *survey, const char *const paths[SIDES], Diag *diag)
{
    if (is_folder(paths[0]) != is_folder(paths[1]))
        diag_report(diag, SEVERITY_ERROR, (Location){0},
                    "a folder can be compared only with another folder");
    else if (is_folder(paths[0]))
        pair_folders(survey, paths, diag);
    else
        vec_push_in(&survey->arena, survey->inputs, (SurveyInput){.paths = {paths[0], paths[1]}});
}
