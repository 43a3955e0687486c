/* The 32-bit physical registers that pressure counts, numbered densely, and their liveness.
 * In LLVM: LiveRegUnits. */
#ifndef REGSCOPE_ANALYSIS_WORDS_H
#define REGSCOPE_ANALYSIS_WORDS_H

#include "base/bitset.h"
#include "mir/function.h"

/* Each bank has a stretch of its own. vcc holds scalar values, so it ends that of the SGPRs. */
enum {
    WORDS_PER_BANK = 1024,
    WORD_COUNT = BANK_COUNT * WORDS_PER_BANK,
    WORD_LANES = 3, /* both halves of a word */
};

typedef struct {
    uint32_t first, count; /* `count` is 0 for a register that is not counted, such as exec */
    LaneMask lanes;        /* of each word: WORD_LANES, or one of them for a 16-bit register */
} WordSpan;

WordSpan words_of(Reg phys);
Reg word_register(uint32_t word);

static inline Bank word_bank(uint32_t word)
{
    return (Bank)(word / WORDS_PER_BANK);
}

/* Which lanes of word `position` of a register lie within `lanes`. */
static inline LaneMask word_lanes_within(WordSpan span, uint32_t position, LaneMask lanes)
{
    return span.count == 1 ? span.lanes : lanes >> (2 * position) & WORD_LANES;
}

/* For code without live-in lists, such as assembly: the words live into each block, by index. */
BitSet *words_live_in(Arena *arena, const Function *fn);

#endif
