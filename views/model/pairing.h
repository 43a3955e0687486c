/* Two replays of one function, laid side by side. */
#ifndef REGSCOPE_VIEWS_MODEL_PAIRING_H
#define REGSCOPE_VIEWS_MODEL_PAIRING_H

#include "views/model/replay.h"

/* A row of each listing. One of them may be NULL. */
typedef struct {
    const Row *left, *right;
} Pair;

typedef VEC(Pair) Pairing;

/* Lines the listings up by what both have from the input. Replaces `pairing`, a heap vector. */
void pairing_build(Pairing *pairing, const Replay *left, const Replay *right);

#endif
