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

/* Whether the key of a map's member is one of those that follow. */
bool node_is_among(const Node *member, const char *const *keys);
#define IS_AMONG(member, ...) node_is_among((member), (const char *const[]){__VA_ARGS__, NULL})

/* The parts of a function's document. */
void print_quoted_register(Text *out, const Function *fn, Reg reg);
void print_fixed_objects(Text *out, const FunctionSource *source);
void print_stack_object(Text *out, const FrameObject *object, uint32_t position);
void print_register_list(Text *out, const char *key, const Regs *regs);
void print_register_field(Text *out, const Function *fn, const char *key, Reg reg);
void print_body(Text *out, const Function *fn);

#endif
