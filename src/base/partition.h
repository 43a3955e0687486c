/* Disjoint sets of small numbers. Each entry links to a number nearer its set's leader, which links
 * to itself; to join two sets, link one leader to the other. */
#ifndef REGSCOPE_BASE_PARTITION_H
#define REGSCOPE_BASE_PARTITION_H

#include "base/arena.h"

#include <stdint.h>

/* Each number starts in a set of its own. */
static inline uint32_t *partition_new(Arena *arena, uint32_t count)
{
    uint32_t *links = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        links[i] = i;
    return links;
}

static inline uint32_t partition_leader(uint32_t *links, uint32_t number)
{
    while (links[number] != number) {
        links[number] = links[links[number]];
        number = links[number];
    }
    return number;
}

#endif
