/* Where the allocator stops to consult a compile. Without Allocator.follower these do nothing. */
#ifndef REGSCOPE_ALLOC_FOLLOW_FOLLOW_H
#define REGSCOPE_ALLOC_FOLLOW_FOLLOW_H

#include "alloc/allocator.h"

typedef struct Follower Follower;

/* As `allocate`. `follower` may be NULL. */
Trace *allocate_with(Function *fn, const AllocOptions *options, Follower *follower, Diag *diag);

/* Whether the compiler used an allocator that has no greedy rounds. */
bool follow_skips_rounds(const Allocator *a);
/* Round a greedy round that has members. */
void follow_start_round(Allocator *a, const Vregs *members);
void follow_end_round(Allocator *a);
/* Before `vreg` is spilled. */
void follow_order_users(Allocator *a, Vreg *vreg);
/* When steps have come in an order that only the order of operands decided, and that would leave no
 * mark on the code. */
void follow_doubt_order(Allocator *a);
/* After the passes that belong to `round`. From here on the code is the compiler's. */
void follow_settle(Allocator *a, Round round);

#endif
