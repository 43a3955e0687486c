/* Putting the instructions that the log prints into the code. */
#include "base/memory.h"
#include "log/importer.h"
#include "mir/align.h"

Instr *read_logged_instr(Importer *im, Lines text)
{
    text = line_trimmed(text);
    text_clear(&im->scratch);
    text_add_bytes(&im->scratch, text.start, (size_t)lines_length(text));
    text_add(&im->scratch, "\n");
    return fragments_read(im->fragments, &im->scratch);
}

static void describe_slot(Function *fn, const Instr *instr)
{
    int32_t slot = instr_spill_slot(instr);
    FrameObject *object = slot == NO_FRAME_OBJECT ? NULL : fn->frame.items[slot];
    Reg reg = object ? instr->operands[0].reg : REG_NONE;
    if (!reg || object->spill_slot)
        return;
    EDIT(fn, object->spill_slot, true);
    EDIT(fn, object->sgpr_spill, instr_has(instr, OPCODE_SGPR_SPILL));
    EDIT(fn, object->size,
         reg_is_virtual(reg) ? function_vreg(fn, reg)->rc->bits / 8U : phys_word_count(reg) * 4);
}

static void enrol(Importer *im, Instr *instr)
{
    instr->id = im->fn->instr_count++;
    instr->step = im->fn->step;
    instr->line = 0;
    instr->role = (uint8_t)instr_guess_role(instr);
    describe_slot(im->fn, instr);
    record_effect(&im->recorder, (Effect){.kind = EFFECT_INSERTED, .instr = instr});
}

void code_add(Importer *im, Instr *instr, Block *block, Instr *before)
{
    instr_insert(im->fn, instr, block, before);
    enrol(im, instr);
}

void code_explain(Importer *im, const Instr *instr, Placement why)
{
    record_note(&im->recorder,
                (Note){.kind = NOTE_PLACED, .placed = {instr, instr->block->index, why}});
}

void code_drop(Importer *im, Instr *instr)
{
    instr_remove(im->fn, instr);
    record_effect(&im->recorder, (Effect){.kind = EFFECT_REMOVED, .instr = instr});
}

void code_swap(Importer *im, Instr *old, Instr *replacement)
{
    while (old->flags & INSTR_BUNDLED_WITH_NEXT)
        code_drop(im, old->next);
    instr_replace(im->fn, old, replacement);
    record_effect(&im->recorder, (Effect){.kind = EFFECT_REMOVED, .instr = old});
    enrol(im, replacement);
}

static bool name_one_place(const Operand *a, const Operand *b)
{
    if (a->kind == OPERAND_REG || b->kind == OPERAND_REG)
        return a->kind == b->kind && a->reg == b->reg && a->subreg == b->subreg;
    return a->kind != OPERAND_FRAME || b->kind != OPERAND_FRAME || a->imm == b->imm;
}

/* Other operands never change, and the log cuts register masks short. */
static Operand merged_operand(const Operand *ours, Operand theirs)
{
    if (ours->kind != OPERAND_REG && theirs.kind != OPERAND_REG)
        return name_one_place(ours, &theirs) ? *ours : theirs;
    if (reg_is_physical(theirs.reg))
        theirs.was = reg_is_virtual(ours->reg) ? ours->reg : ours->was;
    return theirs;
}

bool code_update(Importer *im, Instr *ours, const Instr *theirs)
{
    Function *fn = im->fn;
    bool renamed = strcmp(ours->opcode->name, theirs->opcode->name) != 0;
    bool moved = false;
    bool differs = renamed || ours->operand_count != theirs->operand_count;
    for (unsigned i = 0; i < MIN(ours->operand_count, theirs->operand_count); i++) {
        moved |= !name_one_place(&ours->operands[i], &theirs->operands[i]);
        differs |= ours->operands[i].flags != theirs->operands[i].flags;
        theirs->operands[i] = merged_operand(&ours->operands[i], theirs->operands[i]);
    }
    if (renamed)
        EDIT(fn, ours->opcode, theirs->opcode);
    if (moved && instr_has(ours, OPCODE_ANY_SPILL) && ours->memory_count == theirs->memory_count)
        EDIT(fn, ours->memory, theirs->memory);
    if (moved || differs)
        instr_set_operands(fn, ours, theirs->operands, theirs->operand_count);
    return renamed || moved;
}

/* The members of a bundle of copies differ only in the parts that they write. */
Instr *find_counterpart(Slot slot, const Instr *theirs)
{
    FOR_MEMBERS (member, slot_instr(slot))
        if (instrs_have_one_shape(member, theirs) &&
            (!member->operand_count || !theirs->operand_count ||
             member->operands[0].subreg == theirs->operands[0].subreg))
            return member;
    return NULL;
}
