/* Screens for tests, from the real binary's `screenshot` command. */
#ifndef REGSCOPE_TESTS_VIEWS_SCREEN_H
#define REGSCOPE_TESTS_VIEWS_SCREEN_H

#include "tests/harness/test.h"

#define EVICT "samples/evict.mir"
#define LOOP_SPLIT "samples/loop-split.mir"
#define DIVERGENT "samples/divergent-spill.mir"
#define KERNEL "samples/nbody.mir"
/* LLVM 22 puts a spill above the exec restore here, and under the rule llvm17 it does not. */
#define MISCOMPILE "tests/compare/data/join-remat.mir"

/* At 120x40. */
const char *screen(const char *file, const char *keys);
const char *screen_sized(const char *file, const char *keys, const char *size);

/* The first row that has `part`. Fails the test if there is none. */
const char *row_with(const char *screen, const char *part);
/* The step that the timeline says. */
unsigned step_shown(const char *screen);

#endif
