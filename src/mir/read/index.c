/* Finds the functions of a MIR file without reading them. YAML puts document markers and top-level
 * keys at the start of a line, so the first bytes of each line are enough. */
#include "mir/read/contents.h"

#include <ctype.h>

typedef struct {
    Module *module;
    Lines document; /* `start` is NULL until it has a line that is not blank or a comment */
    Lines name;     /* the `name:` line; `start` is NULL until there is one */
    bool is_ir, has_keys;
} Indexer;

size_t index_key_length(Lines line)
{
    const char *at = line.start;
    while (at < line.end && (isalpha((unsigned char)*at) || *at == '_' ||
                             (at > line.start && (isdigit((unsigned char)*at) || *at == '-'))))
        at++;
    return line_starts(line_trimmed((Lines){at, line.end, 0}), ":") ? (size_t)(at - line.start) : 0;
}

static bool is_marker(Lines line)
{
    return (line_starts(line, "---") || line_starts(line, "...")) &&
           isspace((unsigned char)line.start[3]);
}

static bool is_key(Lines line, const char *key)
{
    return index_key_length(line) == strlen(key) && line_starts(line, key);
}

/* "" if the line is malformed, which is reported when the function is read. */
static const char *read_name(Module *module, Lines line)
{
    Diag unheard = {0};
    const Node *map = tree_read(&module->arena, &module->source, line, &unheard);
    diag_free(&unheard);
    return map && map->first ? map->first->text : "";
}

static void add_function(Indexer *indexer)
{
    Module *module = indexer->module;
    const char *name = indexer->name.start ? read_name(module, indexer->name) : "";
    uint32_t line = indexer->name.start ? indexer->name.line : indexer->document.line;
    const char *problem = NULL;
    uint32_t namesake = names_find(&module->by_name, name_of_text(name, strlen(name)));
    if (namesake != NAME_ABSENT)
        problem = arena_format(&module->arena, "function '%s' is already defined on line %u", name,
                               module_snapshot(module, namesake, 0)->line);
    name = *name ? name : "function";
    while (names_find(&module->by_name, name_of_text(name, strlen(name))) != NAME_ABSENT)
        name = arena_format(&module->arena, "%s.%u", name, line);
    FunctionText text = {{.pass = "", .title = "", .line = line}, indexer->document};
    FunctionEntry *entry = module_add_text(module, name, strlen(name), text);
    entry->bare = !indexer->has_keys;
    entry->problem = problem;
}

static void end_document(Indexer *indexer, const char *end)
{
    indexer->document.end = end;
    if (indexer->document.start && !indexer->is_ir)
        add_function(indexer);
    else if (indexer->document.start && !indexer->module->ir.start)
        indexer->module->ir = indexer->document;
    *indexer = (Indexer){.module = indexer->module};
}

static bool starts_ir(Lines code)
{
    return line_starts(code, "|") || line_starts(code, "@") || line_starts(code, "define ") ||
           line_starts(code, "declare ") || line_starts(code, "target ") ||
           line_starts(code, "source_filename") || line_starts(code, "; ModuleID");
}

static void index_line(Indexer *indexer, Lines line)
{
    if (is_marker(line)) {
        end_document(indexer, line.start);
        indexer->is_ir = line_starts(line_trimmed((Lines){line.start + 3, line.end, 0}), "|");
        return;
    }
    /* A function may follow the IR or another function with no marker between them. */
    bool names = is_key(line, "name");
    if (names && (indexer->name.start || indexer->is_ir))
        end_document(indexer, line.start);
    if (!indexer->document.start) {
        Lines code = line_trimmed(line);
        indexer->is_ir |= starts_ir(code);
        if (code.start == code.end || line_starts(code, "#") || line_starts(code, "|"))
            return;
        indexer->document = line;
    }
    if (names)
        indexer->name = line;
    /* A body alone may have these two at the start of a line. */
    indexer->has_keys |=
        index_key_length(line) && !is_key(line, "liveins") && !is_key(line, "successors");
}

bool index_mir(Module *module, Diag *diag)
{
    Indexer indexer = {.module = module};
    Lines rest = source_lines(&module->source);
    for (Lines line; lines_take(&rest, &line);)
        if (!indexer.document.start || *line.start != ' ')
            index_line(&indexer, line);
    end_document(&indexer, rest.end);
    if (!module->ir.start)
        module->ir = (Lines){rest.end, rest.end, rest.line};
    ir_read_attributes(module, module->ir);
    ir_index_metadata(module);
    ir_read_source_names(module);
    return target_choose(module, ir_triple(&module->arena, module->ir), diag);
}
