/* The function's index list. Sizes of intervals are differences of these numbers, and they feed
 * weights and priorities, so the numbering follows LLVM's to the last digit. */
#ifndef REGSCOPE_MIR_NUMBERING_H
#define REGSCOPE_MIR_NUMBERING_H

#include "mir/function.h"

/* Where a new entry goes among the holes that deleted instructions left. */
typedef enum {
    NUMBER_EARLY,
    NUMBER_LATE
} NumberingSide;

void numbering_build(Function *fn);
/* Gives an inserted instruction, and the rest of its bundle, an entry. Returns its `B` slot. */
Slot numbering_add(Function *fn, Instr *instr, NumberingSide side);
/* These two leave the numbers out of order until the next numbering_pack. Nothing may refer to a
 * hole that is dropped. */
void numbering_add_hole(Function *fn, Entry *before);
void numbering_drop_holes(Function *fn);
/* The number that a new entry gets just after this one. */
uint32_t numbering_after(const Entry *entry);
/* The caller must leave all numbers in order. */
void numbering_set(Function *fn, Entry *entry, uint32_t number);
/* Spaces all entries evenly again. Holes are kept. */
void numbering_pack(Function *fn);

#endif
