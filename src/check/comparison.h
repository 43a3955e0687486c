/* Proves that values of two Flows are equal on every path.
 *
 * A claim about merged values is assumed while its inputs are claimed in turn, so each pair of
 * nodes is visited once and loops need no iteration. Pure results are equal if their shapes and
 * inputs are, which is what lets a remat stand in for its original. */
#ifndef REGSCOPE_CHECK_COMPARISON_H
#define REGSCOPE_CHECK_COMPARISON_H

#include "base/map.h"
#include "check/flow.h"

enum {
    WHOLE_CELL = UINT8_MAX
};
#define NO_CLAIM UINT32_MAX

/* A node, or the scalar in one of its lanes. */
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
    Use use;         /* the nearest one that depends on it */
    uint32_t parent; /* the claim that depends on it, or NO_CLAIM */
    uint32_t from;   /* if its parent is about a merge, one more than the predecessor's index */
    bool stale;      /* `have` is made later than `want` was merged, so it cannot be the same */
    bool failed;     /* it, or a claim that it was the first to depend on */
} Claim;

/* Set the first three fields and leave the rest zero. */
typedef struct {
    const Flow *wanted, *found;
    const OperationId *partners; /* by operation of `found`; NULL if both flows are the same */
    VEC(Claim) claims;
    Numbers failures; /* the claims that are false in themselves */
    Map made;         /* the claims so far, by the origins of their two values */
} Comparison;

/* Claims that each read of `use.op` gets what `use.wanted_op` reads in the same operand. */
void comparison_claim_reads(Comparison *c, OperationId wanted_op, OperationId op);
/* Decides the claims made so far, and stops early after `failure_limit` failures. */
void comparison_decide(Comparison *c, uint32_t failure_limit);
void comparison_free(Comparison *c);

/* Decides one claim apart, with the flows and partners of `model`. */
bool comparison_holds(const Comparison *model, Held want, Held have);

/* One step back through a copy or a lane. False if `held` is at its origin. With `hardware`, an
 * undefined cell still holds what it held. */
bool held_step(const Flow *flow, Held *held, bool hardware);
Held held_origin(const Flow *flow, Held held, bool hardware);

static inline Held whole_cell(NodeId node)
{
    return (Held){node, WHOLE_CELL};
}

#endif
