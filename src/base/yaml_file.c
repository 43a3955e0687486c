#include "base/yaml_file.h"

#include "base/memory.h"

#include <errno.h>
#include <stdio.h>

/* A hundred times any real one. It also bounds what aliases and nesting can cost. */
enum {
    SIZE_LIMIT = 64 * 1024
};

static void set_text(Arena *arena, Source *source, const char *bytes, size_t size)
{
    Text text = {0};
    text_add_bytes(&text, bytes, size);
    text_replace(&text, NO_BREAK_SPACE, " ");
    source->text = arena_string(arena, text_string(&text), text.count);
    source->size = text.count;
    text_free(&text);
}

const Source *yaml_file_read(Arena *arena, const char *path, Diag *diag)
{
    Source *source = ARENA_NEW(arena, Source);
    source->name = arena_string(arena, path, strlen(path));
    char *text = NEW_ARRAY(char, SIZE_LIMIT + 1);
    FILE *stream = fopen(path, "rb");
    size_t size = stream ? fread(text, 1, SIZE_LIMIT + 1, stream) : 0;
    Location where = {.source = source};
    if (!stream || ferror(stream)) {
        diag_report(diag, SEVERITY_ERROR, where, "cannot read it: %s", strerror(errno));
    } else if (size > SIZE_LIMIT) {
        diag_report(diag, SEVERITY_ERROR, where, "it is larger than the limit of %d KiB",
                    SIZE_LIMIT / 1024);
    } else {
        set_text(arena, source, text, size);
    }
    if (stream)
        fclose(stream);
    free(text);
    return source->text ? source : NULL;
}

static Location location_of(const Source *source, yaml_mark_t mark)
{
    return (Location){source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

Location yaml_file_location(const YamlFile *file, const yaml_node_t *node)
{
    return location_of(file->source, node->start_mark);
}

void yaml_file_error(YamlFile *file, const yaml_node_t *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(file->diag, SEVERITY_ERROR, location_of(file->source, node->start_mark), format,
                 arguments);
    va_end(arguments);
}

/* libyaml's own words for these two slips do not say what to change. */
static const char *advice(const yaml_parser_t *parser)
{
    if (parser->error != YAML_SCANNER_ERROR)
        return "";
    if (*parser->buffer.pointer == '\t')
        return "; indent with spaces, not tabs";
    return *parser->buffer.pointer == '`' ? "; remove the ``` lines, or put this value in quotes"
                                          : "";
}

static bool load_document(YamlFile *file, yaml_parser_t *parser, yaml_document_t *document)
{
    if (yaml_parser_load(parser, document))
        return true;
    /* A fault in the encoding has an offset but no line. */
    Location where = parser->error == YAML_READER_ERROR
                         ? (Location){.source = file->source}
                         : location_of(file->source, parser->problem_mark);
    diag_report(file->diag, SEVERITY_ERROR, where, "not valid YAML: %s%s%s%s",
                parser->problem ? parser->problem : "out of memory", parser->context ? " " : "",
                parser->context ? parser->context : "", advice(parser));
    return false;
}

static bool nothing_follows(YamlFile *file, yaml_parser_t *parser)
{
    yaml_document_t next;
    if (!load_document(file, parser, &next))
        return false;
    const yaml_node_t *extra = yaml_document_get_root_node(&next);
    if (extra)
        yaml_file_error(file, extra, "a second YAML document starts here; only one is allowed");
    yaml_document_delete(&next);
    return !extra;
}

static bool is_word(const yaml_node_t *node, const char *word)
{
    return node->type == YAML_SCALAR_NODE &&
           strcmp((const char *)node->data.scalar.value, word) == 0;
}

static const yaml_node_t *find_version(YamlFile *file)
{
    const yaml_node_t *root = file->root;
    if (!root || root->type != YAML_MAPPING_NODE)
        return NULL;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++)
        if (is_word(yaml_document_get_node(&file->document, pair->key), "version"))
            return yaml_document_get_node(&file->document, pair->value);
    return NULL;
}

static bool has_version(YamlFile *file, const char *what, unsigned version)
{
    char expected[16];
    snprintf(expected, sizeof expected, "%u", version);
    const yaml_node_t *given = find_version(file);
    if (given && is_word(given, expected))
        return true;
    if (given)
        yaml_file_error(file, given, "this regscope reads only version %u of %s", version, what);
    else
        diag_report(file->diag, SEVERITY_ERROR, (Location){.source = file->source},
                    "this is not %s: it has no line `version: %u`", what, version);
    return false;
}

bool yaml_file_open(YamlFile *file, const Source *source, const char *what, unsigned version,
                    Diag *diag)
{
    *file = (YamlFile){.source = source, .diag = diag};
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)source->text, source->size);
    bool good = load_document(file, &parser, &file->document);
    if (good) {
        file->root = yaml_document_get_root_node(&file->document);
        good = has_version(file, what, version) && nothing_follows(file, &parser);
        if (!good)
            yaml_file_close(file);
    }
    yaml_parser_delete(&parser);
    return good;
}

void yaml_file_close(YamlFile *file)
{
    yaml_document_delete(&file->document);
}

void yaml_file_fields(YamlFile *file, const yaml_node_t *mapping, const char *const *keys,
                      const yaml_node_t **values)
{
    for (size_t i = 0; keys[i]; i++)
        values[i] = NULL;
    if (mapping->type != YAML_MAPPING_NODE) {
        yaml_file_error(file, mapping, "expected `key: value` pairs, such as `%s: ...`", keys[0]);
        return;
    }
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&file->document, pair->key);
        int position = yaml_file_choice(file, key, "key", keys);
        if (position >= 0 && values[position])
            yaml_file_error(file, key, "`%s` is given twice", keys[position]);
        else if (position >= 0)
            values[position] = yaml_document_get_node(&file->document, pair->value);
    }
}

const char *yaml_file_string(YamlFile *file, const yaml_node_t *node)
{
    if (node->type == YAML_SCALAR_NODE)
        return (const char *)node->data.scalar.value;
    yaml_file_error(file, node, "expected a single value, not a %s",
                    node->type == YAML_SEQUENCE_NODE ? "list" : "mapping");
    return NULL;
}

/* YAML also spells them `True` and `TRUE`. */
static bool is_same_boolean(const char *word, const char *choice)
{
    return (strcmp(choice, "true") == 0 || strcmp(choice, "false") == 0) &&
           strcasecmp(word, choice) == 0;
}

int yaml_file_choice(YamlFile *file, const yaml_node_t *node, const char *what,
                     const char *const *choices)
{
    const char *word = yaml_file_string(file, node);
    if (!word)
        return -1;
    for (int i = 0; choices[i]; i++)
        if (strcmp(word, choices[i]) == 0 || is_same_boolean(word, choices[i]))
            return i;
    Text list = {0};
    for (int i = 0; choices[i]; i++)
        text_format(&list, "%s%s", i ? ", " : "", choices[i]);
    yaml_file_error(file, node, "unknown %s '%.80s'; the choices are %s", what, word,
                    text_string(&list));
    text_free(&list);
    return -1;
}

const yaml_node_t *yaml_file_item(YamlFile *file, const yaml_node_t *list, size_t index)
{
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return index ? NULL : list;
    const yaml_node_item_t *items = list->data.sequence.items.start;
    if (index >= (size_t)(list->data.sequence.items.top - items))
        return NULL;
    return yaml_document_get_node(&file->document, items[index]);
}
