/* A list within a sentence: `a, b and c`. A long one is cut short, so that a step in a huge
 * function can still be read. */
#ifndef REGSCOPE_TRACE_LISTING_H
#define REGSCOPE_TRACE_LISTING_H

#include "trace/record.h"

/* A zeroed Listing is empty and ready. */
typedef struct {
    uint32_t limit; /* how many items are spelled out; 0 means a dozen */
    uint32_t count;
    Text earlier, last;
} Listing;

void listing_add(Listing *listing, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Both put the items between `before` and `after`, or do nothing if there are none. The listing is
 * then empty again. The second records them as a paragraph of the open step. */
void listing_write(Listing *listing, Text *out, const char *before, const char *after);
void listing_record(Listing *listing, Recorder *recorder, const char *before, const char *after);

#endif
