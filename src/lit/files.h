/* What the files and pipes of a test would hold if its commands had run. */
#ifndef REGSCOPE_LIT_FILES_H
#define REGSCOPE_LIT_FILES_H

#include "lit/texts.h"

/* One run of opt. Contents share the stages that they have in common. */
typedef struct OptStage {
    const struct OptStage *earlier;
    unsigned number; /* from 1 */
    Words flags, dropped;
} OptStage;

/* A text after some runs of opt. It has either a problem or a text without one. */
typedef struct {
    const char *problem; /* why an llc that reads it must be left out */
    const LitText *text;
    const OptStage *last_stage;
    const char *triple; /* the one that the IR has by now, or NULL */
    uint32_t line;      /* the last RUN line that did real work on it, or 0 */
} Content;

typedef struct {
    const char *path;
    bool is_split; /* a folder that holds the parts of the content */
    Content content;
} LitFile;

typedef struct {
    Texts texts;
    VEC(LitFile) list;
    const char *folder; /* where `cd` went, or NULL */
} Files;

Content content_of(const LitText *text);

Content files_read(Files *files, const char *name);
void files_write(Files *files, const char *name, Content content);
void files_split(Files *files, const char *folder, Content content);
void files_enter(Files *files, const char *folder);

#endif
