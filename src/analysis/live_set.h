/* The lanes live at one point, virtual and physical, with their pressure. It moves up a block.
 * In LLVM: GCNUpwardRPTracker. */
#ifndef REGSCOPE_ANALYSIS_LIVE_SET_H
#define REGSCOPE_ANALYSIS_LIVE_SET_H

#include "analysis/live_out.h"
#include "analysis/pressure.h"
#include "analysis/words.h"

/* LLVM counts the classes that may be VGPRs or AGPRs apart, and adds them in only at the end. */
enum {
    COUNTER_EITHER = BANK_COUNT,
    COUNTER_COUNT
};

typedef struct {
    uint32_t live[BANK_COUNT], allocated[BANK_COUNT];
    uint32_t virtuals[COUNTER_COUNT];
} Tally;

Pressure tally_pressure(const Tally *tally);

/* A key is a physical word, or WORD_COUNT plus a virtual register's index. */
typedef struct {
    uint32_t key;
    LaneMask lanes;
} KeyLanes;

typedef VEC(KeyLanes) KeyLanesList;

typedef struct {
    const Function *fn;
    Arena arena;
    LiveOuts outs;
    const BitSet *computed_live_in; /* by block; NULL if the blocks' own lists are used */

    VEC(LaneMask) lanes; /* by key */
    Numbers touched;     /* the keys that may have lanes; some are listed twice */
    Tally tally;
    /* A tuple may be read with parts undefined, and reserved registers are read without ever being
     * written. So a word is live only below the row where it gets a value: 1 if it enters the
     * block, a later one if it is written, and 0 if neither. */
    uint32_t defined_in_row[WORD_COUNT];
    uint32_t row; /* of the bundle that comes next on the way up; the block's first has 2 */
    KeyLanesList defs, saved;
} LiveSet;

/* An instruction needs registers while it writes, and while it reads. */
typedef enum {
    SIDE_WRITING,
    SIDE_READING
} Side;

typedef void (*SideVisitor)(const LiveSet *set, Side side, void *context);

void live_set_init(LiveSet *set, const Function *fn);
void live_set_free(LiveSet *set);

/* Moves to the end of the block. */
void live_set_start(LiveSet *set, const Block *block);
/* Moves above the next bundle, and returns its pressure. `visit` may be NULL. */
Pressure live_set_pass(LiveSet *set, const Instr *first, SideVisitor visit, void *context);

/* For walking up a block: the start of the bundle that ends at `last`, or NULL for NULL. */
static inline const Instr *bundle_above(const Instr *last)
{
    return last ? bundle_first(last) : NULL;
}

/* The bank in which a virtual register counts as live. */
Bank vreg_live_bank(const Vreg *vreg);

#endif
