/* A Map from the names or numbers in a file to positions, of which 0 is one like any other. */
#ifndef REGSCOPE_MIR_READ_NAMES_H
#define REGSCOPE_MIR_READ_NAMES_H

#include "base/map.h"
#include "base/vec.h"

typedef struct {
    const char *text; /* NULL for a number; else it must outlive the map */
    uint32_t number;  /* or the length of `text` */
} Name;

typedef struct {
    Numbers in_order; /* of the numbers that came as 0, 1, 2 and so on, as llc's mostly do */
    Map others;       /* each value plus one, so that an absent name gives NAME_ABSENT */
} NameMap;

#define NAME_ABSENT UINT32_MAX

static inline Name name_of_text(const char *text, size_t length)
{
    return (Name){text, (uint32_t)length};
}

static inline Name name_of_number(uint32_t number)
{
    return (Name){NULL, number};
}

/* Its value, or NAME_ABSENT. */
static inline uint32_t names_find(const NameMap *map, Name name)
{
    if (name.text)
        return map_get_text(&map->others, name.text, name.number) - 1;
    return name.number < map->in_order.count ? map->in_order.items[name.number]
                                             : map_get(&map->others, name.number) - 1;
}

/* Replaces any value that it had. */
static inline void names_set(NameMap *map, Name name, uint32_t value)
{
    if (name.text)
        *map_at_text(&map->others, name.text, name.number) = value + 1;
    else if (name.number < map->in_order.count)
        map->in_order.items[name.number] = value;
    else if (name.number == map->in_order.count)
        vec_push(map->in_order, value);
    else
        *map_at(&map->others, name.number) = value + 1;
}

/* Of a map that holds no numbers. */
static inline uint32_t names_text_count(const NameMap *map)
{
    return map->others.count;
}

static inline void names_free(NameMap *map)
{
    vec_free(map->in_order);
    map_free(&map->others);
}

#endif
