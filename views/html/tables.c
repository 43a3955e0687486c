#include "views/html/tables.h"

int32_t tables_text(Tables *tables, const char *text)
{
    size_t length = strlen(text);
    uint32_t known = map_get_text(&tables->text_numbers, text, length);
    if (known)
        return (int32_t)known - 1;
    text_clear(&tables->clean);
    text_add_printable(&tables->clean, text, length);
    tables->texts = tables->texts ? tables->texts : json_array();
    json_t *string = json_string(text_string(&tables->clean));
    json_array_append_new(tables->texts, string ? string : json_string("?"));
    uint32_t count = (uint32_t)json_array_size(tables->texts);
    *map_at_text(&tables->text_numbers, arena_string(&tables->arena, text, length), length) = count;
    return (int32_t)count - 1;
}

void draft_number(Tables *tables, int64_t number)
{
    vec_push(tables->draft, (int32_t)number);
}

void draft_text(Tables *tables, const char *text)
{
    draft_number(tables, tables_text(tables, text));
}

static bool same_fields(const Fields *a, const Fields *b)
{
    return a->count == b->count &&
           (!a->count || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

void draft_store(Tables *tables, Table table, uint32_t key)
{
    while (tables->entries[table].count <= key)
        vec_push_in(&tables->arena, tables->entries[table], (Fields){0});
    Fields *entry = &tables->entries[table].items[key];
    if (!same_fields(entry, &tables->draft)) {
        json_t *change = json_pack("[ii]", (int)table, (int)key);
        entry->count = 0;
        FOR_EACH (field, tables->draft) {
            vec_push_in(&tables->arena, *entry, *field);
            json_array_append_new(change, json_integer(*field));
        }
        tables->changes = tables->changes ? tables->changes : json_array();
        json_array_append_new(tables->changes, change);
    }
    tables->draft.count = 0;
}

json_t *tables_take_changes(Tables *tables)
{
    json_t *changes = tables->changes ? tables->changes : json_array();
    tables->changes = NULL;
    return changes;
}

json_t *tables_texts(const Tables *tables)
{
    return json_incref(tables->texts);
}

void tables_free(Tables *tables)
{
    json_decref(tables->changes);
    json_decref(tables->texts);
    map_free(&tables->text_numbers);
    vec_free(tables->draft);
    text_free(&tables->clean);
    arena_free(&tables->arena);
}
