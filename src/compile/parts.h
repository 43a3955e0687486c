/* Assembly that holds the code of several processors, such as an offload bundle of text. */
#ifndef REGSCOPE_COMPILE_PARTS_H
#define REGSCOPE_COMPILE_PARTS_H

#include "compile/plan.h"

/* Appends a plan for each processor's part, or else one for the whole text, and expands those that
 * need the assembler. False after reporting an error. `file` must outlive the plans. */
bool plan_assembly(Arena *arena, const Source *file, const CompileOptions *options, Plans *plans,
                   Diag *diag);

#endif
