/* The state of reading one function of assembly. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_LISTING_H
#define REGSCOPE_MIR_READ_ASSEMBLY_LISTING_H

#include "mir/read/assembly/mnemonic.h"

/* One instruction as written; a line of GFX11's paired instructions has two. */
typedef struct {
    const Token *name, *end; /* its operands lie between */
    const Token *comment;    /* or NULL */
} Statement;

typedef struct {
    Reader *reader;
    Function *fn;
    Block *block;
    uint32_t line;
    NameMap mnemonic_names; /* to positions in `mnemonics` */
    VEC(Mnemonic) mnemonics;
    VEC(Operand) operands; /* of the instruction being built */

    /* gfx1250 names VGPRs above 255 by two more bits for each of four operands. */
    uint8_t high_bits;    /* as `s_set_vgpr_msb` last set them */
    bool spells_out_high; /* comments give the whole numbers */
} Listing;

/* Adds an instruction with Listing.operands to the current block. */
Instr *statement_emit(Listing *listing, const Opcode *opcode, const char *text);
/* The statement as written, with its comment, and with single spaces. */
const char *statement_text(Listing *listing, const Statement *statement);
/* Fills Listing.operands and returns the opcode, or NULL after reporting an error. A label is an
 * operand of OPERAND_OTHER. */
const Opcode *statement_read(Listing *listing, const Statement *statement);
/* REG_NONE if there is no such register. */
Reg register_of(const Token *token);

/* Replaces each store or reload of a spill slot by pseudos, once the blocks are connected.
 * `are_marked` says that the compiler's comments tell them from other accesses. */
void spills_recover(Reader *reader, bool are_marked);

#endif
