/* Opcodes. An opcode is a pointer to its description, so equal opcodes compare equal. */
#ifndef REGSCOPE_TARGET_OPCODES_H
#define REGSCOPE_TARGET_OPCODES_H

#include "base/arena.h"
#include "target/classes.h"
#include "target/subtarget.h"

typedef uint64_t OpcodeFlags;
#define OPCODE_TERMINATOR ((OpcodeFlags)1 << 0)
#define OPCODE_BRANCH ((OpcodeFlags)1 << 1)
#define OPCODE_BARRIER ((OpcodeFlags)1 << 2) /* control never falls through it */
#define OPCODE_CALL ((OpcodeFlags)1 << 3)
#define OPCODE_RETURN ((OpcodeFlags)1 << 4)
#define OPCODE_MAY_LOAD ((OpcodeFlags)1 << 5)
#define OPCODE_MAY_STORE ((OpcodeFlags)1 << 6)
#define OPCODE_SIDE_EFFECTS ((OpcodeFlags)1 << 7)
#define OPCODE_MAY_RAISE_FP ((OpcodeFlags)1 << 8)
#define OPCODE_NOT_DUPLICABLE ((OpcodeFlags)1 << 9)
#define OPCODE_REMATERIALISABLE ((OpcodeFlags)1 << 10)
#define OPCODE_CHEAP ((OpcodeFlags)1 << 11) /* as cheap as a move */
#define OPCODE_COMPARE ((OpcodeFlags)1 << 12)
#define OPCODE_CONVERGENT ((OpcodeFlags)1 << 13)
#define OPCODE_VARIADIC ((OpcodeFlags)1 << 14)
#define OPCODE_META ((OpcodeFlags)1 << 15)    /* emits no machine code */
#define OPCODE_DEBUG ((OpcodeFlags)1 << 16)   /* DBG_* and PSEUDO_PROBE, which get no slot index */
#define OPCODE_LABEL ((OpcodeFlags)1 << 17)   /* labels and CFI_INSTRUCTION */
#define OPCODE_GENERIC ((OpcodeFlags)1 << 18) /* G_* */
#define OPCODE_SALU ((OpcodeFlags)1 << 19)
#define OPCODE_VALU ((OpcodeFlags)1 << 20)
#define OPCODE_SMEM ((OpcodeFlags)1 << 21)
#define OPCODE_VECTOR_MEMORY ((OpcodeFlags)1 << 22) /* buffer, image, flat, LDS and export */
#define OPCODE_PLAIN_VOP ((OpcodeFlags)1 << 23)     /* VOP1, VOP2, VOP3 or SDWA */
#define OPCODE_MFMA ((OpcodeFlags)1 << 24)
#define OPCODE_IMAGE ((OpcodeFlags)1 << 25)
/* The spill pseudos. A save has OPCODE_MAY_STORE and a restore OPCODE_MAY_LOAD. */
#define OPCODE_SGPR_SPILL ((OpcodeFlags)1 << 26)   /* SI_SPILL_S<n>_SAVE and _RESTORE */
#define OPCODE_WWM_SPILL ((OpcodeFlags)1 << 27)    /* SI_SPILL_WWM_* */
#define OPCODE_VECTOR_SPILL ((OpcodeFlags)1 << 28) /* SI_SPILL_{V,A,AV}<n>_* */
#define OPCODE_UNKNOWN ((OpcodeFlags)1 << 29)      /* not in the tables; has side effects too */
#define OPCODE_ANY_SPILL (OPCODE_SGPR_SPILL | OPCODE_WWM_SPILL | OPCODE_VECTOR_SPILL)

/* The opcodes that the engine tests or builds. The rest are OP_OTHER. */
#define KNOWN_OPCODES(X)                                                                           \
    X(PHI)                                                                                         \
    X(COPY) X(WWM_COPY) X(KILL) X(IMPLICIT_DEF) X(BUNDLE) X(INLINEASM) X(INLINEASM_BR)             \
        X(SUBREG_TO_REG) X(INSERT_SUBREG) X(REG_SEQUENCE) X(DBG_VALUE) X(DBG_VALUE_LIST)           \
            X(SI_SPILL_S32_TO_VGPR) X(SI_RESTORE_S32_FROM_VGPR) X(ENTER_STRICT_WWM)                \
                X(ENTER_STRICT_WQM) X(EXIT_STRICT_WWM) X(EXIT_STRICT_WQM) X(S_MOV_B32)             \
                    X(S_MOV_B64) X(S_AND_B32) X(S_AND_B64) X(S_AND_SAVEEXEC_B32)                   \
                        X(S_AND_SAVEEXEC_B64) X(S_OR_SAVEEXEC_B32) X(S_OR_SAVEEXEC_B64)            \
                            X(V_READFIRSTLANE_B32) X(V_READLANE_B32) X(V_WRITELANE_B32)            \
                                X(S_LOAD_DWORDX4_IMM) X(S_LOAD_DWORDX8_IMM) X(S_LOAD_DWORDX16_IMM)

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
} Opcode;

const Opcode *opcode_by_name(const char *name, size_t length); /* NULL if the tables lack it */
const Opcode *opcode_known(KnownOpcode known);
/* A cautious description for an opcode that the tables lack, guessed from its name. */
const Opcode *opcode_invent(Arena *arena, const char *name, size_t length);

/* The declared implicit operands: defs first, then uses. */
Reg opcode_implicit_register(const Opcode *opcode, unsigned position);
/* The class that explicit operand `position` must lie in, or NULL. */
const RegClass *opcode_operand_class(const Opcode *opcode, unsigned position,
                                     const Subtarget *subtarget);
/* The def that the use at `position` is tied to, or -1. */
int opcode_tied_def(const Opcode *opcode, unsigned position);
bool opcode_early_clobber(const Opcode *opcode, unsigned position);

#endif
