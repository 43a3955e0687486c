/* Proves that each read in the allocated code gets the value that it got in the input.
 *
 * The unit of proof is a claim: "`have`, in the allocated code, equals `want`, in the input". Both
 * sides are first followed back through copies, stores and reloads to their origins. Then:
 *
 * - results of the same instruction are equal, and the claim holds;
 * - if either is a merge (a PHI), the claim gives way to one for each incoming edge;
 * - results of two pure instructions of the same shape give way to claims about their inputs,
 *   which is how a remat is shown to equal its original;
 * - anything else fails.
 *
 * A claim that comes up again is taken as true. That is induction over a loop's trips, and it means
 * that each pair of origins is visited once. */
#ifndef REGSCOPE_CHECK_COMPARISON_H
#define REGSCOPE_CHECK_COMPARISON_H

#include "base/map.h"
#include "check/flow.h"

enum {
    WHOLE_CELL = UINT8_MAX
};
#define NO_CLAIM UINT32_MAX

/* A value: all of a Flow node, or the SGPR that is spilled to one lane of it. */
typedef struct {
    NodeId node;
    uint8_t lane; /* or WHOLE_CELL */
} Held;

/* A read that the input and the allocated code both make. */
typedef struct {
    OperationId wanted_op, op;
    uint32_t position;
} Use;

typedef struct {
    Held want, have;
    Use use;         /* the read to blame if it fails */
    uint32_t parent; /* the claim that gave way to this one, or NO_CLAIM */
    uint32_t from;   /* if that was at a merge, the predecessor's Block.index plus one; else 0 */
    /* `want` was followed back through a merge that comes before the def of `have`. Even if it
     * leads to the same instruction, it is the result of an earlier trip round a loop. */
    bool stale;
    bool failed; /* it is false, or so is a claim that descends from it */
} Claim;

/* Set the first three fields and leave the rest zero. */
typedef struct {
    const Flow *wanted, *found; /* of the input, and of the allocated code */
    /* For each operation of `found`, the same one in `wanted`. NULL if the two are one Flow. */
    const OperationId *partners;
    VEC(Claim) claims;
    Numbers failures; /* the claims that are false in themselves */
    Map made;         /* the claims so far, by the origins of their two values */
} Comparison;

/* Claims that `op` reads, in each operand, what `wanted_op` reads there. */
void comparison_claim_reads(Comparison *c, OperationId wanted_op, OperationId op);
/* Decides the claims made so far, and stops early after `failure_limit` failures. */
void comparison_decide(Comparison *c, uint32_t failure_limit);
void comparison_free(Comparison *c);

/* Decides a single claim in a fresh Comparison of the same flows. `model` is not changed. */
bool comparison_holds(const Comparison *model, Held want, Held have);

/* Moves `held` back through one copy, lane write or lane read. False if it is at its origin.
 * IMPLICIT_DEF emits no code, so with `hardware` the register's earlier value is seen through it.
 */
bool held_step(const Flow *flow, Held *held, bool hardware);
Held held_origin(const Flow *flow, Held held, bool hardware);

static inline Held whole_cell(NodeId node)
{
    return (Held){node, WHOLE_CELL};
}

#endif
