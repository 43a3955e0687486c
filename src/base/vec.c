#include "base/vec.h"

#include "base/memory.h"

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    size_t count = MAX(needed, MAX((size_t)*capacity * 2, arena ? 1U : 8U));
    *capacity = (uint32_t)count;
    if (!arena)
        return memory_resize(items, count, item_size);
    void *moved = arena_reuse(arena, count * item_size);
    if (old_size) {
        memcpy(moved, items, old_size);
        arena_recycle(arena, items, old_size);
    }
    return moved;
}

int numbers_find(const Numbers *numbers, uint32_t number)
{
    for (uint32_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] == number)
            return (int)i;
    return -1;
}

void numbers_add_once(Numbers *numbers, uint32_t number)
{
    if (numbers_find(numbers, number) < 0)
        vec_push(*numbers, number);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

void numbers_sort(Numbers *numbers)
{
    vec_sort(*numbers, compare_numbers);
}
