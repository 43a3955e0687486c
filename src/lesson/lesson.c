/* Reads a lesson's file, and parts its settings from its text. */
#include "base/embedded.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "base/yaml_file.h"
#include "lesson/parts.h"

#define FENCE "---"

static bool check_encoding(const Source *source, Diag *diag)
{
    Location where = {source, 1, 1};
    for (size_t at = 0; at < source->size;) {
        uint32_t code = 0;
        size_t length = utf8_read(source->text + at, source->size - at, &code);
        if (!length || !code) {
            diag_report(diag, SEVERITY_ERROR, where,
                        "this is not UTF-8 text; save the lesson as UTF-8");
            return false;
        }
        where.line += code == '\n';
        where.column = code == '\n' ? 1 : where.column + (uint32_t)length;
        at += length;
    }
    return true;
}

static bool read_source(Lesson *lesson, const char *path, Diag *diag)
{
    const Source *file =
        lesson->is_builtin ? embedded_find(path) : yaml_file_read(&lesson->arena, path, diag);
    if (!file || !check_encoding(file, diag))
        return false;
    Text text = {0};
    text_add_bytes(&text, file->text, file->size);
    text_replace(&text, "\xEF\xBB\xBF", "");
    text_replace(&text, "\r\n", "\n");
    text_replace(&text, "\r", "\n");
    lesson->source =
        (Source){file->name, arena_text(&lesson->arena, text_string(&text)), text.count};
    text_free(&text);
    return true;
}

static bool is_fence(const char *line)
{
    if (strncmp(line, FENCE, strlen(FENCE)) != 0)
        return false;
    const char *rest = line + strlen(FENCE);
    return strspn(rest, " \t") == strcspn(rest, "\n");
}

static void skip_line(const char **at, Location *where)
{
    *at = strchrnul(*at, '\n');
    *at += **at == '\n';
    where->line++;
}

static void read_parts(Lesson *lesson, Diag *diag)
{
    const char *at = lesson->source.text;
    Location where = {&lesson->source, 1, 0};
    while (*at == '\n')
        skip_line(&at, &where);
    Location opening = where;
    if (!is_fence(at)) {
        diag_report(diag, SEVERITY_ERROR, where,
                    "a lesson starts with the lines `" FENCE "`, `version: 1`, `example: FILE` "
                    "and `" FENCE "`, and its text follows");
        return;
    }
    do
        skip_line(&at, &where);
    while (*at && !is_fence(at));
    if (!*at) {
        diag_report(diag, SEVERITY_ERROR, opening,
                    "the settings that start here have no closing `" FENCE "` line");
        return;
    }
    lesson_read_settings(lesson, (size_t)(at - lesson->source.text), diag);
    skip_line(&at, &where);
    lesson_read_passages(lesson, at, where.line, diag);
}

Lesson *lesson_load(const char *path, bool is_builtin, Diag *diag)
{
    Lesson *lesson = NEW(Lesson);
    uint32_t errors = diag->error_count;
    lesson->is_builtin = is_builtin;
    if (read_source(lesson, path, diag))
        read_parts(lesson, diag);
    if (diag->error_count == errors)
        return lesson;
    lesson_free(lesson);
    return NULL;
}

void lesson_free(Lesson *lesson)
{
    if (!lesson)
        return;
    arena_free(&lesson->arena);
    free(lesson);
}
