/* A function's YAML document, one top-level key at a time. The body is read where it lies, so it is
 * never copied and its errors have exact places. */
#include "mir/read/reader.h"

static const char document_keys[] =
    " name alignment exposesReturnsTwice legalized regBankSelected selected failedISel "
    "tracksRegLiveness hasWinCFI noPhis isSSA noVRegs hasFakeUses callsEHReturn callsUnwindInit "
    "hasEHCatchret hasEHContTarget hasEHScopes hasEHFunclets isOutlined debugInstrRef "
    "failsVerification tracksDebugUserValues registers liveins calleeSavedRegisters frameInfo "
    "fixedStack stack entry_values callSites debugValueSubstitutions constants "
    "machineFunctionInfo jumpTable machineMetadataNodes calledGlobals body ";

typedef struct {
    Lines registers, body; /* `start` is NULL without the key */
    NameMap keys;
    Node **next; /* where the document's next member goes */
} Sections;

/* Moves a key's line and those under it from `rest` to `section`. */
static bool take_section(Lines *rest, Lines *section)
{
    if (!lines_take(rest, section))
        return false;
    Lines ahead = *rest;
    for (Lines line; lines_take(&ahead, &line) && !index_key_length(line);)
        *rest = ahead;
    section->end = rest->start;
    return true;
}

static Node *placeholder(Arena *arena, const char *key)
{
    const Node *name = arena_copy(arena, &(Node){.text = key}, sizeof(Node));
    return arena_copy(arena, &(Node){.key = name, .text = ""}, sizeof(Node));
}

static bool add_section(Reader *reader, Sections *sections, Lines section)
{
    Arena *arena = &reader->fn->arena;
    Token key = {.text = section.start, .length = (uint32_t)index_key_length(section)};
    if (!key.length)
        return reader_fail(reader, AT(line_trimmed(section).start),
                           "expected a key such as 'name:' at the start of the line");
    if (names_find(&sections->keys, name_of_text(key.text, key.length)) != NAME_ABSENT)
        return reader_fail(reader, AT(key.text), "the key '%.*s' is repeated", TOKEN_ARGS(&key));
    names_set(&sections->keys, name_of_text(key.text, key.length), 0);

    if (token_is(&key, "registers")) {
        sections->registers = section;
        *sections->next = placeholder(arena, "registers");
    } else if (token_is(&key, "body")) {
        sections->body = section;
        *sections->next = placeholder(arena, "body");
    } else {
        const Node *map = tree_read(arena, &reader->module->source, section, reader->diag);
        if (!map)
            return false;
        if (map->kind != NODE_MAP)
            return reader_fail(reader, AT(token_end(&key)), "expected a space after the colon");
        *sections->next = map->first;
    }
    while (*sections->next)
        sections->next = &(*sections->next)->next;
    return true;
}

static bool read_body_section(Reader *reader, Lines section)
{
    Lines first;
    if (!section.start || !lines_take(&section, &first))
        return reader_fail(reader, AT(NULL), "this function has no 'body:'");
    first.start = strchr(first.start, ':') + 1;
    first = line_trimmed(first);
    if (first.start < first.end && *first.start != '|')
        return reader_fail(reader, AT(first.start), "expected '|', and the code on the next lines");
    return read_body(reader, section);
}

bool read_document(Reader *reader, Lines lines)
{
    Node *document = &reader->source->document;
    Sections sections = {.next = &document->first};
    bool good = true;
    for (Lines section; good && take_section(&lines, &section);)
        good = add_section(reader, &sections, section);
    names_free(&sections.keys);
    if (!good)
        return false;
    field_check_keys(reader, document, document_keys);
    return (!sections.registers.start || read_register_table(reader, sections.registers)) &&
           read_function_live_ins(reader) && read_frame(reader) && read_function_info(reader) &&
           read_body_section(reader, sections.body);
}
