/* Allocations that a test watches from the inside, step by step. */
#ifndef REGSCOPE_TESTS_ALLOC_WATCH_H
#define REGSCOPE_TESTS_ALLOC_WATCH_H

#include "alloc/allocator.h"
#include "tests/harness/test.h"

/* The first and the last may be NULL. */
typedef struct {
    void (*before)(void *context, Function *fn);
    void (*after_step)(void *context, Allocator *a);
    void (*after)(void *context, Trace *trace);
    void *context;
} Watcher;

/* The steps that were met. */
typedef struct {
    unsigned variants[STEP_KIND_COUNT]; /* each a set of bits */
} Coverage;

/* `stress` is --stress-regalloc. */
void watch_files(const Watcher *watcher, const char *pattern, unsigned stress, Coverage *met);

/* Samples, tangles, compiled code and the inputs of each pass, some under several budgets. Fails
 * the test unless they reach every kind of step, split, recolouring and pass. */
void watch_our_inputs(const Watcher *watcher);

#endif
