/* Heap allocation that never returns NULL, so callers carry no checks. */
#ifndef REGSCOPE_BASE_MEMORY_H
#define REGSCOPE_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The engine neither prints nor exits, so the program says what running out of memory means.
 * The handler must not return. Without one, the process aborts. */
void memory_on_exhaustion(void (*handler)(void));

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

#define NEW_ARRAY(Type, count) ((Type *)memory_zeroed((count), sizeof(Type)))
#define NEW(Type) NEW_ARRAY(Type, 1)

#endif
