#include "lesson/course.h"

#include "base/embedded.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#define SUFFIX ".md"

static void add_if_lesson(Arena *arena, Course *course, const char *path)
{
    const char *file = strrchr(path, '/') + 1;
    const char *suffix = strrchr(file, '.');
    if (file[0] != '.' && suffix && strcasecmp(suffix, SUFFIX) == 0 &&
        strcasecmp(file, "README" SUFFIX) != 0)
        vec_push_in(arena, *course, (CourseEntry){.path = path});
}

static int compare_entries(const void *a, const void *b)
{
    return strverscmp(((const CourseEntry *)a)->path, ((const CourseEntry *)b)->path);
}

/* Positions stand in for all the numbers if one is missing, so that no two are alike. */
static void order_and_name(Arena *arena, Course *course)
{
    vec_sort(*course, compare_entries);
    bool all_numbered = true;
    FOR_EACH (entry, *course) {
        const char *file = strrchr(entry->path, '/') + 1;
        char *rest = NULL;
        unsigned long number = strtoul(file, &rest, 10);
        bool numbered = rest > file && *rest == '-';
        const char *name = numbered ? rest + 1 : file;
        entry->name = arena_string(arena, name, strlen(name) - strlen(SUFFIX));
        entry->number = arena_format(arena, "%lu", number);
        all_numbered &=
            numbered && !(entry > course->items && strcmp(entry->number, entry[-1].number) == 0);
    }
    for (uint32_t i = 0; !all_numbered && i < course->count; i++)
        course->items[i].number = arena_format(arena, "%u", i + 1);
}

Course course_builtin(Arena *arena)
{
    Course course = {0};
    EmbeddedFiles files = embedded_list("samples/lessons");
    FOR_EACH (file, files)
        add_if_lesson(arena, &course, file->name);
    order_and_name(arena, &course);
    return course;
}

Course course_in_folder(Arena *arena, const char *folder, Diag *diag)
{
    Course course = {0};
    Location where = {.source = &(Source){.name = folder}};
    DIR *listing = opendir(folder);
    if (!listing) {
        diag_report(diag, SEVERITY_ERROR, where, "cannot read the folder: %s", strerror(errno));
        return course;
    }
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *path = arena_format(arena, "%s%s%s", folder, slash, entry->d_name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            add_if_lesson(arena, &course, path);
    }
    closedir(listing);
    if (!course.count)
        diag_report(diag, SEVERITY_ERROR, where,
                    "there is no lesson in this folder; a lesson is a file such as 1-start" SUFFIX);
    order_and_name(arena, &course);
    return course;
}

const CourseEntry *course_find(const Course *course, const char *wanted)
{
    FOR_EACH (entry, *course)
        if (strcmp(wanted, entry->number) == 0 || strcmp(wanted, entry->name) == 0)
            return entry;
    return NULL;
}
