/* The properties of opcodes. The generator shares this file. */
#ifndef REGSCOPE_TARGET_OPCODE_FLAGS_H
#define REGSCOPE_TARGET_OPCODE_FLAGS_H

#include <stdint.h>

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
#define OPCODE_DEBUG ((OpcodeFlags)1 << 13)   /* DBG_* and PSEUDO_PROBE, which get no slot index */
#define OPCODE_LABEL ((OpcodeFlags)1 << 14)   /* labels and CFI_INSTRUCTION */
#define OPCODE_GENERIC ((OpcodeFlags)1 << 15) /* G_* */
#define OPCODE_SALU ((OpcodeFlags)1 << 16)
#define OPCODE_VALU ((OpcodeFlags)1 << 17)
#define OPCODE_SMEM ((OpcodeFlags)1 << 18)
#define OPCODE_VECTOR_MEMORY ((OpcodeFlags)1 << 19) /* buffer, image, flat, LDS and export */
#define OPCODE_PLAIN_VOP ((OpcodeFlags)1 << 20)     /* VOP1, VOP2, VOP3 or SDWA */
#define OPCODE_MFMA ((OpcodeFlags)1 << 21)
#define OPCODE_IMAGE ((OpcodeFlags)1 << 22)
/* The spill pseudos. A save has OPCODE_MAY_STORE and a restore OPCODE_MAY_LOAD. */
#define OPCODE_SGPR_SPILL ((OpcodeFlags)1 << 23)   /* SI_SPILL_S<n>_SAVE and _RESTORE */
#define OPCODE_WWM_SPILL ((OpcodeFlags)1 << 24)    /* SI_SPILL_WWM_* */
#define OPCODE_VECTOR_SPILL ((OpcodeFlags)1 << 25) /* SI_SPILL_{V,A,AV}<n>_* */
#define OPCODE_UNKNOWN ((OpcodeFlags)1 << 26)      /* not in the tables; has side effects too */
#define OPCODE_VGPR_MFMA ((OpcodeFlags)1 << 27)    /* accumulates in VGPRs, and has an AGPR form */
#define OPCODE_ANY_SPILL (OPCODE_SGPR_SPILL | OPCODE_WWM_SPILL | OPCODE_VECTOR_SPILL)

#endif
