/* Inserting and removing code on the allocator's behalf, so that the trace can tell of it.
 * In LLVM: MachineBasicBlock::SkipPHIsLabelsAndDebug and InsertPointAnalysis. */
#include "alloc/allocator.h"

Position position_at_top(Allocator *a, Block *block, Reg reg)
{
    Instr *end = prologue_end(a->options->rule, a->fn, block, reg);
    uint32_t length = 0;
    for (const Instr *instr = block->first; instr && instr != end; instr = instr->next)
        length += !instr_is_debug(instr);
    BoundaryNote boundary = {
        .end = end, .block = block->index, .length = length, .scalar = reg_is_scalar(a->fn, reg)};
    record_note(&a->recorder, (Note){.kind = NOTE_BOUNDARY, .boundary = boundary});
    return (Position){block, end};
}

Slot last_insertion_point(Slot *cache, const Block *block)
{
    if (!cache[block->index]) {
        const Instr *terminator = block_first_terminator(block);
        cache[block->index] = terminator ? instr_slot(terminator) : block->end;
    }
    return cache[block->index];
}

const char *debug_location_from(const Instr *instr)
{
    while (instr && instr_is_debug(instr))
        instr = instr->next;
    return instr && instr->suffix ? strstr(instr->suffix, "debug-location") : NULL;
}

static void record_insertion(Allocator *a, const Instr *instr, Placement why)
{
    record_effect(&a->recorder, (Effect){.kind = EFFECT_INSERTED, .instr = instr});
    if (why != PLACED_BY_PASS)
        record_note(&a->recorder,
                    (Note){.kind = NOTE_PLACED, .placed = {instr, instr->block->index, why}});
}

void code_insert(Allocator *a, Instr *instr, InstrRole role, Position where, Placement why)
{
    instr->role = (uint8_t)role;
    instr_insert(a->fn, instr, where.block, where.before);
    record_insertion(a, instr, why);
}

void code_replace(Allocator *a, Instr *old, Instr *replacement, InstrRole role, Placement why)
{
    replacement->role = (uint8_t)role;
    instr_replace(a->fn, old, replacement);
    record_effect(&a->recorder, (Effect){.kind = EFFECT_REMOVED, .instr = old});
    record_insertion(a, replacement, why);
}

void code_remove(Allocator *a, Instr *instr)
{
    instr_remove(a->fn, instr);
    record_effect(&a->recorder, (Effect){.kind = EFFECT_REMOVED, .instr = instr});
}

void code_remove_bundle(Allocator *a, Instr *first)
{
    while (first->flags & INSTR_BUNDLED_WITH_NEXT)
        code_remove(a, first->next);
    code_remove(a, first);
}

Instr *code_build(Allocator *a, const Opcode *opcode, const Operand *operands, unsigned count)
{
    VEC(Operand) all = {0};
    for (unsigned i = 0; i < count; i++)
        if (!(operands[i].flags & OPERAND_IMPLICIT))
            vec_push(all, operands[i]);
    for (unsigned i = 0; i < opcode->implicit_def_count + opcode->implicit_use_count; i++) {
        unsigned flags = OPERAND_IMPLICIT | (i < opcode->implicit_def_count ? OPERAND_DEF : 0);
        vec_push(all, operand_reg(opcode_implicit_register(opcode, i), 0, flags));
    }
    for (unsigned i = 0; i < count; i++)
        if (operands[i].flags & OPERAND_IMPLICIT)
            vec_push(all, operands[i]);
    Instr *instr = instr_new(a->fn, opcode, all.items, all.count);
    vec_free(all);
    return instr;
}
