/* Data files compiled into the program, so that it runs with nothing installed beside it.
 *
 * The Makefile's EMBEDDED lists them. A file's name is its path from the top of the source tree,
 * such as `themes/dark.yaml`. Its text is terminated, and lives as long as the program. */
#ifndef REGSCOPE_BASE_EMBEDDED_H
#define REGSCOPE_BASE_EMBEDDED_H

#include "base/diag.h"

/* NULL if there is no such file. */
const Source *embedded_find(const char *path);

typedef struct {
    const Source *items;
    uint32_t count;
} EmbeddedFiles;

/* The files at any depth under `folder`, which has no final slash, sorted by path. */
EmbeddedFiles embedded_list(const char *folder);

#endif
