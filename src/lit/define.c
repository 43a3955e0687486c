#include "lit/define.h"

#include "lit/names.h"

/* The position of the name that starts `text` among the first `count`, or else `count`. */
static uint32_t find(const Definitions *definitions, uint32_t count, const char *text)
{
    uint32_t index = name_starts(text, "%{") ? 0 : count;
    while (index < count && !name_starts(text, definitions->items[index].name))
        index++;
    return index;
}

void definitions_add(Arena *arena, Definitions *definitions, const char *text)
{
    const char *brace = strchr(text, '}');
    if (!name_starts(text, "%{") || !brace || brace - text > LIT_LONGEST_LINE)
        return;
    const char *equals = words_skip_blanks(brace + 1);
    if (*equals != '=')
        return;
    Definition definition = {arena_string(arena, text, (size_t)(brace + 1 - text)),
                             arena_format(arena, "%s", words_skip_blanks(equals + 1))};
    uint32_t index = find(definitions, definitions->count, text);
    if (index < definitions->count)
        definitions->items[index] = definition;
    else if (index < LIT_MOST_DEFINITIONS)
        vec_push_in(arena, *definitions, definition);
}

typedef struct {
    const Definitions *definitions;
    Text out;
    /* Names count too, since definitions that expand to nothing could take exponential time. */
    size_t bytes_read;
} Expansion;

/* A value sees only the names that were first defined before its own, so none is circular. */
static bool expand(Expansion *expansion, uint32_t visible, const char *text)
{
    while (*text && expansion->bytes_read <= LIT_LONGEST_LINE) {
        uint32_t index = find(expansion->definitions, visible, text);
        size_t length = name_starts(text, "%%") ? 2 : 1;
        if (index < visible)
            length = strlen(expansion->definitions->items[index].name);
        expansion->bytes_read += length;
        if (index < visible)
            expand(expansion, index, expansion->definitions->items[index].value);
        else
            text_add_bytes(&expansion->out, text, length);
        text += length;
    }
    return expansion->bytes_read <= LIT_LONGEST_LINE;
}

const char *definitions_expand(Arena *arena, const Definitions *definitions, const char *text)
{
    Expansion expansion = {.definitions = definitions};
    const char *expanded = NULL;
    if (expand(&expansion, definitions->count, text))
        expanded = arena_string(arena, text_string(&expansion.out), expansion.out.count);
    text_free(&expansion.out);
    return expanded;
}
