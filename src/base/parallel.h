/* Independent tasks on several threads. */
#ifndef REGSCOPE_BASE_PARALLEL_H
#define REGSCOPE_BASE_PARALLEL_H

#include <stdint.h>

/* The cores that this process may run on; at least 1. */
unsigned parallel_core_count(void);

/* Calls `task` once for each index below `count`, on up to `threads` threads of which the caller's
 * is one, and returns when all are done. If no thread can be started, the caller does them all. */
void parallel_for(uint32_t count, unsigned threads, void (*task)(void *context, uint32_t index),
                  void *context);

#endif
