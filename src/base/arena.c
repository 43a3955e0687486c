#include "base/arena.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    ALIGNMENT = 8,
    SMALLEST_CHUNK = 1 << 14,
    LARGEST_CHUNK = 1 << 23,
    HUGE_PAGE_BYTES = 1 << 21,
    HUGE_FROM = 1 << 19 /* an arena of this size is likely to fill a huge page */
};

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
} ArenaChunk;

/* Faults on small pages take a tenth of the time for a large function. The room left for aligning
 * is never touched, and the rest is only advice. */
static char *add_chunk(Arena *arena, size_t size)
{
    bool is_huge = size >= HUGE_PAGE_BYTES;
    ArenaChunk *chunk = memory_zeroed(1, sizeof *chunk + size + (is_huge ? HUGE_PAGE_BYTES : 0));
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->total += size;
    char *start = (char *)(chunk + 1);
    if (is_huge) {
        start += -(uintptr_t)start % HUGE_PAGE_BYTES;
        madvise(start, size / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    }
    return start;
}

static size_t next_chunk_size(const Arena *arena)
{
    if (arena->total < HUGE_FROM)
        return MAX(arena->total, SMALLEST_CHUNK);
    return MIN((arena->total / HUGE_PAGE_BYTES + 1) * HUGE_PAGE_BYTES, LARGEST_CHUNK);
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > arena->left) {
        size_t chunk_size = next_chunk_size(arena);
        if (size > chunk_size / 4)
            return add_chunk(arena, size);
        arena->next = add_chunk(arena, chunk_size);
        arena->left = chunk_size;
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *block = arena_alloc(arena, size);
    return size ? memcpy(block, data, size) : block;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_text(Arena *arena, const char *text)
{
    return text ? arena_string(arena, text, strlen(text)) : NULL;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

static unsigned floor_log2(size_t size)
{
    return 63 - (unsigned)__builtin_clzll(size);
}

void *arena_reuse(Arena *arena, size_t size)
{
    unsigned size_class = floor_log2(MAX(size, sizeof(void *)) - 1) + 1;
    void **block = arena->recycled[size_class];
    if (!block)
        return arena_alloc(arena, size);
    arena->recycled[size_class] = *block;
    return block;
}

void arena_recycle(Arena *arena, void *block, size_t size)
{
    if (size < sizeof(void *))
        return;
    void **head = &arena->recycled[floor_log2(size)];
    *(void **)block = *head;
    *head = block;
}

void arena_free(Arena *arena)
{
    for (ArenaChunk *chunk = arena->chunks, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        free(chunk);
    }
    *arena = (Arena){0};
}
