/* The inputs of the command-line tests. The figures expected of them are llc-22's. */
#ifndef REGSCOPE_TESTS_CLI_INPUTS_H
#define REGSCOPE_TESTS_CLI_INPUTS_H

#include "tests/harness/test.h"

#define SPILL "tests/cli/data/spill.mir"     /* %11 is evicted and then spilled in bb.1 */
#define TOO_FEW "tests/cli/data/too-few.mir" /* runs out of registers */
#define TWO "tests/cli/data/two.mir"         /* the functions `first` and `second` */

/* TWO with an operand of `first` broken. */
static inline const char *half_broken(void)
{
    return test_replace(read_file(TWO), "implicit %3", "implicit $nonsense");
}

#endif
