/* Most of these inputs are one kernel, with a store or a copy just above its exec restore. */
#ifndef REGSCOPE_TESTS_READ_SHIPPED_H
#define REGSCOPE_TESTS_READ_SHIPPED_H

#include "tests/check/findings.h"

#define SHIPPED(name) "tests/read/data/shipped/" name
#define LOST_LANES "error bb.2 lost-lanes"

static inline Run check_text(const char *text)
{
    return REGSCOPE_WITH_INPUT(text, "check", "-");
}

#endif
