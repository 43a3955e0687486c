#include "mir/read/names.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct NameEntry {
    const char *text;
    uint32_t number;
    uint32_t successor; /* of the value, so that a zeroed entry is free and holds NAME_ABSENT */
} NameEntry;

static uint32_t hash(Name name)
{
    uint64_t mixed = name.number;
    for (uint32_t i = 0; name.text && i < name.number; i++)
        mixed = (mixed ^ (unsigned char)name.text[i]) * 0x100000001B3U;
    return (uint32_t)(mixed * 0x9E3779B97F4A7C15U >> 32);
}

static bool holds(const NameEntry *entry, Name name)
{
    if (entry->number != name.number || !entry->text != !name.text)
        return false;
    return !name.text || memcmp(entry->text, name.text, name.number) == 0;
}

/* The entry that holds `name`, or the free one where it belongs. */
static NameEntry *probe(const NameMap *map, Name name)
{
    for (uint32_t at = hash(name);; at++) {
        NameEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->successor || holds(entry, name))
            return entry;
    }
}

static void grow(NameMap *map)
{
    NameMap old = *map;
    map->capacity = MAX(16, old.capacity * 2);
    map->entries = NEW_ARRAY(NameEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].successor)
            *probe(map, (Name){old.entries[i].text, old.entries[i].number}) = old.entries[i];
    free(old.entries);
}

uint32_t names_find(const NameMap *map, Name name)
{
    return map->count ? probe(map, name)->successor - 1 : NAME_ABSENT;
}

void names_set(NameMap *map, Name name, uint32_t value)
{
    if (map->count * 2 >= map->capacity)
        grow(map);
    NameEntry *entry = probe(map, name);
    map->count += !entry->successor;
    *entry = (NameEntry){name.text, name.number, value + 1};
}

void names_free(NameMap *map)
{
    free(map->entries);
    *map = (NameMap){0};
}
