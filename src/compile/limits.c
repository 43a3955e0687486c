#include "compile/limits.h"

#include "compile/planning.h"

#include <ctype.h>

enum {
    FIRST_GROUP = 900000000 /* clear of the file's own attribute groups */
};

const RegisterLimit *limits_find(const RegisterLimits *limits, const char *function)
{
    FOR_EACH (limit, *limits)
        if (!limit->function ||
            strcmp(limit->function + (limit->function[0] == '@'), function) == 0)
            return limit;
    return NULL;
}

/* The first of two attributes with one key counts. */
Attributes limit_attributes(Arena *arena, Attributes attributes, const RegisterLimit *limit)
{
    VEC(Attribute) list = {0};
    if (limit->sgprs)
        vec_push_in(arena, list,
                    (Attribute){"amdgpu-num-sgpr", arena_format(arena, "%u", limit->sgprs)});
    if (limit->vgprs)
        vec_push_in(arena, list,
                    (Attribute){"amdgpu-num-vgpr", arena_format(arena, "%u", limit->vgprs)});
    for (uint32_t i = 0; i < attributes.count; i++)
        vec_push_in(arena, list, attributes.list[i]);
    attributes.list = list.items;
    attributes.count = list.count;
    return attributes;
}

static const char *line_after(const char *at)
{
    const char *end = strchrnul(at, '\n');
    return end + (*end == '\n');
}

/* Past one byte, or past a whole string or comment. */
static const char *step_over(const char *at)
{
    const char *end = *at == '"' ? strchrnul(at + 1, '"') : *at == ';' ? strchrnul(at, '\n') : at;
    return end + (*end != '\0');
}

/* Where a definition takes one more group, such that it overrides the others. */
static const char *place_for_group(const char *name)
{
    const char *at = name;
    while (*at && *at != '(')
        at = step_over(at);
    for (int depth = 0; *at && (depth += (*at == '(') - (*at == ')')) > 0;)
        at = step_over(at);
    const char *place = at + (*at != '\0');
    for (at = place; *at && *at != '{'; at = step_over(at)) {
        if (*at == '#')
            place = at + 1 + strspn(at + 1, "0123456789");
        else if (starts_with(at, "unnamed_addr"))
            place = at + strlen("unnamed_addr");
        else if (starts_with(at, "addrspace(") && strchr(at, ')'))
            place = strchr(at, ')') + 1;
    }
    return place;
}

/* A name in IR or in YAML, without its quotes. */
static const char *name_at(Arena *arena, const char *at)
{
    bool is_quoted = *at == '"' || *at == '\'';
    const char *stops = is_quoted ? (const char[]){*at, '\n', '\0'} : "( \t\r\n";
    return arena_string(arena, at + is_quoted, strcspn(at + is_quoted, stops));
}

static void add_group(Text *out, uint32_t number, const RegisterLimit *limit)
{
    Arena arena = {0};
    Attributes attributes = limit_attributes(&arena, (Attributes){0}, limit);
    text_format(out, "attributes #%u = {", number);
    for (uint32_t i = 0; i < attributes.count; i++)
        text_format(out, " \"%s\"=\"%s\"", attributes.list[i].key, attributes.list[i].value);
    text_add(out, " } ");
    arena_free(&arena);
}

/* Each group goes on its function's line, so that llc's messages keep their line numbers. */
static void limit_definitions(Arena *arena, Text *out, const char *text,
                              const RegisterLimits *limits)
{
    const char *copied = text;
    uint32_t group = FIRST_GROUP;
    for (const char *line = text; *line; line = line_after(line)) {
        const char *word = line + strspn(line, " \t");
        bool defines = word >= copied && starts_with(word, "define") && isspace((uint8_t)word[6]);
        const char *name = defines ? strchr(word, '@') : NULL;
        const RegisterLimit *limit = name ? limits_find(limits, name_at(arena, name + 1)) : NULL;
        if (!limit)
            continue;
        text_add_bytes(out, copied, (size_t)(word - copied));
        add_group(out, group, limit);
        copied = place_for_group(name);
        text_format(out, "%.*s #%u ", (int)(copied - word), word, group++);
    }
    text_add(out, copied);
}

/* The IR that llc makes up for MIR that has none; nothing if the text has IR, or is IR. */
static void add_implied_ir(Arena *arena, Text *out, const char *text)
{
    for (const char *line = text; *line; line = line_after(line)) {
        if (starts_with(line, "---") && line[3 + strspn(line + 3, " \t")] == '|')
            return;
        const char *name = starts_with(line, "name:") ? line + 5 + strspn(line + 5, " \t") : NULL;
        if (name && !isspace((uint8_t)*name) && *name != ';')
            text_format(out, "%s  define void @\"%s\"() { entry: unreachable }\n",
                        out->count ? "" : "--- |\n", name_at(arena, name));
    }
    text_add(out, out->count ? "...\n" : "");
}

void limits_apply(Text *out, const Source *text, const RegisterLimits *limits)
{
    Arena arena = {0};
    Text whole = {0};
    const char *original = arena_string(&arena, text->text, text->size);
    add_implied_ir(&arena, &whole, original);
    text_add(&whole, original);
    limit_definitions(&arena, out, text_string(&whole), limits);
    text_free(&whole);
    arena_free(&arena);
}
