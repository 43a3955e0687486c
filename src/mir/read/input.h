/* From a file's bytes to clean text of a known kind. */
#ifndef REGSCOPE_MIR_READ_INPUT_H
#define REGSCOPE_MIR_READ_INPUT_H

#include "mir/read/module.h"
#include "mir/read/syntax.h"

/* Appends the file, or standard input for `-`. False after reporting an error under `name`. */
bool input_read(const char *path, const char *name, Text *bytes, Diag *diag);

/* Undoes what editors and web pages do to text, keeping its lines, and says what it is. Bitcode is
 * left alone. False after reporting that it is nothing that regscope reads. */
bool input_prepare(const char *name, Text *bytes, InputKind *kind, Diag *diag);

/* Whether a trimmed line is an instruction or a block's label in AMDGPU assembly. */
bool input_is_assembly(Lines line);
/* The same for an instruction in capitals, which only llvm-mc reads. */
bool input_is_capitalised_assembly(Lines line);

#endif
