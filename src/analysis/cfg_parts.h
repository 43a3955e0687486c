/* The steps of cfg_build. Each needs the ones before it; `scratch` is for working memory. */
#ifndef REGSCOPE_ANALYSIS_CFG_PARTS_H
#define REGSCOPE_ANALYSIS_CFG_PARTS_H

#include "analysis/cfg.h"

/* A depth-first walk from the entry. Blocks are numbered from 0 in the order of arrival. */
typedef struct {
    Block **blocks;    /* by number */
    uint32_t *parents; /* by number: the number of the block it was reached from */
    uint32_t *numbers; /* by Block.index */
    uint32_t count;
} Walk;

void dominators_compute(Cfg *cfg, const Walk *walk, Arena *scratch);
void loops_compute(Cfg *cfg, Function *fn, Arena *scratch);
void frequencies_compute(Cfg *cfg, Arena *scratch);

/* For two reachable blocks. */
static inline bool facts_dominate(const BlockFacts *a, const BlockFacts *b)
{
    return a->tree_enter <= b->tree_enter && b->tree_leave <= a->tree_leave;
}

#endif
