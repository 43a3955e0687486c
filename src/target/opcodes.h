/* Opcodes. An opcode is a pointer to its description, so equal opcodes compare equal. */
#ifndef REGSCOPE_TARGET_OPCODES_H
#define REGSCOPE_TARGET_OPCODES_H

#include "base/arena.h"
#include "target/classes.h"
#include "target/opcode_flags.h"
#include "target/subtarget.h"

/* The opcodes that the engine tests or builds. The rest are OP_OTHER. */
/* clang-format off */
#define KNOWN_OPCODES(X) \
    X(PHI) X(COPY) X(WWM_COPY) X(KILL) X(IMPLICIT_DEF) X(BUNDLE) X(INLINEASM) X(INLINEASM_BR) \
    X(SUBREG_TO_REG) \
    X(SI_SPILL_S32_TO_VGPR) X(SI_RESTORE_S32_FROM_VGPR) X(ENTER_STRICT_WWM) X(ENTER_STRICT_WQM) \
    X(EXIT_STRICT_WWM) X(EXIT_STRICT_WQM) X(S_MOV_B32) X(S_MOV_B64) X(S_AND_B32) X(S_AND_B64) \
    X(S_AND_SAVEEXEC_B32) X(S_AND_SAVEEXEC_B64) X(S_OR_SAVEEXEC_B32) X(S_OR_SAVEEXEC_B64) \
    X(V_READFIRSTLANE_B32) X(V_READLANE_B32) X(V_WRITELANE_B32) X(S_LOAD_DWORDX4_IMM) \
    X(S_LOAD_DWORDX8_IMM) X(S_LOAD_DWORDX16_IMM)
/* clang-format on */

#define KNOWN_OPCODE_ENUMERATOR(name) OP_##name,
typedef enum {
    OP_OTHER,
    KNOWN_OPCODES(KNOWN_OPCODE_ENUMERATOR) OP_COUNT
} KnownOpcode;

typedef struct Opcode {
    const char *name;
    OpcodeFlags flags;
    uint8_t known;         /* KnownOpcode */
    uint8_t operand_count; /* declared explicit operands, defs included */
    uint8_t def_count;
    uint8_t implicit_def_count, implicit_use_count;
    const struct OpcodeShape *shape; /* for the functions below; NULL if the tables lack it */
} Opcode;

const Opcode *opcode_by_name(const char *name, size_t length); /* NULL if the tables lack it */
const Opcode *opcode_known(KnownOpcode known);
/* A cautious description for an opcode that the tables lack, guessed from its name. */
const Opcode *opcode_invent(Arena *arena, const char *name, size_t length);

/* The pseudo that stores or reloads a register of class `rc`. */
const Opcode *opcode_spill(const RegClass *rc, bool wwm, bool store, const Subtarget *subtarget);
/* The same operation as an OPCODE_VGPR_MFMA, with its accumulator and result in AGPRs. */
const Opcode *opcode_agpr_form(const Opcode *opcode);

/* The name of each opcode, with `index` below `opcode_count`. */
typedef struct {
    char text[128];
} OpcodeName;
extern const uint32_t opcode_count;
OpcodeName opcode_name_at(uint32_t index);

/* The declared implicit operands: defs first, then uses. */
Reg opcode_implicit_register(const Opcode *opcode, unsigned position);
/* The class that explicit operand `position` must lie in, or NULL. */
const RegClass *opcode_operand_class(const Opcode *opcode, unsigned position,
                                     const Subtarget *subtarget);
/* The def that the use at `position` is tied to, or -1. */
int opcode_tied_def(const Opcode *opcode, unsigned position);
bool opcode_early_clobber(const Opcode *opcode, unsigned position);
/* How many addresses an image instruction in the non-sequential encoding of GFX10 or GFX11 has,
 * from operand `*first` on. 0 for any other opcode. */
unsigned opcode_image_addresses(const Opcode *opcode, unsigned *first);

#endif
