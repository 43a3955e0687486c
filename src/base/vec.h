/* Typed growable arrays. A zeroed one is empty and ready.
 *
 * A vector lives on the heap (vec_push, vec_free) or in an arena (vec_push_in), never both.
 * The macros evaluate the vector more than once. Growing moves the items. */
#ifndef REGSCOPE_BASE_VEC_H
#define REGSCOPE_BASE_VEC_H

#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

typedef VEC(uint32_t) Numbers;

/* Returns the items, moved to a block that holds at least `needed`. NULL `arena` means the heap. */
void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

#define vec_reserve_in(arena, vec, needed)                                                         \
    ((void)((needed) > (vec).capacity                                                              \
                ? (vec).items = vec_grow((arena), (vec).items, &(vec).capacity, (needed),          \
                                         sizeof *(vec).items)                                      \
                : 0))
#define vec_reserve(vec, needed) vec_reserve_in(NULL, vec, needed)

/* The item is variadic so that it can be a compound literal. It must not change the vector. */
#define vec_push_in(arena, vec, ...)                                                               \
    (vec_reserve_in(arena, vec, (size_t)(vec).count + 1),                                          \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)
#define vec_push(vec, ...) vec_push_in(NULL, vec, __VA_ARGS__)

#define vec_insert_in(arena, vec, index, ...)                                                      \
    (vec_reserve_in(arena, vec, (size_t)(vec).count + 1),                                          \
     memmove((vec).items + (index) + 1, (vec).items + (index),                                     \
             ((vec).count++ - (index)) * sizeof *(vec).items),                                     \
     (void)((vec).items[index] = (__VA_ARGS__)))
#define vec_insert(vec, index, ...) vec_insert_in(NULL, vec, index, __VA_ARGS__)

#define vec_remove(vec, index, length)                                                             \
    ((void)memmove((vec).items + (index), (vec).items + (index) + (length),                        \
                   ((vec).count - (index) - (length)) * sizeof *(vec).items),                      \
     (void)((vec).count -= (length)))

#define vec_pop(vec) ((vec).items[--(vec).count])
#define vec_last(vec) ((vec).items[(vec).count - 1])
#define vec_sort(vec, compare)                                                                     \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, (compare)) : (void)0)
#define vec_free(vec)                                                                              \
    (free((vec).items), (vec).items = NULL, (void)((vec).count = (vec).capacity = 0))

/* `item` points at each item in turn. The vector must not grow meanwhile. */
#define FOR_EACH(item, vec)                                                                        \
    for (__typeof__(&*(vec).items) item = (vec).items;                                             \
         (vec).count && item < (vec).items + (vec).count; item++)
#define FOR_EACH_REVERSE(item, vec)                                                                \
    for (__typeof__(&*(vec).items) item = (vec).count ? (vec).items + (vec).count : (vec).items;   \
         item != (vec).items && (item--, 1);)

/* A comparator's result for two numbers. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* The position of `number`, or -1. */
int numbers_find(const Numbers *numbers, uint32_t number);
/* Appends `number` unless it is there already. */
void numbers_add_once(Numbers *numbers, uint32_t number);
void numbers_sort(Numbers *numbers);

#endif
