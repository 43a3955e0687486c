#include "mir/function.h"

#include "base/memory.h"

#include <stdio.h>

Function *function_new(const char *name, size_t length)
{
    Function *fn = NEW(Function);
    fn->name = arena_string(&fn->arena, name, length);
    fn->phys_mentions = NEW_ARRAY(Operand *, phys_count);
    fn->info.scratch_rsrc = special_regs.private_rsrc_reg;
    fn->info.stack_pointer = special_regs.sp_reg;
    fn->info.frame_pointer = special_regs.fp_reg;
    return fn;
}

void function_free(Function *fn)
{
    if (!fn)
        return;
    free((void *)fn->phys_mentions);
    arena_free(&fn->arena);
    free(fn);
}

Block *function_add_block(Function *fn, uint32_t label)
{
    Block *block = ARENA_NEW(&fn->arena, Block);
    block->index = block->number = fn->blocks.count;
    block->label = label;
    vec_push_in(&fn->arena, fn->blocks, block);
    return block;
}

void function_add_edge(Function *fn, Block *from, Block *to, uint32_t probability)
{
    vec_push_in(&fn->arena, from->successors, (Edge){to, probability});
    vec_push_in(&fn->arena, to->predecessors, from);
}

int compare_block_numbers(const void *a, const void *b)
{
    return COMPARE((*(Block *const *)a)->number, (*(Block *const *)b)->number);
}

bool function_has_virtual_registers(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (reg_is_virtual(op->reg) && !(op->flags & OPERAND_DEBUG))
                    return true;
    return false;
}

Instr *block_first_terminator(const Block *block)
{
    Instr *first = NULL;
    for (Instr *instr = block->last; instr; instr = instr->prev) {
        instr = bundle_first(instr);
        if (bundle_has(instr, OPCODE_TERMINATOR))
            first = instr;
        else if (!instr_is_debug(instr))
            break;
    }
    return first;
}

RegName reg_name(const Function *fn, Reg reg)
{
    if (!reg_is_virtual(reg))
        return phys_name(reg);
    RegName name;
    const Vreg *vreg = function_vreg(fn, reg);
    if (vreg->name)
        snprintf(name.text, sizeof name.text, "%%%s", vreg->name);
    else
        snprintf(name.text, sizeof name.text, "%%%u", vreg->label);
    return name;
}

Reg function_find_vreg(const Function *fn, const char *name)
{
    name += name[0] == '%';
    char *rest = NULL;
    unsigned long long label = strtoull(name, &rest, 10);
    bool numeric = name[0] >= '0' && name[0] <= '9' && !*rest;
    FOR_EACH (entry, fn->vregs) {
        const Vreg *vreg = *entry;
        if (vreg->name ? strcmp(vreg->name, name) == 0 : numeric && vreg->label == label)
            return vreg->reg;
    }
    return REG_NONE;
}

bool reg_is_scalar(const Function *fn, Reg reg)
{
    if (reg_is_virtual(reg)) {
        const RegClass *rc = function_vreg(fn, reg)->rc;
        return rc && class_is_scalar(rc);
    }
    return reg && phys_info(reg)->bank != BANK_VGPR && phys_info(reg)->bank != BANK_AGPR;
}

bool reg_is_wwm(const Function *fn, Reg reg)
{
    if (reg_is_virtual(reg))
        return function_vreg(fn, reg)->wwm;
    return numbers_find(&fn->info.wwm_reserved, reg) >= 0;
}
