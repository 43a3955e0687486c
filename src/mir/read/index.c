/* Finds the functions of a MIR file without reading them. YAML puts document markers and top-level
 * keys at the start of a line, so the first bytes of each line are enough. */
#include "mir/read/contents.h"

#include <ctype.h>

typedef struct {
    Module *module;
    Diag *diag;
    Lines document; /* `start` is NULL until it has a line that is not blank or a comment */
    Lines name;     /* the `name:` line; `start` is NULL until there is one */
    bool is_ir, has_keys, has_body;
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

static bool add_function(Indexer *indexer)
{
    Module *module = indexer->module;
    const char *name = "function";
    uint32_t line = indexer->document.line;
    if (indexer->name.start) {
        const Node *map = tree_read(&module->arena, &module->source, indexer->name, indexer->diag);
        if (!map)
            return false;
        name = map->first ? map->first->text : "";
        line = indexer->name.line;
    }
    Location where = {&module->source, line, 1};
    if (!*name || (!indexer->name.start && indexer->has_keys && !indexer->has_body)) {
        diag_report(indexer->diag, SEVERITY_ERROR, where,
                    "expected a machine function, with a 'name:' and a 'body:'");
        return false;
    }
    FunctionText text = {{.pass = "", .title = "", .line = line}, indexer->document};
    FunctionEntry *entry = module_add_text(module, name, strlen(name), text);
    entry->bare = !indexer->has_keys;
    if (entry->texts.count == 1)
        return true;
    diag_report(indexer->diag, SEVERITY_ERROR, where, "function '%s' is already defined on line %u",
                name, entry->texts.items[0].snapshot.line);
    return false;
}

static bool end_document(Indexer *indexer, const char *end)
{
    bool good = true;
    indexer->document.end = end;
    if (indexer->document.start && !indexer->is_ir)
        good = add_function(indexer);
    else if (indexer->document.start && !indexer->module->ir.start)
        indexer->module->ir = indexer->document;
    *indexer = (Indexer){.module = indexer->module, .diag = indexer->diag};
    return good;
}

static bool starts_ir(Lines code)
{
    return line_starts(code, "|") || line_starts(code, "@") || line_starts(code, "define ") ||
           line_starts(code, "declare ") || line_starts(code, "target ") ||
           line_starts(code, "source_filename") || line_starts(code, "; ModuleID");
}

static bool index_line(Indexer *indexer, Lines line)
{
    if (is_marker(line)) {
        bool good = end_document(indexer, line.start);
        indexer->is_ir = line_starts(line_trimmed((Lines){line.start + 3, line.end, 0}), "|");
        return good;
    }
    /* A function may follow the IR or another function with no marker between them. */
    bool names = is_key(line, "name");
    if (names && (indexer->name.start || indexer->is_ir) && !end_document(indexer, line.start))
        return false;
    if (!indexer->document.start) {
        Lines code = line_trimmed(line);
        indexer->is_ir |= starts_ir(code);
        if (code.start == code.end || line_starts(code, "#") || line_starts(code, "|"))
            return true;
        indexer->document = line;
    }
    if (names)
        indexer->name = line;
    indexer->has_body |= is_key(line, "body");
    indexer->has_keys |= names || indexer->has_body || is_key(line, "registers");
    return true;
}

bool index_mir(Module *module, Diag *diag)
{
    Indexer indexer = {.module = module, .diag = diag};
    Lines rest = source_lines(&module->source);
    for (Lines line; lines_take(&rest, &line);)
        if (!(indexer.document.start && *line.start == ' ') && !index_line(&indexer, line))
            return false;
    if (!end_document(&indexer, rest.end))
        return false;
    if (!module->ir.start)
        module->ir = (Lines){rest.end, rest.end, rest.line};
    ir_read_attributes(module, module->ir);
    return target_choose(module, ir_triple(&module->arena, module->ir), diag);
}
