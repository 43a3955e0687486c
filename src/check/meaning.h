/* What an instruction means to the checker, told from its opcode and the form of its operands. */
#ifndef REGSCOPE_CHECK_MEANING_H
#define REGSCOPE_CHECK_MEANING_H

#include "check/code.h"

/* As far as it can be told without knowing which implicit operands are only markers. It is not
 * for the accesses of check/slots.h. */
OperationKind instr_operation_kind(const Instr *instr);
/* Equal for a pure instruction and its remats, and for an anchor and its allocated form. */
uint32_t instr_shape(const Instr *instr, OperationKind kind);
/* For a scalar load, which may be rematerialised in part: its offset in bytes. Else 0. */
uint32_t instr_load_offset(const Instr *instr);
/* Whether dead-code elimination may delete it. */
bool instr_is_removable(const Instr *instr);

/* Whether a COPY can be expanded to it, as to a 16-bit or packed move. */
bool instr_could_be_copy(const Instr *instr);
/* Whether its result in one lane depends on its operands in the rest of the quad. */
bool instr_reads_quads(const Instr *instr);

typedef enum {
    LOGIC_NONE,
    LOGIC_MOVE,
    LOGIC_NOT,
    LOGIC_QUADS,
    LOGIC_AND,
    LOGIC_OR,
    LOGIC_XOR,
    LOGIC_AND_NOT,
    LOGIC_OR_NOT,
} LogicKind;

/* Arithmetic on lane masks. */
typedef struct {
    LogicKind kind;
    bool saves_exec; /* the second input is exec, which gets the result and goes to operand 0 */
} Logic;

typedef struct {
    uint64_t bits;
    uint64_t settled; /* the bits that follow from constants and exec, rather than from chance */
} Mask;

static inline Mask settled_mask(uint64_t bits)
{
    return (Mask){bits, ~(uint64_t)0};
}

Logic instr_logic(const Instr *instr);
Mask logic_apply(LogicKind kind, Mask first, Mask second);

#endif
