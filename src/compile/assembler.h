/* Hand-written assembly, with its macros and symbols expanded by llvm-mc. */
#ifndef REGSCOPE_COMPILE_ASSEMBLER_H
#define REGSCOPE_COMPILE_ASSEMBLER_H

#include "compile/plan.h"

/* If the plan's text needs the assembler, replaces it by the assembler's output and completes its
 * target. False after reporting an error. */
bool plan_expand(Arena *arena, Plan *plan, const Progress *progress, Diag *diag);

#endif
