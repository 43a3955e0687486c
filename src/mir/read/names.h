/* A map from the names or numbers in a file to small numbers. A zeroed one is empty and ready. */
#ifndef REGSCOPE_MIR_READ_NAMES_H
#define REGSCOPE_MIR_READ_NAMES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *text; /* NULL for a number; else it must outlive the map */
    uint32_t number;  /* or the length of `text` */
} Name;

typedef struct {
    struct NameEntry *entries;
    uint32_t count, capacity;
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
uint32_t names_find(const NameMap *map, Name name);
/* Replaces any value that it had. */
void names_set(NameMap *map, Name name, uint32_t value);
void names_free(NameMap *map);

#endif
