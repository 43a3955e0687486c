#include "base/map.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

enum {
    SMALLEST_CAPACITY = 16
};

typedef struct MapCell {
    uint64_t key;
    uint32_t value;
    bool used;
} MapCell;

/* The key's cell, or the free one where it belongs. At least half of the cells are free. */
static MapCell *find_cell(const Map *map, uint64_t key)
{
    uint32_t at = (uint32_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
    for (;; at++) {
        MapCell *cell = &map->cells[at & (map->capacity - 1)];
        if (!cell->used || cell->key == key)
            return cell;
    }
}

static void grow(Map *map)
{
    Map old = *map;
    map->capacity = MAX(2 * old.capacity, SMALLEST_CAPACITY);
    map->cells = NEW_ARRAY(MapCell, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.cells[i].used)
            *find_cell(map, old.cells[i].key) = old.cells[i];
    free(old.cells);
}

uint32_t *map_at(Map *map, uint64_t key)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    MapCell *cell = find_cell(map, key);
    map->count += !cell->used;
    cell->used = true;
    cell->key = key;
    return &cell->value;
}

uint32_t map_get(const Map *map, uint64_t key)
{
    return map->count ? find_cell(map, key)->value : 0;
}

void map_free(Map *map)
{
    free(map->cells);
    *map = (Map){0};
}
