/* Seeded kernels under high pressure, in which no two registers ever hold the same value and every
 * value is stored in the end. Any change to what a use reads is therefore a miscompile. */
#ifndef REGSCOPE_TESTS_CHECK_RANDOM_KERNEL_H
#define REGSCOPE_TESTS_CHECK_RANDOM_KERNEL_H

#include "tests/harness/test.h"

/* A whole MIR file. The regions are divergent ifs and loops, and do not nest: the first block and
 * those that restore exec are on every path, and each of the others is one region. */
const char *random_kernel(uint64_t seed);

#endif
