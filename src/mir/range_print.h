/* Live intervals as text. */
#ifndef REGSCOPE_MIR_RANGE_PRINT_H
#define REGSCOPE_MIR_RANGE_PRINT_H

#include "base/text.h"
#include "mir/range.h"

/* Appends `[16r,48r:0) 0@16r  L000000000000000C ...` as llc's print<live-intervals> spells it. */
void interval_print(Text *out, const Interval *interval);

#endif
