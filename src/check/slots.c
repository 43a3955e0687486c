#include "check/slots.h"

#include "exec/writes.h"
#include "mir/read/module.h"

static const SlotAccess no_access = {.slot = NO_FRAME_OBJECT};

/* `text` is such as `(store (s32) into %stack.0 + 4, addrspace 5)`. */
static SlotAccess access_named(const Function *fn, const MemoryAccess *memory)
{
    const char *name = strstr(memory->text, "%stack.");
    if (!name)
        return no_access;
    name += strlen("%stack.");
    const char *rest = name + strspn(name, "0123456789");
    /* A dump gives no object a type, but names the program's own variables. */
    bool is_spill = fn->frame.items[memory->frame]->spill_slot ||
                    (function_input_kind(fn) == INPUT_DUMP && *rest != '.');
    if (!is_spill)
        return no_access;
    bool has_offset = strncmp(rest, " + ", 3) == 0;
    return (SlotAccess){memory->frame, has_offset ? (uint16_t)strtoul(rest + 3, NULL, 10) : 0,
                        memory->bytes};
}

SlotAccess instr_slot_access(const Function *fn, const Instr *instr)
{
    if (instr_has(instr, OPCODE_ANY_SPILL))
        return (SlotAccess){.slot = instr_spill_slot(instr)};
    const MemoryAccess *memory = instr->memory;
    if (instr->memory_count != 1 || memory->frame == NO_FRAME_OBJECT || !memory->text ||
        !memory->bytes || !instr->operand_count || !reg_is_physical(instr->operands[0].reg) ||
        !(opcode_starts(instr, "BUFFER_") || opcode_starts(instr, "SCRATCH_")))
        return no_access;
    /* Until the frame is laid out, this is an access of the program's own. */
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_FRAME)
            return no_access;
    return access_named(fn, memory);
}
