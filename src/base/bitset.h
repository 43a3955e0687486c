/* Sets of small numbers, of a size fixed at creation. */
#ifndef REGSCOPE_BASE_BITSET_H
#define REGSCOPE_BASE_BITSET_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t *words;
    uint32_t size;
} BitSet;

BitSet bitset_new(Arena *arena, uint32_t size);
void bitset_clear(BitSet *set);
/* The lowest member that is at least `from`, or the set's size. */
uint32_t bitset_next(const BitSet *set, uint32_t from);

static inline bool bitset_has(const BitSet *set, uint32_t bit)
{
    return set->words[bit / 64] >> (bit % 64) & 1;
}

static inline void bitset_add(BitSet *set, uint32_t bit)
{
    set->words[bit / 64] |= (uint64_t)1 << (bit % 64);
}

static inline void bitset_remove(BitSet *set, uint32_t bit)
{
    set->words[bit / 64] &= ~((uint64_t)1 << (bit % 64));
}

#define FOR_EACH_BIT(bit, set)                                                                     \
    for (uint32_t bit = bitset_next((set), 0); bit < (set)->size; bit = bitset_next((set), bit + 1))

#endif
