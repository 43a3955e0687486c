/* A Map from the names or numbers in a file to positions, of which 0 is one like any other. */
#ifndef REGSCOPE_MIR_READ_NAMES_H
#define REGSCOPE_MIR_READ_NAMES_H

#include "base/map.h"

typedef struct {
    const char *text; /* NULL for a number; else it must outlive the map */
    uint32_t number;  /* or the length of `text` */
} Name;

typedef Map NameMap; /* holds each value plus one, so that an absent name gives NAME_ABSENT */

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
    return (name.text ? map_get_text(map, name.text, name.number) : map_get(map, name.number)) - 1;
}

/* Replaces any value that it had. */
static inline void names_set(NameMap *map, Name name, uint32_t value)
{
    *(name.text ? map_at_text(map, name.text, name.number) : map_at(map, name.number)) = value + 1;
}

static inline void names_free(NameMap *map)
{
    map_free(map);
}

#endif
