#include "replay/source.h"

#include "base/memory.h"
#include "mir/edit.h"
#include "mir/read/input.h"

#include <sys/stat.h>

enum {
    MOST_NEIGHBOURS = 64,
    LARGEST_SOURCE_BYTES = 1 << 25,
    LONGEST_SHOWN_LINE = 160,
};

typedef struct SourceFile {
    const char *key; /* SourcePlace.file */
    SourceLines lines;
} SourceFile;

/* A store serves the instruction before it, and anything else the one after. */
SourcePlace source_of_instr(const Function *fn, const Instr *instr)
{
    if (!fn->source || !instr->step)
        return instr_place(fn, instr);
    bool backwards = instr->role == ROLE_STORE || instr->role == ROLE_LANE_WRITE;
    for (int i = 0; instr && instr->step && i < MOST_NEIGHBOURS; i++)
        instr = backwards ? instr->prev : instr->next;
    return instr && !instr->step ? instr_place(fn, instr) : (SourcePlace){0};
}

RegisterSource source_of_register(const Allocation *allocation, Reg reg)
{
    const Function *input = allocation->input;
    if (!input || !module_has_places(allocation_module(allocation)))
        return (RegisterSource){0};
    while (reg_is_virtual(reg) && vreg_index(reg) >= input->vregs.count)
        reg = function_vreg(allocation->fn, reg)->parent;
    RegisterSource source = {0};
    if (!reg_is_virtual(reg))
        return source;
    /* Defs come first in the list, from the last to the first. */
    FOR_MENTIONS (op, input, reg) {
        if (source.place.line && !operand_is_def(op))
            break;
        SourcePlace place = instr_place(input, op->instr);
        if (place.line)
            source = (RegisterSource){place, !operand_is_def(op)};
    }
    return source;
}

/* Line tables that came in a file could name any path, so their sources are only looked for beside
 * that file. */
void source_path(Text *path, const Build *build, SourcePlace place)
{
    Text recorded = {0};
    place_path(&recorded, place);
    const char *whole = text_string(&recorded);
    const char *folder_end = strrchr(build->name, '/');
    if (build->compiled_source)
        text_add(path, whole);
    else
        text_format(path, "%.*s%s", folder_end ? (int)(folder_end + 1 - build->name) : 0,
                    build->name, strrchr(whole, '/') ? strrchr(whole, '/') + 1 : whole);
    text_free(&recorded);
}

static SourceFile read_file(Arena *arena, const Build *build, SourcePlace place)
{
    SourceFile file = {.key = place.file};
    Text path = {0};
    Text bytes = {0};
    Diag unheard = {0};
    struct stat status;
    source_path(&path, build, place);
    if (stat(text_string(&path), &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size <= LARGEST_SOURCE_BYTES &&
        input_read(text_string(&path), text_string(&path), &bytes, &unheard)) {
        text_replace(&bytes, "\xEF\xBB\xBF", "");
        text_replace(&bytes, "\r\n", "\n");
        const char *text = arena_string(arena, text_string(&bytes), bytes.count);
        Lines rest = {text, text + bytes.count, 1};
        for (Lines line; lines_take(&rest, &line);)
            vec_push_in(arena, file.lines, line);
    }
    diag_free(&unheard);
    text_free(&bytes);
    text_free(&path);
    return file;
}

SourceLines source_file_lines(SourceFiles *files, const Build *build, SourcePlace place)
{
    uint32_t known = 0;
    while (known < files->files.count && files->files.items[known].key != place.file)
        known++;
    if (known == files->files.count) {
        SourceFile file = read_file(&files->arena, build, place);
        vec_push_in(&files->arena, files->files, file);
    }
    return files->files.items[known].lines;
}

void source_add_line(Text *out, SourceFiles *files, const Build *build, SourcePlace place)
{
    SourceLines lines = place.line ? source_file_lines(files, build, place) : (SourceLines){0};
    if (!place.line || place.line > lines.count)
        return;
    Lines line = line_trimmed(lines.items[place.line - 1]);
    text_add_printable(out, line.start, (size_t)MIN(line.end - line.start, LONGEST_SHOWN_LINE));
}

void source_files_free(SourceFiles *files)
{
    arena_free(&files->arena);
    *files = (SourceFiles){0};
}

void source_describe_register(Text *out, SourceFiles *files, const Allocation *allocation, Reg reg)
{
    RegisterSource source = source_of_register(allocation, reg);
    if (!source.place.line)
        return;
    text_format(out, "%s is %s at ", reg_name(allocation->fn, reg).text,
                source.is_use ? "first used" : "made");
    place_describe(out, source.place);
    Text line = {0};
    source_add_line(&line, files, allocation->setup.build, source.place);
    text_format(out, "%s%s", line.count ? ": " : ".", text_string(&line));
    text_free(&line);
}
