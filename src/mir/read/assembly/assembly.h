/* Assembly, read into the same model as MIR. Each instruction gets the opcode that MIR has for it
 * where there is one, its operands in the order written, and its own text as Instr.suffix. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_ASSEMBLY_H
#define REGSCOPE_MIR_READ_ASSEMBLY_ASSEMBLY_H

#include "mir/read/reader.h"

/* Both return false after reporting an error. */
bool index_assembly(Module *module, Diag *diag);
bool read_assembly(Reader *reader, Lines lines);

/* False after reporting a line of `lines` that is meant for the C preprocessor. To the assembler it
 * is a comment, so both sides of an `#if` would be read. */
bool assembly_is_preprocessed(const Source *source, Lines lines, Diag *diag);

/* The target that the text names, such as `amdgcn-amd-amdhsa--gfx90a:xnack+`; or NULL. */
const char *assembly_target(Arena *arena, Lines all);
/* The processor in such a name, which may be NULL; or NULL. */
const char *target_id_cpu(Arena *arena, const char *id);

#endif
