/* Questions about lowered operations. */
#include "check/code.h"

#include "check/cells.h"
#include "check/slots.h"
#include "mir/read/module.h"

#include <stdio.h>

const Span *operation_span(const Code *code, const Operation *op, unsigned position)
{
    const Span *spans = operation_writes(code, op);
    for (unsigned i = 0; i < (unsigned)op->write_count + op->read_count; i++)
        if (spans[i].position == position)
            return &spans[i];
    return NULL;
}

bool operation_writes_cell(const Code *code, const Operation *op, Cell cell)
{
    FOR_WRITES (span, code, op)
        if (span_has(span, cell))
            return op->kind != DOES_UNDEFINE;
    return false;
}

bool operation_is_masked(const Code *code, const Operation *op)
{
    if (op->whole_wave || op->kind == DOES_UNDEFINE)
        return false;
    FOR_WRITES (span, code, op)
        if (!span->scalar)
            return op->kind != DOES_MOVE || span->first != operation_reads(code, op)->first;
    return false;
}

const char *operation_noun(const Operation *op)
{
    if (op->kind == DOES_MOVE &&
        (op->instr->memory_count || instr_has(op->instr, OPCODE_ANY_SPILL)))
        return operand_is_def(op->instr->operands) ? "the reload" : "the store";
    if (op->instr && instr_has(op->instr, OPCODE_CALL))
        return "the call";
    switch (op->kind) {
    case DOES_MOVE:
        return "the copy";
    case DOES_LANE_WRITE:
        return "the lane write";
    case DOES_LANE_READ:
        return "the lane read";
    default:
        return op->instr && op->instr->role == ROLE_REMAT ? "the remat" : "the write";
    }
}

RegName span_name(const Code *code, const Operation *op, const Span *span)
{
    RegName name = {"a register"};
    if (!op->instr || span->position >= op->instr->operand_count)
        return span->first == code->exec.first ? phys_name(special_regs.exec) : name;
    const Operand *operand = &op->instr->operands[span->position];
    bool is_slot = span->count && cell_is_slot(code, span->first);
    if (is_slot && function_input_kind(code->fn) == INPUT_ASSEMBLY)
        return (RegName){"its stack slot"};
    if (is_slot)
        snprintf(name.text, sizeof name.text, "%%stack.%u",
                 code->fn->frame.items[instr_slot_access(code->fn, op->instr).slot]->label);
    else if (function_input_kind(code->fn) == INPUT_ASSEMBLY)
        name = phys_short_name(operand->reg);
    else
        name = reg_name(code->fn, operand->reg);
    return name;
}
