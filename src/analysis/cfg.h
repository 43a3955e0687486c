/* What follows from the control-flow graph alone. It is computed once: allocation never changes
 * the graph. Arrays are indexed by Block.index. */
#ifndef REGSCOPE_ANALYSIS_CFG_H
#define REGSCOPE_ANALYSIS_CFG_H

#include "mir/function.h"

typedef uint64_t Frequency;

typedef struct Loop {
    Block *header;
    struct Loop *parent;
    uint32_t depth; /* 1 for an outermost loop */
} Loop;

typedef struct {
    bool reachable;
    uint32_t rank;                   /* its position in `reverse_post_order`, if reachable */
    Block *dominator;                /* the immediate one; NULL for the entry and if unreachable */
    uint32_t tree_depth;             /* in the dominator tree */
    uint32_t tree_enter, tree_leave; /* its span in a depth-first walk of that tree */
    Loop *loop;                      /* the innermost one, or NULL */
    bool exiting;                    /* it has a successor outside `loop` */
    Frequency frequency;
    uint32_t entry_bundle, exit_bundle;
} BlockFacts;

/* An edge bundle: block borders that edges tie together, so a value is in one place on them all. */
typedef struct {
    Numbers blocks; /* ascending, each once */
} EdgeBundle;

typedef struct Cfg {
    BlockFacts *blocks;
    VEC(Block *) reverse_post_order; /* of the reachable blocks */
    VEC(Loop *) loops;               /* by the rank of the header, so parents come first */
    VEC(EdgeBundle) bundles;
} Cfg;

/* The result lives in the function's arena. */
const Cfg *cfg_build(Function *fn);

static inline const BlockFacts *block_facts(const Function *fn, const Block *block)
{
    return &fn->cfg->blocks[block->index];
}

static inline Frequency block_frequency(const Function *fn, const Block *block)
{
    return block_facts(fn, block)->frequency;
}

static inline Frequency entry_frequency(const Function *fn)
{
    return fn->cfg->blocks[0].frequency;
}

/* How often something runs for each call of the function. */
static inline double frequency_relative(const Function *fn, Frequency frequency)
{
    return (double)frequency / (double)entry_frequency(fn);
}

static inline Frequency frequency_add(Frequency a, Frequency b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

/* Probabilities are numerators over 2^31. */
uint32_t probability_of(uint32_t numerator, uint32_t denominator);
Frequency frequency_scale(Frequency frequency, uint32_t probability);

/* Every block dominates itself and any unreachable block. */
bool block_dominates(const Function *fn, const Block *a, const Block *b);
/* NULL if either is unreachable. */
Block *common_dominator(const Function *fn, Block *a, Block *b);
bool loop_contains(const Function *fn, const Loop *loop, const Block *block);

#endif
