/* Loading for tests. What these return lasts until the test ends. */
#ifndef REGSCOPE_TESTS_READ_LOAD_H
#define REGSCOPE_TESTS_READ_LOAD_H

#include "mir/print/print.h"
#include "tests/harness/test.h"

typedef struct {
    Module *module;       /* NULL if it was refused */
    Function *fn;         /* the first; NULL if it or the module was refused */
    const char *messages; /* as a command would print them, for a file named `input` */
} Loaded;

Loaded load_with(const char *text, const LoadOptions *options);
/* For gfx900, unless the text says otherwise. */
Loaded load_text(const char *text);
/* Fails the test unless it loads. */
Function *load_good(const char *text);
Function *load_snapshot(const Module *module, uint32_t index, uint32_t snapshot);
/* The messages. Fails the test if it loads. */
const char *load_bad(const char *text);

/* Counting through all blocks. */
const Instr *nth_instr(const Function *fn, unsigned position);
const char *instr_text(const Function *fn, const Instr *instr, PrintStyle style);
/* The function as `alloc` would write it. */
const char *file_text(const Function *fn);
/* Such as `7:1,3 1:3 3:`, with the file's numbers. */
const char *edges_text(const Function *fn);

#endif
