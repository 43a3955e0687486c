/* The lessons are pairs of embedded files, samples/lessons/N-NAME.md and N-NAME.mir. */
#include "base/embedded.h"
#include "cli/explore.h"

#define FOLDER "samples/lessons"

typedef struct {
    const char *number, *name, *title;
    const Source *text, *code;
} Lesson;

typedef VEC(Lesson) Lessons;

static Lesson lesson_from(Arena *arena, const Source *text)
{
    const char *number = text->name + strlen(FOLDER "/");
    const char *name = strchr(number, '-') + 1;
    const char *extension = strrchr(name, '.');
    const char *title = text->text + strlen("# ");
    return (Lesson){
        .number = arena_string(arena, number, (size_t)(name - 1 - number)),
        .name = arena_string(arena, name, (size_t)(extension - name)),
        .title = arena_string(arena, title, strcspn(title, "\n")),
        .text = text,
        .code = embedded_find(
            arena_format(arena, "%.*s.mir", (int)(extension - text->name), text->name)),
    };
}

static Lessons find_lessons(Arena *arena)
{
    Lessons lessons = {0};
    EmbeddedFiles files = embedded_list(FOLDER);
    FOR_EACH (file, files)
        if (strcmp(strrchr(file->name, '.'), ".md") == 0)
            vec_push_in(arena, lessons, lesson_from(arena, file));
    return lessons;
}

static Status list_lessons(const Lessons *lessons)
{
    Text out = {0};
    FOR_EACH (lesson, *lessons)
        text_format(&out, "%2s  %-12s %s\n", lesson->number, lesson->name, lesson->title);
    text_add(&out, "\nOpen one by its number or name: regscope learn 1\n");
    output_text(&out);
    text_free(&out);
    return STATUS_DONE;
}

static Status open_lesson(const Options *options, const Lesson *lesson)
{
    Source code = {strrchr(lesson->code->name, '/') + 1, lesson->code->text, lesson->code->size};
    Exhibit exhibit = {
        .text = &code,
        .lesson = lesson->text->text,
        .reopen_with = "learn",
        .as_screenshot = options->given[OPTION_SIZE] || options->given[OPTION_FORMAT],
    };
    return explore(options, &exhibit);
}

static Status choose_lesson(const Options *options, const Lessons *lessons)
{
    const char *wanted = options->operands.items[0];
    FOR_EACH (lesson, *lessons)
        if (strcmp(wanted, lesson->number) == 0 || strcmp(wanted, lesson->name) == 0)
            return open_lesson(options, lesson);
    Text choices = {0};
    FOR_EACH (lesson, *lessons)
        add_choice(&choices, lesson->name);
    report_choices(&choices, "there is no lesson '%s'", wanted);
    return STATUS_BAD;
}

static Status run(const Options *options)
{
    Arena arena = {0};
    Lessons lessons = find_lessons(&arena);
    Status status =
        options->operands.count ? choose_lesson(options, &lessons) : list_lessons(&lessons);
    arena_free(&arena);
    return status;
}

const Command learn_command = {
    .name = "learn",
    .operands = "[LESSON]",
    .summary = "List the lessons, or open one in the explorer",
    .details =
        "A lesson is a small function with a short text and some things to try. With --size\n"
        "or --format its screen is printed, as by screenshot.\n",
    .example = "regscope learn eviction",
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_ANSI) | ONE_OF(FORMAT_SVG),
    .options = SCREEN_OPTIONS | ONE_OF(OPTION_SIZE) | ONE_OF(OPTION_NO_MOUSE),
    .run = run,
};
