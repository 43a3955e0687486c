/* Reads single instructions, as a debug log prints them, for a function that is loaded already.
 * Registers and stack objects that they name are made if need be, and a register takes the class
 * that was printed last. Both go into the journal. */
#ifndef REGSCOPE_MIR_READ_FRAGMENTS_H
#define REGSCOPE_MIR_READ_FRAGMENTS_H

#include "mir/function.h"
#include "mir/read/syntax.h"

typedef struct Fragments Fragments;

/* With `by_position`, the text has llc's own numbers for the MIR that `fn` was read from. */
Fragments *fragments_new(Function *fn, bool by_position);
void fragments_free(Fragments *fragments);

/* `line` ends with its newline. The result is in no block and has no id yet; NULL if the line is
 * no instruction. */
Instr *fragments_read(Fragments *fragments, const Text *line);

void fragments_name_block(Fragments *fragments, uint32_t number, const Block *block);
/* NULL if no block has been given that number. */
Block *fragments_block(const Fragments *fragments, uint32_t number);
/* NULL for a number that is far beyond all others. A new register has no class. */
Vreg *fragments_vreg(Fragments *fragments, uint32_t number);
/* Whether `number` has been met. */
bool fragments_know_vreg(const Fragments *fragments, uint32_t number);
bool fragments_is_numbered(const Fragments *fragments, const Vreg *vreg);
/* Code spells a register by its name, and everything else by its number. */
void fragments_number_vreg(Fragments *fragments, uint32_t number, Vreg *named);
/* A position in Function.frame. */
int32_t fragments_frame_object(Fragments *fragments, uint32_t number);

#endif
