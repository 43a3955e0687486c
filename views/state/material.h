/* What the explorer shows, as it was read from the user's files, and the way to read it again. */
#ifndef REGSCOPE_VIEWS_STATE_MATERIAL_H
#define REGSCOPE_VIEWS_STATE_MATERIAL_H

#include "base/watch.h"
#include "lesson/lesson.h"
#include "replay/setup.h"

typedef struct {
    Build *build, *before;
    Lesson *lesson; /* or NULL */
    Setup setup;    /* as from setup_for_build */
} Material;

/* It may be NULL or zeroed, and is left zeroed. */
static inline void material_free(Material *material)
{
    if (!material)
        return;
    build_free(material->build);
    build_free(material->before);
    lesson_free(material->lesson);
    *material = (Material){0};
}

typedef struct {
    Watch inputs, rules;
    /* Adds to the watches what it reads. False, with nothing to free, after an error. NULL for
     * input that can be read only once. */
    bool (*read)(void *context, const Progress *progress, Material *material, Diag *diag);
    void *context;
} Files;

static inline void files_free(Files *files)
{
    watch_free(&files->inputs);
    watch_free(&files->rules);
}

#endif
