/* Reads what the explorer shows, at the start and again whenever it has changed. */
#include "base/embedded.h"
#include "cli/explore.h"

#include <unistd.h>

/* False for a pipe, which can be read only once. */
static bool watch_input(Shelf *shelf, const char *path)
{
    return !path || (strcmp(path, "-") != 0 &&
                     (watch_add(&shelf->files.inputs, path) || access(path, F_OK) != 0));
}

/* Of a command, those that it names, other than the compiler and its output. */
static void watch_files(Shelf *shelf, const char *path)
{
    const Options *options = &shelf->options;
    const Words *command = &options->compile.command;
    for (uint32_t i = 1; i < command->count; i++)
        if (strcmp(command->items[i - 1], "-o") != 0)
            watch_add(&shelf->files.inputs, command->items[i]);
    watch_add(&shelf->files.rules, options->given[OPTION_PROLOGUE]);
    if (!watch_input(shelf, path) || !watch_input(shelf, options->given[OPTION_INPUT]))
        shelf->files.read = NULL;
}

static Ways *find_example(Shelf *shelf, const Lesson *lesson, const CompileOptions *compile,
                          Diag *diag)
{
    if (!lesson || !lesson->is_builtin)
        return ways_find(lesson ? lesson->example : shelf->typed->operands.items[0], compile, diag);
    Source code = *embedded_find(lesson->example);
    code.name = strrchr(code.name, '/') + 1;
    return ways_of_text(&code, compile, diag);
}

static Lesson *read_lesson(Shelf *shelf, Diag *diag)
{
    const Exhibit *exhibit = shelf->exhibit;
    watch_input(shelf, exhibit->lesson_is_builtin ? NULL : exhibit->lesson);
    Lesson *lesson = lesson_load(exhibit->lesson, exhibit->lesson_is_builtin, diag);
    if (!lesson || options_follow_lesson(&shelf->options, lesson, diag))
        return lesson;
    lesson_free(lesson);
    return NULL;
}

static void read_builds(Shelf *shelf, const Progress *progress, Material *material, Diag *diag)
{
    const Options *options = &shelf->options;
    const Lesson *lesson = material->lesson;
    CompileOptions compile = options->compile;
    compile.progress = *progress;
    watch_files(shelf, !lesson              ? options->operands.items[0]
                       : lesson->is_builtin ? NULL
                                            : lesson->example);
    if (!open_before(options, &compile, &material->before, diag))
        return;
    Ways *ways = find_example(shelf, lesson, &compile, diag);
    if (ways && ways->text.count > SLOW_TO_READ)
        progress_goes_on(progress, "Reading the file.");
    material->build = build_open_chosen(ways, material->before ? 0 : options->run, diag);
}

static void keep_failures(Shelf *shelf, const Diag *diag)
{
    diag_free(&shelf->failures);
    FOR_EACH (note, diag->list)
        if (note->severity == SEVERITY_ERROR)
            diag_add(&shelf->failures, note);
}

bool shelf_read(void *context, const Progress *progress, Material *material, Diag *diag)
{
    Shelf *shelf = context;
    shelf->options = *shelf->typed;
    shelf->files.read = shelf_read;
    shelf->files.context = shelf;
    *material = (Material){.lesson = shelf->exhibit->lesson ? read_lesson(shelf, diag) : NULL};
    if (material->lesson || !shelf->exhibit->lesson)
        read_builds(shelf, progress, material, diag);
    if (!material->build ||
        (material->lesson && !lesson_fits_build(material->lesson, material->build, diag))) {
        material_free(material);
        return false;
    }
    keep_failures(shelf, diag);
    material->setup = setup_from_options(&shelf->options, material->build, material->before);
    return true;
}

void shelf_free(Shelf *shelf)
{
    files_free(&shelf->files);
    diag_free(&shelf->failures);
}
