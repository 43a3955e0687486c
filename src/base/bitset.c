#include "base/bitset.h"

#include <string.h>

static size_t word_count(const BitSet *set)
{
    return ((size_t)set->size + 63) / 64;
}

BitSet bitset_new(Arena *arena, uint32_t size)
{
    BitSet set = {.size = size};
    set.words = ARENA_ARRAY(arena, uint64_t, word_count(&set));
    return set;
}

void bitset_clear(BitSet *set)
{
    memset(set->words, 0, word_count(set) * sizeof *set->words);
}

uint32_t bitset_next(const BitSet *set, uint32_t from)
{
    if (from >= set->size)
        return set->size;
    size_t index = from / 64;
    uint64_t word = set->words[index] & ~(uint64_t)0 << (from % 64);
    while (!word) {
        if (++index == word_count(set))
            return set->size;
        word = set->words[index];
    }
    return (uint32_t)(index * 64) + (uint32_t)__builtin_ctzll(word);
}
