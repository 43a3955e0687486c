#include "base/memory.h"
#include "cli/explore.h"
#include "lesson/course.h"

#include <sys/stat.h>

enum {
    NAME_WIDTH = 12
};

/* `folder` is NULL for the built-in ones. */
static Status list_lessons(const Options *options, const Course *course, const char *folder)
{
    if (options->format == FORMAT_HTML) {
        report_error("a page holds one lesson; add its number or name, such as %s",
                     course->items[0].number);
        return STATUS_BAD;
    }
    Text out = {0};
    Diag diag = {0};
    size_t width = NAME_WIDTH;
    FOR_EACH (entry, *course)
        width = MAX(width, strlen(entry->name));
    FOR_EACH (entry, *course) {
        Lesson *lesson = lesson_load(entry->path, !folder, &diag);
        text_format(&out, "%2s  %-*s %s\n", entry->number, (int)width, entry->name,
                    lesson ? lesson->title : "(has errors)");
        lesson_free(lesson);
    }
    text_format(&out, "\nOpen one by its number or name: regscope learn %s%s%s\n",
                folder ? folder : "", folder ? " " : "", course->items[0].number);
    text_add(&out, folder ? "" : "To write your own, see docs/teaching.md in the manual.\n");
    output_text(&out);
    text_free(&out);
    return report_diagnostics(&diag) ? STATUS_DONE : STATUS_BAD;
}

static Status open_lesson(const Options *options, const char *path, bool is_builtin)
{
    Exhibit exhibit = {
        .lesson = path,
        .lesson_is_builtin = is_builtin,
        .as_screenshot = options->given[OPTION_SIZE] || options->given[OPTION_FORMAT],
    };
    return explore(options, &exhibit);
}

static Status report_unknown(const Course *course, const char *wanted, const char *folder)
{
    Text choices = {0};
    FOR_EACH (entry, *course)
        add_choice(&choices, entry->name);
    if (!folder)
        add_choice(&choices, "or the path of your own");
    report_choices(&choices, "there is no lesson '%s'%s%s", wanted, folder ? " in " : "",
                   folder ? folder : "");
    return STATUS_BAD;
}

static Status learn_from_folder(Arena *arena, const Options *options)
{
    const char *folder = options->operands.items[0];
    Diag diag = {0};
    Course course = course_in_folder(arena, folder, &diag);
    if (!report_diagnostics(&diag))
        return STATUS_BAD;
    if (options->operands.count == 1)
        return list_lessons(options, &course, folder);
    const CourseEntry *entry = course_find(&course, options->operands.items[1]);
    return entry ? open_lesson(options, entry->path, false)
                 : report_unknown(&course, options->operands.items[1], folder);
}

static Status learn(Arena *arena, const Options *options)
{
    Course builtin = course_builtin(arena);
    if (!options->operands.count)
        return list_lessons(options, &builtin, NULL);
    const char *wanted = options->operands.items[0];
    const CourseEntry *entry = options->operands.count == 1 ? course_find(&builtin, wanted) : NULL;
    if (entry)
        return open_lesson(options, entry->path, true);
    struct stat status;
    bool exists = stat(wanted, &status) == 0;
    if (options->operands.count > 1 || (exists && S_ISDIR(status.st_mode)))
        return learn_from_folder(arena, options);
    return exists || strpbrk(wanted, "./") ? open_lesson(options, wanted, false)
                                           : report_unknown(&builtin, wanted, NULL);
}

static Status run(const Options *options)
{
    Arena arena = {0};
    Status status = learn(&arena, options);
    arena_free(&arena);
    return status;
}

const Command learn_command = {
    .name = "learn",
    .operands = "[FOLDER] [LESSON]",
    .summary = "List the lessons, or open one in the explorer",
    .details = "A lesson is a small function with a short text and some things to try. LESSON is\n"
               "a number, a name, or the path of your own Markdown file; FOLDER holds your own.\n"
               "With --size or --format its screen is printed, as by screenshot.\n",
    .example = "regscope learn eviction",
    .max_operands = 2,
    .formats = SCREENSHOT_FORMATS,
    .options = SCREENSHOT_OPTIONS | ONE_OF(OPTION_NO_MOUSE),
    .run = run,
};
