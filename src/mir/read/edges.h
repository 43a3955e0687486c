/* Successors, as LLVM's parser works them out. */
#ifndef REGSCOPE_MIR_READ_EDGES_H
#define REGSCOPE_MIR_READ_EDGES_H

#include "mir/function.h"

/* The blocks that its instructions name, and `next`, if any, unless it ends in a barrier. */
void edges_guess(Function *fn, Block *block, Block *next);
/* Turns the weights of a block's edges into probabilities. */
void edges_normalise(Block *block);
/* Whether they add up to certainty, rounding aside. A compile leaves such edges as they are. */
bool edges_are_probabilities(const Block *block);
/* Whether control can run off its end. */
bool block_falls_through(const Block *block);

#endif
