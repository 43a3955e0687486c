/* What the printer's files share. */
#ifndef REGSCOPE_MIR_PRINT_INTERNAL_H
#define REGSCOPE_MIR_PRINT_INTERNAL_H

#include "mir/print/print.h"
#include "mir/read/contents.h"

enum {
    PRINT_FOR_LLC = 1 << 8, /* only what LLVM 22 can read back */
    PRINT_FILE = PRINT_FOR_LLC | PRINT_LLVM_NUMBERS,
};

void print_register(Text *out, const Function *fn, Reg reg, PrintStyle style);
/* As llc spells it: in register order, and with no comma after the last. */
void print_whole_mask(Text *out, RegMask mask);
/* `CustomRegMask(all but v0-v2 s30-s31)`, since the whole can take a megabyte. */
void print_mask_summary(Text *out, RegMask mask);

/* `key:`, padded as llc pads it. */
void print_key(Text *out, int indent, const char *key);
/* On one line, in brackets if it is a list or a map. */
void print_node_value(Text *out, const Node *node);
/* A member of a map, with its key and its last newline. */
void print_node(Text *out, int indent, const Node *node);

#endif
