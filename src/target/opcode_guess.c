/* Descriptions for the opcodes of other LLVM versions and forks. */
#include "base/memory.h"
#include "target/opcodes.h"

#include <fnmatch.h>

#define MEMORY (OPCODE_MAY_LOAD | OPCODE_MAY_STORE)

/* The first pattern that matches decides. */
static const struct {
    const char *pattern;
    OpcodeFlags flags;
} guesses[] = {
    {"G_*", OPCODE_GENERIC | MEMORY},
    {"DBG_*", OPCODE_DEBUG},
    {"SI_SPILL_WWM_*_SAVE", OPCODE_WWM_SPILL | OPCODE_VALU | OPCODE_MAY_STORE},
    {"SI_SPILL_WWM_*_RESTORE", OPCODE_WWM_SPILL | OPCODE_VALU | OPCODE_MAY_LOAD},
    {"SI_SPILL_S*_SAVE", OPCODE_SGPR_SPILL | OPCODE_SALU | OPCODE_MAY_STORE},
    {"SI_SPILL_S*_RESTORE", OPCODE_SGPR_SPILL | OPCODE_SALU | OPCODE_MAY_LOAD},
    {"SI_SPILL_*_SAVE", OPCODE_VECTOR_SPILL | OPCODE_VALU | OPCODE_MAY_STORE},
    {"SI_SPILL_*_RESTORE", OPCODE_VECTOR_SPILL | OPCODE_VALU | OPCODE_MAY_LOAD},
    {"S_*_term", OPCODE_SALU | OPCODE_TERMINATOR},
    {"V_*_term", OPCODE_VALU | OPCODE_TERMINATOR},
    {"S_CBRANCH_*", OPCODE_SALU | OPCODE_TERMINATOR | OPCODE_BRANCH},
    {"S_BRANCH*", OPCODE_SALU | OPCODE_TERMINATOR | OPCODE_BRANCH | OPCODE_BARRIER},
    {"S_ENDPGM*", OPCODE_SALU | OPCODE_TERMINATOR | OPCODE_RETURN | OPCODE_BARRIER},
    {"SI_TCRETURN*", OPCODE_CALL | OPCODE_TERMINATOR | OPCODE_RETURN | OPCODE_BARRIER},
    {"S_*LOAD_*", OPCODE_SMEM | OPCODE_MAY_LOAD},
    {"S_*", OPCODE_SALU},
    {"V_*", OPCODE_VALU},
    {"IMAGE_*", OPCODE_VECTOR_MEMORY | OPCODE_IMAGE | MEMORY},
    {"*BUFFER_*", OPCODE_VECTOR_MEMORY | MEMORY},
    {"FLAT_*", OPCODE_VECTOR_MEMORY | MEMORY},
    {"GLOBAL_*", OPCODE_VECTOR_MEMORY | MEMORY},
    {"SCRATCH_*", OPCODE_VECTOR_MEMORY | MEMORY},
    {"DS_*", OPCODE_VECTOR_MEMORY | MEMORY},
    {"*", MEMORY},
};

const Opcode *opcode_invent(Arena *arena, const char *name, size_t length)
{
    Opcode *opcode = ARENA_NEW(arena, Opcode);
    opcode->name = arena_string(arena, name, length);
    size_t row = 0;
    while (row + 1 < COUNT_OF(guesses) && fnmatch(guesses[row].pattern, opcode->name, 0) != 0)
        row++;
    opcode->flags = guesses[row].flags | OPCODE_UNKNOWN | OPCODE_SIDE_EFFECTS;
    return opcode;
}
