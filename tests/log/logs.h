/* The logs that the tests of the importer share. */
#ifndef REGSCOPE_TESTS_LOG_LOGS_H
#define REGSCOPE_TESTS_LOG_LOGS_H

#include "tests/harness/test.h"

#define LOGS "tests/log/data/"
#define PLAIN_LOG "tests/log/data/f_spill_inside_region.llc21.log"
#define MISCOMPILE_LOG "tests/log/data/a_waterfall_spill.llc21.log.xz"
#define FAST_LOG "tests/log/data/b_mask_reload_O0.llc21.log.xz"
#define CRASH_LOG "samples/crash.log"

#define REWRITER "********** REWRITE VIRTUAL REGISTERS"

const char *read_log(const char *path);
/* The text up to the last `mark`. */
const char *before_last(const char *text, const char *mark);

#endif
