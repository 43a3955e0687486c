/* What llc writes for `-print-before`, `-print-after` and `-print-after-all`. */
#ifndef REGSCOPE_MIR_READ_DUMP_H
#define REGSCOPE_MIR_READ_DUMP_H

#include "mir/read/reader.h"

/* Both return false after reporting an error. */
bool index_dump(Module *module, Diag *diag);
bool read_dump(Reader *reader, Lines lines);

#endif
