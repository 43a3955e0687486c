/* What the libFuzzer targets share. */
#ifndef REGSCOPE_TESTS_FUZZ_FUZZ_H
#define REGSCOPE_TESTS_FUZZ_FUZZ_H

#include "exec/prologue.h"
#include "mir/read/module.h"

/* libFuzzer's entry point. Returning -1 keeps the input out of the corpus. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* If the bytes are of that kind, loads each function, and prints, colours, allocates and checks it
 * as the commands would. */
int fuzz_module(InputKind kind, const uint8_t *data, size_t size);

/* The bytes with a terminator, as a file's reader would pass them on. */
Source fuzz_source(Arena *arena, const uint8_t *data, size_t size);
/* Formats the diagnostics and frees them. */
void fuzz_finish(Diag *diag);

#endif
