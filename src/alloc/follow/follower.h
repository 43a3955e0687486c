/* What the parts of following a compile share. "Ours" is the replay's, "theirs" the compiler's. */
#ifndef REGSCOPE_ALLOC_FOLLOW_FOLLOWER_H
#define REGSCOPE_ALLOC_FOLLOW_FOLLOWER_H

#include "alloc/follow/follow.h"
#include "alloc/follow/reference.h"
#include "mir/align.h"

/* No dump shows the order of a register's operands, so a replay has to try some. */
typedef enum {
    ORDER_LAYOUT,   /* as a MIR reader leaves them */
    ORDER_CREATION, /* as instruction selection made them, going by their results' numbers */
    ORDER_BACKWARDS,
    ORDER_COUNT,
} OperandOrder;

struct Follower {
    Reference *reference;
    bool adopts;                /* otherwise only the start is the compiler's */
    uint8_t order[ROUND_COUNT]; /* OperandOrder */

    FunctionInfo input_info;
    bool knows_holes;       /* our index list has the compiler's holes */
    const Instr **partners; /* in a round: by Instr.id, the same one after the compiler's round */
    uint32_t partner_count;
    const Function *decided; /* which holds those partners */
    bool strayed;            /* there is reason to think that its steps were not the compiler's */
    StepId round_start;      /* the first step since the code was last settled */
};

/* ---- reference.c ---- */

const CompileDumps *reference_compile(const Reference *reference);
/* Just after the greedy pass of a round, with slot numbers; NULL if it had no such round. */
const Function *reference_decided(Reference *reference, Round round);
/* After the passes that belong to the round; NULL likewise. */
const Function *reference_settled(Reference *reference, Round round);

/* ---- match.c ---- */

/* The compiler's number for a stack object of ours. */
static inline uint32_t llvm_frame_number(const Reference *reference, const Function *ours,
                                         int64_t position)
{
    return reference_compile(reference)->read_mir ? (uint32_t)position
                                                  : ours->frame.items[position]->label;
}

/* Two forms of one function. */
typedef struct {
    const Reference *reference;
    const Function *ours, *theirs;
} Pair;

bool registers_agree(const Pair *pair, Reg ours, Reg theirs);
/* Flags and implicit physical registers aside. */
bool instrs_agree(const Pair *pair, const Instr *ours, const Instr *theirs);
bool code_agrees(const Pair *pair);
/* For code that agrees. */
bool slot_numbers_agree(const Pair *pair);
/* As align_code, where `theirs` is `ours` after a greedy round. */
const Instr **align_across_round(const Pair *pair);

/* ---- holes.c, order.c, adopt.c and resume.c ---- */

/* Adds the holes that Follower.decided shows the compiler to have had when the round began. */
void holes_restore(Function *fn, const Follower *follower);
void order_mentions(const Function *fn, Vreg *vreg, OperandOrder order);
/* Changes the code into `theirs`, and keeps the instructions that they share. */
void adopt_code(Allocator *a, const Function *theirs);
/* Makes all else that the function and the allocator hold fit the adopted code. */
void resume_after_adoption(Allocator *a, Round round);

#endif
