/* Machine code: AMDGPU code objects, alone or inside other files. LLVM's tools turn it into text.
 */
#ifndef REGSCOPE_COMPILE_OBJECTS_H
#define REGSCOPE_COMPILE_OBJECTS_H

#include "compile/plan.h"

/* An ELF file for any machine, an archive, or an offload bundle. */
bool is_binary_container(const Source *file);
/* Appends a plan for each code object in it, whose text is that object and which runs no compiler.
 * False after reporting an error. `file` must outlive the plans. */
bool plan_objects(Arena *arena, const Source *file, const CompileOptions *options, Plans *plans,
                  Diag *diag);

/* The processor that an object's notes name, or NULL. */
const char *object_cpu(Arena *arena, const Source *object);
/* Appends what the assembly reader needs of such a plan's object: first the text of
 * `llvm-objdump -drt`, then descriptors and metadata. False after reporting an error. */
bool object_disassemble(const Plan *plan, const Progress *progress, Text *text, Diag *diag);

#endif
