/* A hash map from numbers to numbers, on the heap. A zeroed Map is empty and ready. */
#ifndef REGSCOPE_BASE_MAP_H
#define REGSCOPE_BASE_MAP_H

#include <stdint.h>

typedef struct {
    struct MapCell *cells;
    uint32_t count, capacity;
} Map;

/* The key's value, added as 0 if the key is new. The pointer is valid until the next call. */
uint32_t *map_at(Map *map, uint64_t key);
/* 0 if the key is absent. */
uint32_t map_get(const Map *map, uint64_t key);
void map_free(Map *map);

static inline uint64_t map_pair(uint32_t a, uint32_t b)
{
    return (uint64_t)a << 32 | b;
}

#endif
