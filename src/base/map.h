/* The one hash table: from numbers or strings to numbers, on the heap. A zeroed Map is empty and
 * ready. */
#ifndef REGSCOPE_BASE_MAP_H
#define REGSCOPE_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct MapCell *cells;
    uint32_t count, capacity;
} Map;

/* The key's value, added as 0 if the key is new. The pointer is valid until the next call. */
uint32_t *map_at(Map *map, uint64_t key);
/* 0 if the key is absent. */
uint32_t map_get(const Map *map, uint64_t key);

/* For a key that needs up to 30 more bits. */
uint32_t *map_at_wide(Map *map, uint64_t key, uint32_t more);

/* For a string of under 2 GiB. It is not copied, so one that is added must outlive the map. */
uint32_t *map_at_text(Map *map, const char *text, size_t length);
uint32_t map_get_text(const Map *map, const char *text, size_t length);

void map_free(Map *map);

static inline uint64_t map_pair(uint32_t a, uint32_t b)
{
    return (uint64_t)a << 32 | b;
}

/* For hashes, and for numbers that only need to look random. */
static inline uint32_t hash_mix(uint32_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9e3779b1U;
    return hash ^ hash >> 15;
}

#endif
