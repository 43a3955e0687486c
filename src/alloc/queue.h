/* The order in which registers are allocated. A priority is fixed when its register is enqueued.
 * In LLVM: RAGreedy::enqueue and DefaultPriorityAdvisor::getPriority. */
#ifndef REGSCOPE_ALLOC_QUEUE_H
#define REGSCOPE_ALLOC_QUEUE_H

#include "alloc/allocator.h"

bool round_allocates(Round round, const Vreg *vreg);

void queue_push(Allocator *a, Queue *queue, Vreg *vreg);
/* The highest priority first, then the lowest number. NULL if the queue is empty. */
Vreg *queue_pop(Allocator *a, Queue *queue);
/* Into the round's queue, if it belongs to this round and is not assigned. */
void enqueue(Allocator *a, Vreg *vreg);

#endif
