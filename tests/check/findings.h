/* What the checker's tests share. */
#ifndef REGSCOPE_TESTS_CHECK_FINDINGS_H
#define REGSCOPE_TESTS_CHECK_FINDINGS_H

#include "tests/harness/test.h"

/* The findings in the output of `regscope check`, as in "error bb.2 exec-zero; warning ...". */
const char *findings_in(Run run);

/* Checks the findings, and the exit status that goes with them. */
#define CHECK_FINDINGS(run, expected) check_findings(__FILE__, __LINE__, (run), (expected))
void check_findings(const char *file, int line, Run run, const char *expected);

/* Writes a gfx900 kernel with this body, a real scratch descriptor and four spill slots of one
 * word, and returns its path. */
const char *kernel_file(const char *name, const char *body);

#endif
