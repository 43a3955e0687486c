/* Code as text, in MIR's spelling. Every function appends to `out`, and only those that write whole
 * files add newlines. Strings from the input are passed on as they are, so a terminal needs
 * text_add_printable. */
#ifndef REGSCOPE_MIR_PRINT_PRINT_H
#define REGSCOPE_MIR_PRINT_PRINT_H

#include "mir/read/module.h"

/* A set of these. With none, everything is printed, under the names in the user's file. */
typedef unsigned PrintStyle;
enum {
    PRINT_LLVM_NUMBERS = 1 << 0,   /* registers, blocks and stack objects as llc numbers them */
    PRINT_NO_CLASSES = 1 << 1,     /* no `:vgpr_32` after defs */
    PRINT_NO_FLAGS = 1 << 2,       /* no `killed`, `renamable`, `nsw`, ties and the like */
    PRINT_NO_IMPLICIT = 1 << 3,    /* none of the implicit operands that the opcode always has */
    PRINT_NO_MEMORY = 1 << 4,      /* no memory operands or debug locations */
    PRINT_NO_ANNOTATIONS = 1 << 5, /* no debug locations, which mean nothing without the IR */
    PRINT_BRIEF = PRINT_NO_CLASSES | PRINT_NO_FLAGS | PRINT_NO_IMPLICIT | PRINT_NO_MEMORY,
};

void print_operand(Text *out, const Function *fn, const Operand *op, PrintStyle style);
/* One instruction, without indentation or a bundle's braces. One that was read from assembly is
 * printed as it was written. */
void print_instr(Text *out, const Function *fn, const Instr *instr, PrintStyle style);
/* `bb.3.entry (align 4):` */
void print_block_heading(Text *out, const Function *fn, const Block *block, PrintStyle style);

/* A file that llc can go on from is the header, which holds the embedded IR, and then one document
 * for each function. The module must be of INPUT_MIR or INPUT_IR. */
void print_module_header(Text *out, const Module *module);
void print_function(Text *out, const Function *fn);

/* A file of one function, as short as a test that is written by hand: a stub for its IR, and no
 * field that has its default. The code must not refer to IR values or metadata. Without
 * `with_table`, registers must be numbered as they appear, and have no hints or flags. */
void print_standalone(Text *out, const Function *fn, bool with_table);

#endif
