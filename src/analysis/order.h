/* The order in which the allocator tries a class's registers.
 * In LLVM: RegisterClassInfo::compute. */
#ifndef REGSCOPE_ANALYSIS_ORDER_H
#define REGSCOPE_ANALYSIS_ORDER_H

#include "mir/function.h"

/* A heap vector, cut to its first `stress` registers unless that is 0. `reserved` comes from
 * reserved_compute. */
Regs allocation_order(const Function *fn, const uint8_t *reserved, const RegClass *rc,
                      unsigned stress);

#endif
