/* Metadata is read as text, a node at a time, when a place is asked for. */
#include "mir/read/places.h"

#include "mir/read/contents.h"

#include <ctype.h>

/* A longer chain of scopes or of inlined calls is taken for a cycle. */
enum {
    LONGEST_CHAIN = 200
};

void ir_index_metadata(Module *module)
{
    Lines rest = module->ir;
    if (!lines_find(rest, "!DILocation("))
        return;
    for (Lines line; lines_take(&rest, &line);) {
        line = line_trimmed(line);
        if (*line.start == '!' && isdigit((unsigned char)line.start[1]))
            *map_at(&module->metadata, strtoul(line.start + 1, NULL, 10)) =
                (uint32_t)(line.start - module->source.text);
    }
}

bool module_has_places(const Module *module)
{
    return module->metadata.count != 0;
}

/* The node that `!7` names, or the one that is written in its place. Empty if there is none. */
static Lines node_at(const Module *module, const char *text)
{
    const char *start = text && *text == '!' ? text : "";
    if (*start && isdigit((unsigned char)start[1])) {
        uint32_t offset = map_get(&module->metadata, strtoul(start + 1, NULL, 10));
        start = offset ? module->source.text + offset : "";
    }
    return (Lines){start, start + strcspn(start, "\n"), 0};
}

/* What follows `key`, such as "line: "; or NULL. */
static const char *field(Lines node, const char *key)
{
    for (const char *found; (found = lines_find(node, key)); node.start = found + 1)
        if (found > node.start && (found[-1] == '(' || found[-1] == ' '))
            return found + strlen(key);
    return NULL;
}

static uint32_t number_field(Lines node, const char *key)
{
    const char *digits = field(node, key);
    return digits ? (uint32_t)strtoul(digits, NULL, 10) : 0;
}

static SourcePlace place_of_node(const Module *module, Lines location)
{
    Lines scope = node_at(module, field(location, "scope: "));
    Lines file = node_at(module, field(scope, "file: "));
    SourcePlace place = {number_field(location, "line: "), number_field(location, "column: "),
                         field(file, "filename: \""), field(file, "directory: \"")};
    return place.file ? place : (SourcePlace){0};
}

static Lines subprogram_of(const Module *module, Lines location)
{
    Lines scope = node_at(module, field(location, "scope: "));
    for (int i = 0; i < LONGEST_CHAIN && lines_find(scope, "!DILexicalBlock"); i++)
        scope = node_at(module, field(scope, "scope: "));
    return scope;
}

/* Clang inlines the body of an OpenCL kernel into a stub, at a call that the user never wrote. */
static bool is_in_kernel_stub(const Module *module, Lines location, Lines call)
{
    Lines inner = subprogram_of(module, location);
    Lines outer = subprogram_of(module, call);
    return number_field(inner, "line: ") == number_field(outer, "line: ") &&
           number_field(call, "line: ") == number_field(outer, "scopeLine: ") &&
           field(node_at(module, field(inner, "file: ")), "filename: ") ==
               field(node_at(module, field(outer, "file: ")), "filename: ");
}

/* Its location, then that of the call which it was inlined at, and so on. Returns how many. */
static int find_locations(const Function *fn, const Instr *instr, Lines chain[LONGEST_CHAIN])
{
    static const char key[] = "debug-location ";
    const Module *module = fn->source ? fn->source->module : NULL;
    const char *found = instr->suffix ? strstr(instr->suffix, key) : NULL;
    if (!module || !found || !module_has_places(module))
        return 0;
    int count = 0;
    for (Lines node = node_at(module, found + strlen(key));
         node.start < node.end && count < LONGEST_CHAIN;
         node = node_at(module, field(node, "inlinedAt: ")))
        chain[count++] = node;
    return count - (count > 1 && is_in_kernel_stub(module, chain[count - 2], chain[count - 1]));
}

SourcePlace instr_place(const Function *fn, const Instr *instr)
{
    Lines chain[LONGEST_CHAIN];
    int count = find_locations(fn, instr, chain);
    if (!count)
        return (SourcePlace){0};
    SourcePlace outermost = place_of_node(fn->source->module, chain[count - 1]);
    for (int i = 0; i < count - 1; i++) {
        SourcePlace place = place_of_node(fn->source->module, chain[i]);
        if (place.line && place.file == outermost.file)
            return place;
    }
    return outermost.line ? outermost : (SourcePlace){0};
}

static SourcePlace place_of_subprogram(const Module *module, Lines location)
{
    Lines scope = subprogram_of(module, location);
    Lines file = node_at(module, field(scope, "file: "));
    SourcePlace place = {number_field(scope, "line: "), 0, field(file, "filename: \""),
                         field(file, "directory: \"")};
    return place.file ? place : (SourcePlace){0};
}

SourcePlace function_place(const Function *fn)
{
    Lines chain[LONGEST_CHAIN];
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            int count = find_locations(fn, instr, chain);
            if (count)
                return place_of_subprogram(fn->source->module, chain[count - 1]);
        }
    }
    return (SourcePlace){0};
}

/* The IR writes an unusual byte as a backslash and two hexadecimal digits. */
static void add_unescaped(Text *out, const char *at)
{
    for (; *at && *at != '"' && *at != '\n'; at++) {
        char byte = *at;
        if (byte == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else if (byte == '\\' && at[1] == '\\') {
            at++;
        }
        text_add_bytes(out, &byte, byte != '\0');
    }
}

void ir_read_source_names(Module *module)
{
    Text name = {0};
    Text printable = {0};
    FOR_EACH (entry, module->functions) {
        bool is_mangled = strncmp(entry->name, "_Z", 2) == 0;
        const char *own = is_mangled ? field(node_at(module, entry->subprogram), "name: \"") : NULL;
        text_clear(&name);
        text_clear(&printable);
        add_unescaped(&name, own ? own : "");
        text_add_printable(&printable, text_string(&name), name.count);
        if (printable.count)
            entry->source_name = arena_text(&module->arena, text_string(&printable));
    }
    text_free(&name);
    text_free(&printable);
}

bool debug_variable_name(Text *out, const Function *fn, const Instr *instr)
{
    const Module *module = fn->source ? fn->source->module : NULL;
    FOR_OPERANDS (op, instr) {
        if (!module || op->kind != OPERAND_OTHER)
            continue;
        Lines node = node_at(module, op->text);
        const char *name = lines_find(node, "!DILocalVariable(") ? field(node, "name: \"") : NULL;
        Lines chain[LONGEST_CHAIN];
        if (name && !(field(node, "arg: ") && find_locations(fn, instr, chain) > 1)) {
            add_unescaped(out, name);
            return true;
        }
    }
    return false;
}

void place_describe(Text *out, SourcePlace place)
{
    Text path = {0};
    add_unescaped(&path, place.file);
    const char *slash = strrchr(text_string(&path), '/');
    const char *name = slash ? slash + 1 : text_string(&path);
    text_add_printable(out, name, strlen(name));
    text_format(out, ":%u", place.line);
    text_free(&path);
}

void place_path(Text *out, SourcePlace place)
{
    if (place.file[0] != '/' && place.directory && place.directory[0] != '"') {
        add_unescaped(out, place.directory);
        text_add(out, "/");
    }
    add_unescaped(out, place.file);
}
