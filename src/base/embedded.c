#include "base/embedded.h"

/* Written by embed.sh: sorted by path, and ended by an entry without a name. */
extern const Source embedded_files[];

const Source *embedded_find(const char *path)
{
    for (const Source *file = embedded_files; file->name; file++)
        if (strcmp(file->name, path) == 0)
            return file;
    return NULL;
}

EmbeddedFiles embedded_list(const char *folder)
{
    size_t length = strlen(folder);
    EmbeddedFiles files = {0};
    for (const Source *file = embedded_files; file->name; file++) {
        if (strncmp(file->name, folder, length) != 0 || file->name[length] != '/')
            continue;
        if (!files.count)
            files.items = file;
        files.count++;
    }
    return files;
}
