/* The fields of a queue priority, most significant first. A register that was requeued for
 * splitting has none of them: its priority is its size, which puts it behind all the others. */
#ifndef REGSCOPE_TRACE_PRIORITY_H
#define REGSCOPE_TRACE_PRIORITY_H

#define PRIORITY_NOT_DEFERRED (1U << 31)
#define PRIORITY_HINTED (1U << 30)
#define PRIORITY_GLOBAL (1U << 29)
#define PRIORITY_CLASS_SHIFT 24
#define PRIORITY_CLASS_MASK 31U
#define PRIORITY_MEASURE_MASK ((1U << PRIORITY_CLASS_SHIFT) - 1)

#endif
