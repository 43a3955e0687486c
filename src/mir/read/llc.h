/* Runs the user's llc, without a shell. */
#ifndef REGSCOPE_MIR_READ_LLC_H
#define REGSCOPE_MIR_READ_LLC_H

#include "mir/read/module.h"

/* Compiles `input`, IR as text or bitcode, with the target options and `arguments`, a list that
 * ends in NULL, and appends llc's standard output to `output`. False after reporting that llc is
 * missing, failed, crashed or ran out of time; `output` then has what it did write. */
bool llc_compile(const LoadOptions *options, const Source *input, const char *const *arguments,
                 Text *output, Diag *diag);

/* The major version, or 0 after reporting an error. */
unsigned llc_version(const LoadOptions *options, Diag *diag);

#endif
