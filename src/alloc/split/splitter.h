/* What the kinds of split share. All of them work on the register last given to usage_analyse.
 * In LLVM: RAGreedy's SplitAnalysis, SplitEditor and SpillPlacement. */
#ifndef REGSCOPE_ALLOC_SPLIT_SPLITTER_H
#define REGSCOPE_ALLOC_SPLIT_SPLITTER_H

#include "alloc/split/network.h"
#include "alloc/split/split.h"
#include "alloc/split/usage.h"

typedef struct Splitter {
    Arena arena;
    Usage usage;
    Network *network;
    Reach *reach[2];       /* for the complement, and for the other products */
    Slot *last_points;     /* by block; see last_insertion_point */
    uint32_t *block_marks; /* count while they equal `block_epoch` */
    uint32_t block_epoch;
    uint32_t *unbarred; /* by block: the last region search that its prologue was found to allow */
    uint32_t search_epoch;
    uint64_t splits_left;    /* in this round */
    struct TakenSpan *taken; /* by block, for the candidate being evaluated */
} Splitter;

bool split_region(Allocator *a, const Selection *selection);
bool split_blocks(Allocator *a, const Selection *selection);
bool split_locally(Allocator *a, const Selection *selection);
bool split_instructions(Allocator *a, const Selection *selection);

/* Notes why a kind of split was not made, and returns false. */
bool split_declined(Allocator *a, Declined reason);

static inline Slot last_split_point(const Allocator *a, const Block *block)
{
    return last_insertion_point(a->splitter->last_points, block);
}

static inline bool block_first_visit(Splitter *splitter, uint32_t block)
{
    bool first = splitter->block_marks[block] != splitter->block_epoch;
    splitter->block_marks[block] = splitter->block_epoch;
    return first;
}

#endif
