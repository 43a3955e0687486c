/* Assembly, read into the same model as MIR. Each instruction gets the opcode that MIR has for it
 * where there is one, its operands in the order written, and its own text as Instr.suffix. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_ASSEMBLY_H
#define REGSCOPE_MIR_READ_ASSEMBLY_ASSEMBLY_H

#include "mir/read/reader.h"

/* Both return false after reporting an error. */
bool index_assembly(Module *module, Diag *diag);
bool read_assembly(Reader *reader, Lines lines);

#endif
