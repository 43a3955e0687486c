/* A pool whose blocks are all released in one call. A zeroed Arena is empty and ready. */
#ifndef REGSCOPE_BASE_ARENA_H
#define REGSCOPE_BASE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

enum {
    ARENA_SIZE_CLASSES = 48
};

typedef struct {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
    size_t total;
    void *recycled[ARENA_SIZE_CLASSES]; /* entry k lists blocks of at least 2^k bytes */
} Arena;

/* Zeroed, and aligned for pointers and 64-bit numbers. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
/* A copy of a whole string; NULL for NULL. */
char *arena_text(Arena *arena, const char *text);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* For arrays that grow: a block given back by arena_recycle serves a later arena_reuse.
 * The contents of a reused block are arbitrary. */
void *arena_reuse(Arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_recycle(Arena *arena, void *block, size_t size);

void arena_free(Arena *arena);

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), sizeof(Type) * (count)))
#define ARENA_NEW(arena, Type) ARENA_ARRAY(arena, Type, 1)

#endif
