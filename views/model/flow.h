/* The control-flow graph as a picture, and what a value does in each of its blocks.
 *
 * The blocks stand in one column, in the order of the code. An edge to the next block goes straight
 * down. Any other runs in a track beside the column, from its source's bottom to its target's top:
 * on the right if it goes forwards, and on the left if it goes back. */
#ifndef REGSCOPE_VIEWS_MODEL_FLOW_H
#define REGSCOPE_VIEWS_MODEL_FLOW_H

#include "views/model/replay.h"

enum {
    MOST_TRACKS = 6 /* on each side */
};

typedef enum {
    ROUTE_STRAIGHT,
    ROUTE_FORWARDS,
    ROUTE_BACK,
    ROUTE_NONE, /* every track is taken */
} Route;

typedef struct {
    uint32_t from, to; /* Block.index */
    Route route;
    int track; /* from 1, next to the column */
} FlowEdge;

/* It is the same at every step. */
typedef struct {
    VEC(FlowEdge) edges;
    int tracks[ROUTE_NONE]; /* how many are in use */
} FlowLayout;

void flow_lay_out(FlowLayout *layout, const Function *fn);
void flow_layout_free(FlowLayout *layout);

/* Replaces `pieces`, a heap vector, with what holds the value of `reg` at this step: itself, or
 * the registers that were cut from it. At the step that spills it, it has both. */
void flow_find_pieces(Regs *pieces, const Replay *replay, Reg reg);
bool flow_enters(const Replay *replay, const Regs *pieces, const Block *block);
bool flow_touches(const Replay *replay, Reg piece, const Block *block);
/* Appends what the block does with the value of `reg`, such as `def, store`; maybe nothing. */
void flow_describe_uses(Text *out, const Replay *replay, Reg reg, const Block *block);

/* What becomes of the exec mask in a block. */
typedef struct {
    ExecState top, bottom;
    bool restores, narrows;
} BlockMask;

BlockMask flow_mask(const Replay *replay, const Block *block);

#endif
