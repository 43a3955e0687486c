/* The interference graph of one bank at the current step, and where its nodes go in a picture. */
#ifndef REGSCOPE_VIEWS_MODEL_INTERFERENCE_H
#define REGSCOPE_VIEWS_MODEL_INTERFERENCE_H

#include "views/model/replay.h"

enum {
    MOST_NODES = 32
};

typedef struct {
    Reg reg;             /* a value, or a physical register in which the code itself keeps one */
    Reg phys;            /* its colour, or REG_NONE */
    unsigned words;      /* how many registers it needs */
    uint32_t neighbours; /* bit N for node N */
    /* On a ring, from -1 to 1 rightwards and downwards. The nodes of each side are evenly spaced
     * in y, so that names can stand outside the ring, where no edge runs. */
    double x, y;
} Node;

typedef struct {
    Node nodes[MOST_NODES]; /* clockwise from the top, by where their ranges start */
    uint32_t count;
    uint32_t values; /* in the bank */
    bool is_whole;
    uint32_t met; /* if it is not whole, the number of values that the centre meets */
} InterferenceGraph;

/* If the bank has more than `most` values, it has only `centre` and the first that it meets. */
void interference_find(InterferenceGraph *graph, const Replay *replay, Bank bank, Reg centre,
                       uint32_t most);

static inline bool nodes_meet(const InterferenceGraph *graph, uint32_t a, uint32_t b)
{
    return graph->nodes[a].neighbours >> b & 1;
}

/* How many nodes the fuller side of the ring has. */
static inline int ring_side(const InterferenceGraph *graph)
{
    return (int)(graph->count + 1) / 2;
}

#endif
