/* How many registers the values of each source line hold, along the function, at one step. */
#ifndef REGSCOPE_VIEWS_MODEL_HOLDINGS_H
#define REGSCOPE_VIEWS_MODEL_HOLDINGS_H

#include "views/model/replay.h"

typedef struct {
    uint32_t line;
    uint32_t number; /* of a slot */
    int32_t words;   /* from there up to the line's next change */
} Holding;

typedef struct {
    SourcePlace place;   /* its line is 0 for the values that have none */
    uint32_t first, end; /* in Holdings.changes */
    uint32_t peak;
    Reg longest; /* the value with the longest range */
} LineHoldings;

/* Zeroed, it is empty and ready. */
typedef struct {
    VEC(Holding) changes;
    VEC(LineHoldings) lines; /* highest peak first */
} Holdings;

void holdings_find(Holdings *holdings, const Replay *replay, Bank bank);
void holdings_free(Holdings *holdings);

#endif
