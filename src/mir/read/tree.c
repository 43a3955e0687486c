#include "mir/read/tree.h"

#include "mir/read/limits.h"

#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    Arena *arena;
    const Source *source;
    uint32_t first_line;
    Diag *diag;
} Builder;

static void *refuse(const Builder *builder, yaml_mark_t mark, const char *problem)
{
    Location where = {builder->source, builder->first_line + (uint32_t)mark.line,
                      (uint32_t)mark.column + 1};
    diag_report(builder->diag, SEVERITY_ERROR, where, "malformed YAML: %s", problem);
    return NULL;
}

static bool advance(Builder *builder)
{
    yaml_parser_t *parser = &builder->parser;
    yaml_event_delete(&builder->event);
    if (yaml_parser_parse(parser, &builder->event))
        return true;
    /* At the end of the text, the place worth showing is the bracket or quote left open. */
    bool at_end = parser->context && parser->problem_mark.column == 0;
    refuse(builder, at_end ? parser->context_mark : parser->problem_mark,
           parser->problem ? parser->problem : "out of memory");
    return false;
}

static Node *build(Builder *builder, unsigned depth);

static Node *build_children(Builder *builder, Node *parent, unsigned depth)
{
    for (Node **link = &parent->first; advance(builder); link = &(*link)->next) {
        yaml_event_type_t type = builder->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            return parent;
        const Node *key = NULL;
        if (parent->kind == NODE_MAP) {
            if (type != YAML_SCALAR_EVENT)
                return refuse(builder, builder->event.start_mark, "expected a key");
            key = build(builder, depth);
            if (!advance(builder))
                return NULL;
        }
        *link = build(builder, depth);
        if (!*link)
            return NULL;
        (*link)->key = key;
    }
    return NULL;
}

/* The node that the current event starts. */
static Node *build(Builder *builder, unsigned depth)
{
    const yaml_event_t *event = &builder->event;
    if (depth > LIMIT_YAML_DEPTH)
        return refuse(builder, event->start_mark, "nested too deeply");
    Node *node = ARENA_NEW(builder->arena, Node);
    node->text = "";
    node->line = builder->first_line + (uint32_t)event->start_mark.line;
    node->column = (uint32_t)event->start_mark.column + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        node->text = arena_string(builder->arena, (const char *)event->data.scalar.value,
                                  event->data.scalar.length);
        node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        node->column += node->quoted;
        return node;
    case YAML_SEQUENCE_START_EVENT:
        node->kind = NODE_LIST;
        node->flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        return build_children(builder, node, depth + 1);
    case YAML_MAPPING_START_EVENT:
        node->kind = NODE_MAP;
        node->flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        return build_children(builder, node, depth + 1);
    default:
        return refuse(builder, event->start_mark, "MIR does not use aliases");
    }
}

static Node *build_document(Builder *builder)
{
    if (!advance(builder) || !advance(builder)) /* NOLINT(misc-redundant-expression) */
        return NULL;
    if (builder->event.type == YAML_STREAM_END_EVENT)
        return arena_copy(builder->arena, &(Node){.text = ""}, sizeof(Node));
    Node *root = advance(builder) ? build(builder, 0) : NULL;
    /* Text after the root is only noticed on the way to the stream's end. */
    while (root && builder->event.type != YAML_STREAM_END_EVENT)
        if (!advance(builder))
            return NULL;
    return root;
}

/* YAML forbids indenting with tabs, which editors do, and wants even comments to be UTF-8. */
static void copy_for_yaml(Text *out, Lines lines)
{
    for (Lines line; lines_take(&lines, &line); text_add(out, "\n")) {
        Lines rest = line_trimmed(line);
        if (line_starts(rest, "#"))
            continue;
        for (const char *blank = line.start; blank < rest.start; blank++)
            text_add(out, *blank == '\t' ? "        " : " ");
        text_add_bytes(out, rest.start, (size_t)(rest.end - rest.start));
    }
}

Node *tree_read(Arena *arena, const Source *source, Lines lines, Diag *diag)
{
    Builder builder = {.arena = arena, .source = source, .first_line = lines.line, .diag = diag};
    if (!yaml_parser_initialize(&builder.parser))
        return refuse(&builder, (yaml_mark_t){0}, "out of memory");
    Text text = {0};
    copy_for_yaml(&text, lines);
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)text_string(&text),
                                 text.count);
    Node *root = build_document(&builder);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    text_free(&text);
    return root;
}

const Node *tree_find(const Node *map, const char *key)
{
    FOR_CHILDREN (child, map)
        if (child->key && strcmp(child->key->text, key) == 0)
            return child;
    return NULL;
}
