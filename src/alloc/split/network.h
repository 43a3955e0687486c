/* Decides, for each edge bundle, whether a value crosses it in a register or on the stack.
 *
 * Blocks pull the bundles at their borders one way or the other, and a block that the value could
 * simply pass through links its two bundles, so that they tend to agree. Each bundle then follows
 * the stronger pull until none changes. The outcome depends on the order of updates, which is
 * LLVM's.
 *
 * In LLVM: SpillPlacement. */
#ifndef REGSCOPE_ALLOC_SPLIT_NETWORK_H
#define REGSCOPE_ALLOC_SPLIT_NETWORK_H

#include "analysis/cfg.h"

typedef enum {
    WISH_NONE,
    WISH_REGISTER,
    WISH_STACK,
    WISH_STACK_ONLY
} Wish;

/* What a block wants at its borders. */
typedef struct {
    uint32_t block;
    uint8_t entry, exit; /* Wish */
} Borders;

typedef struct Network Network;

Network *network_new(Arena *arena, const Function *fn);
void network_clear(Network *network);

void network_constrain(Network *network, Borders borders);
void network_link(Network *network, uint32_t block);

/* Scanning updates each bundle once; relaxing goes on until they settle. Both return the bundles
 * that newly prefer a register, in a list that lasts until either is called again. */
const Numbers *network_scan(Network *network);
const Numbers *network_relax(Network *network);

bool network_in_register(const Network *network, uint32_t bundle);
/* Fills `bundles`, a heap vector, with every bundle on which the value is in a register. */
void network_result(const Network *network, Numbers *bundles);

#endif
