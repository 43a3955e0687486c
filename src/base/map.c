#include "base/map.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 16
};

/* A tag is 0 in a free cell, one of these plus the wide key's extra bits or the string's length
 * in any other. Packing them keeps a cell at 16 bytes. */
#define TAG_NUMBER 0x40000000U
#define TAG_TEXT 0x80000000U

typedef union {
    uint64_t number;
    const char *text;
} Key;

typedef struct MapCell {
    Key key;
    uint32_t tag, value;
} MapCell;

static inline uint32_t hash(Key key, uint32_t tag)
{
    uint64_t mixed = tag;
    if (tag & TAG_TEXT)
        for (uint32_t i = 0; i < tag - TAG_TEXT; i++)
            mixed = (mixed ^ (unsigned char)key.text[i]) * 0x100000001B3U;
    else
        mixed += key.number ^ key.number >> 29;
    return (uint32_t)(mixed * 0x9E3779B97F4A7C15U >> 32);
}

static inline bool holds(const MapCell *cell, Key key, uint32_t tag)
{
    if (cell->tag != tag)
        return false;
    return tag & TAG_TEXT ? memcmp(cell->key.text, key.text, tag - TAG_TEXT) == 0
                          : cell->key.number == key.number;
}

/* The key's cell, or the free one where it belongs. At least half of the cells are free. */
static inline MapCell *find_cell(const Map *map, Key key, uint32_t tag)
{
    for (uint32_t at = hash(key, tag);; at++) {
        MapCell *cell = &map->cells[at & (map->capacity - 1)];
        if (!cell->tag || holds(cell, key, tag))
            return cell;
    }
}

static void grow(Map *map)
{
    Map old = *map;
    map->capacity = MAX(2 * old.capacity, SMALLEST_CAPACITY);
    map->cells = NEW_ARRAY(MapCell, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.cells[i].tag)
            *find_cell(map, old.cells[i].key, old.cells[i].tag) = old.cells[i];
    free(old.cells);
}

static inline uint32_t *find_or_add(Map *map, Key key, uint32_t tag)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    MapCell *cell = find_cell(map, key, tag);
    if (!cell->tag) {
        *cell = (MapCell){.key = key, .tag = tag};
        map->count++;
    }
    return &cell->value;
}

uint32_t *map_at(Map *map, uint64_t key)
{
    return find_or_add(map, (Key){.number = key}, TAG_NUMBER);
}

uint32_t map_get(const Map *map, uint64_t key)
{
    return map->count ? find_cell(map, (Key){.number = key}, TAG_NUMBER)->value : 0;
}

uint32_t *map_at_wide(Map *map, uint64_t key, uint32_t more)
{
    return find_or_add(map, (Key){.number = key}, TAG_NUMBER | more);
}

uint32_t *map_at_text(Map *map, const char *text, size_t length)
{
    return find_or_add(map, (Key){.text = text}, TAG_TEXT | (uint32_t)length);
}

uint32_t map_get_text(const Map *map, const char *text, size_t length)
{
    return map->count ? find_cell(map, (Key){.text = text}, TAG_TEXT | (uint32_t)length)->value : 0;
}

void map_free(Map *map)
{
    free(map->cells);
    *map = (Map){0};
}
