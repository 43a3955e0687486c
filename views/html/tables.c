#include "views/html/tables.h"

#include "base/memory.h"

#include <ctype.h>

enum {
    MOST_DIGITS = 9
};

/* Digits within a name such as V_ADD_F32_e32 seldom change, and a leading 0 would be lost. */
static size_t digits_of_number(const char *text, const char *at)
{
    bool in_name = at > text && (isupper((unsigned char)at[-1]) || strchr("_e", at[-1]));
    size_t digits = strspn(at, "0123456789");
    return in_name || (*at == '0' && digits > 1) || digits > MOST_DIGITS ? 0 : digits;
}

/* Leaves the text's form in Tables.form. */
static json_t *take_numbers(Tables *tables, const char *text)
{
    json_t *numbers = json_array();
    text_clear(&tables->form);
    for (const char *at = text; *at;) {
        size_t digits = digits_of_number(text, at);
        size_t length = MAX(strspn(at, "0123456789"), 1);
        if (digits)
            json_array_append_new(numbers, json_integer(strtol(at, NULL, 10)));
        text_add_bytes(&tables->form, digits ? "\t" : at, digits ? 1 : length);
        at += length;
    }
    return numbers;
}

/* One more than the text's position, or 0 until add_text has given it one. */
static uint32_t find_text(const Tables *tables, const Text *text)
{
    return map_get_text(&tables->text_numbers, text_string(text), text->count);
}

/* Takes over `entry`. */
static uint32_t add_text(Tables *tables, const Text *text, json_t *entry)
{
    tables->texts = tables->texts ? tables->texts : json_array();
    json_array_append_new(tables->texts, entry ? entry : json_string("?"));
    const char *key = arena_text(&tables->arena, text_string(text));
    return *map_at_text(&tables->text_numbers, key, text->count) =
               (uint32_t)json_array_size(tables->texts);
}

int32_t tables_text(Tables *tables, const char *text)
{
    text_clear(&tables->clean);
    text_add_printable(&tables->clean, text, strlen(text));
    uint32_t known = find_text(tables, &tables->clean);
    if (known)
        return (int32_t)known - 1;
    json_t *numbers = take_numbers(tables, text_string(&tables->clean));
    known = find_text(tables, &tables->form);
    if (!known)
        known = add_text(tables, &tables->form, json_string(text_string(&tables->form)));
    if (json_array_size(numbers)) {
        json_array_insert_new(numbers, 0, json_integer(known - 1));
        known = add_text(tables, &tables->clean, json_incref(numbers));
    }
    json_decref(numbers);
    return (int32_t)known - 1;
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
    text_free(&tables->form);
    arena_free(&tables->arena);
}
