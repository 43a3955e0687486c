#include "base/memory.h"

#include <stdlib.h>

static void (*exhaustion_handler)(void);

void memory_on_exhaustion(void (*handler)(void))
{
    exhaustion_handler = handler;
}

static void *checked(void *block)
{
    if (block)
        return block;
    if (exhaustion_handler)
        exhaustion_handler();
    abort();
}

void *memory_zeroed(size_t count, size_t size)
{
    return checked(calloc(MAX(count, 1), size));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return checked(reallocarray(block, MAX(count, 1), size));
}
