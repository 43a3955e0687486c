/* Files that are compressed, or in an archive. */
#ifndef REGSCOPE_MIR_READ_UNPACK_H
#define REGSCOPE_MIR_READ_UNPACK_H

#include "base/diag.h"

/* Replaces such bytes by what they hold, an archive's files one after another, and leaves any
 * others alone. What is cut short gives as much as there is, with a warning. False after reporting
 * an error under `name`. */
bool input_unpack(const char *name, Text *bytes, Diag *diag);

#endif
