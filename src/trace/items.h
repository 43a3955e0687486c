/* A list within a sentence: `a, b and c`. A long one is cut short, so that a step in a huge
 * function can still be read. */
#ifndef REGSCOPE_TRACE_ITEMS_H
#define REGSCOPE_TRACE_ITEMS_H

#include "base/text.h"

/* A zeroed Items is empty and ready. */
typedef struct {
    uint32_t limit; /* how many items are spelled out; 0 means a dozen */
    uint32_t count;
    Text earlier, last;
} Items;

void items_add(Items *list, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts the items between `before` and `after`, or does nothing if there are none. The list is then
 * empty again. */
void items_write(Items *list, Text *out, const char *before, const char *after);

#endif
