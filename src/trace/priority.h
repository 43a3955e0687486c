/* The fields of a queue priority, most significant first. A register that was requeued for
 * splitting has none of them: its priority is its size, which puts it behind all the others. */
#ifndef REGSCOPE_TRACE_PRIORITY_H
#define REGSCOPE_TRACE_PRIORITY_H

#include "mir/function.h"

#define PRIORITY_NOT_DEFERRED (1U << 31)
#define PRIORITY_HINTED (1U << 30)
#define PRIORITY_GLOBAL (1U << 29)
#define PRIORITY_CLASS_SHIFT 24
#define PRIORITY_CLASS_MASK 31U
#define PRIORITY_MEASURE_MASK ((1U << PRIORITY_CLASS_SHIFT) - 1)

/* The greatest key leaves the queue first: the highest priority, then the lowest number. */
static inline uint64_t queue_key(const Vreg *vreg)
{
    return (uint64_t)vreg->priority << 32 | (uint32_t)~vreg->reg;
}

static inline Reg queue_key_reg(uint64_t key)
{
    return ~(uint32_t)key;
}

#endif
