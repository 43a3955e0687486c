/* Gives each register and spill slot of a function its cells. */
#ifndef REGSCOPE_CHECK_CELLS_H
#define REGSCOPE_CHECK_CELLS_H

#include "check/code.h"

/* Fills what a Code says of cells, from its `fn` and `cell_bits`. */
void cells_number(Arena *arena, Code *code);
/* `op` is a register. */
Span operand_span(const Code *code, const Operand *op);

static inline bool cell_is_slot(const Code *code, Cell cell)
{
    return cell >= code->slot_cells[0];
}

static inline bool operand_is_register(const Operand *op)
{
    return op->kind == OPERAND_REG && op->reg != REG_NONE;
}

#endif
