/* The state of reading one function of assembly. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_LISTING_H
#define REGSCOPE_MIR_READ_ASSEMBLY_LISTING_H

#include "mir/read/assembly/mnemonic.h"

/* One instruction as written; a line of GFX11's paired instructions has two. */
typedef struct {
    const Token *name, *end; /* its operands lie between */
    const Token *comment;    /* or NULL */
} Statement;

/* An address in scratch memory, or an SGPR's value that may become one. */
typedef struct {
    Reg base; /* REG_NONE for a constant */
    int64_t offset;
} Address;

typedef struct {
    Address value;
    const Block *known_in; /* the block in which the SGPR was last set to `value`; or NULL */
} Tracked;

enum {
    TRACKED_SGPRS = 106
};

typedef struct {
    Reader *reader;
    Function *fn;
    Block *block;
    uint32_t line;
    NameMap mnemonic_names; /* to positions in `mnemonics` */
    VEC(Mnemonic) mnemonics;
    VEC(Operand) operands; /* of the instruction being built */

    bool spills_are_marked; /* by comments; if not, any fixed place in scratch is a spill slot */
    uint32_t marked_ahead;  /* instructions left in a clause that was marked as a whole */
    NameMap slots;          /* from an address to a position in Function.frame */
    Tracked sgprs[TRACKED_SGPRS];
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

/* If the statement, whose operands have been read, stores or reloads a spill slot, adds a spill
 * pseudo for each word and returns true. Slots are single words, since their bounds are lost. */
bool spills_add(Listing *listing, const Statement *statement);
/* Follows the SGPRs that hold offsets too large for an instruction, and marked clauses. */
void spills_observe(Listing *listing, const Statement *statement, const Instr *instr);

#endif
