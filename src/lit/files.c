#include "lit/files.h"

#include "lit/names.h"

Content content_of(const LitText *text)
{
    if (text->problem)
        return (Content){.problem = text->problem};
    return (Content){.text = text, .triple = text->triple};
}

/* A name that starts with a substitution, such as %t, is absolute. */
static const char *path_of(const Files *files, const char *name)
{
    Arena *arena = files->texts.arena;
    if (name_starts(name, "./"))
        name += strlen("./");
    if (files->folder && *name != '%' && *name != '/')
        name = name_is(name, ".") ? files->folder
                                  : arena_format(arena, "%.200s/%s", files->folder, name);
    size_t length = strlen(name);
    return length && name[length - 1] == '/' ? arena_string(arena, name, length - 1) : name;
}

static LitFile *find(const Files *files, const char *path)
{
    FOR_EACH (file, files->list)
        if (name_is(file->path, path))
            return file;
    return NULL;
}

Content files_read(Files *files, const char *name)
{
    const char *path = path_of(files, name);
    const LitFile *written = find(files, path);
    if (written && !written->is_split)
        return written->content;
    if (name_listed(path, "%s %/s"))
        return content_of(files->texts.whole);
    FOR_EACH_REVERSE (file, files->list) {
        size_t length = strlen(file->path);
        if (!file->is_split || !name_starts(path, file->path) || path[length] != '/')
            continue;
        if (file->content.problem)
            return file->content;
        return content_of(texts_part(&files->texts, file->content.text, path + length + 1));
    }
    return (Content){.problem =
                         arena_format(files->texts.arena, "it reads another file, %.80s", name)};
}

/* A file past the limit is forgotten, and so a line that reads it is left out. */
static void store(Files *files, LitFile file)
{
    LitFile *old = find(files, file.path);
    if (old)
        *old = file;
    else if (files->list.count < LIT_MOST_RUN_LINES)
        vec_push_in(files->texts.arena, files->list, file);
}

void files_write(Files *files, const char *name, Content content)
{
    if (!name_is(name, "/dev/null"))
        store(files, (LitFile){path_of(files, name), false, content});
}

void files_split(Files *files, const char *folder, Content content)
{
    store(files, (LitFile){path_of(files, folder), true, content});
}

void files_enter(Files *files, const char *folder)
{
    files->folder = path_of(files, folder);
}
