/* Editing the replay's code into the compiler's. It goes through the journal like any step, so the
 * user can seek across it. Nothing that is kept may point into the dump. */
#include "alloc/follow/follower.h"
#include "base/map.h"
#include "base/memory.h"

typedef struct {
    Allocator *a;
    Pair pair;
    int32_t *frames; /* by position in their frame: the one in ours */
    Reg *vregs;      /* likewise, once it is needed */
    VEC(Operand) operands;
} Adoption;

/* ---- Stack objects and registers ---- */

static void adopt_frame_object(Function *fn, FrameObject *ours, const FrameObject *theirs)
{
    if (ours->dead != theirs->dead && ours->step)
        EDIT(fn, ours->dead, theirs->dead);
    if (theirs->dead || !ours->step)
        return;
    EDIT(fn, ours->size, theirs->size);
    EDIT(fn, ours->alignment, theirs->alignment);
    EDIT(fn, ours->sgpr_spill, theirs->sgpr_spill);
    EDIT(fn, ours->spill_slot, true);
}

static void adopt_frame(Adoption *adoption)
{
    Function *fn = adoption->a->fn;
    const Function *theirs = adoption->pair.theirs;
    Map positions = {0}; /* by the compiler's number, from 1 */
    for (uint32_t i = 0; i < fn->frame.count; i++)
        *map_at(&positions, llvm_frame_number(adoption->pair.reference, fn, i)) = i + 1;
    bool *kept = NEW_ARRAY(bool, fn->frame.count + theirs->frame.count + 1);
    for (uint32_t i = 0; i < theirs->frame.count; i++) {
        const FrameObject *object = theirs->frame.items[i];
        int32_t position = (int32_t)map_get(&positions, object->label) - 1;
        if (position < 0 && object->dead && object->label < fn->next_frame_label &&
            !reference_compile(adoption->pair.reference)->read_mir)
            continue;
        if (position < 0)
            position = frame_object_new(fn, object->size, object->alignment);
        adopt_frame_object(fn, fn->frame.items[position], object);
        adoption->frames[i] = position;
        kept[position] = true;
    }
    for (uint32_t i = 0; i < fn->frame.count; i++)
        if (!kept[i] && fn->frame.items[i]->step && !fn->frame.items[i]->dead)
            EDIT(fn, fn->frame.items[i]->dead, true);
    free(kept);
    map_free(&positions);
}

static Reg our_register(Adoption *adoption, Reg reg)
{
    if (!reg_is_virtual(reg))
        return reg;
    Reg *known = &adoption->vregs[vreg_index(reg)];
    if (*known)
        return *known;
    Function *fn = adoption->a->fn;
    const Vreg *theirs = function_vreg(adoption->pair.theirs, reg);
    Reg named = theirs->name ? function_find_vreg(fn, theirs->name) : REG_NONE;
    uint32_t index = named ? vreg_index(named) : theirs->label;
    while (fn->vregs.count <= index)
        vreg_new(fn, theirs->rc)->fate = FATE_ERASED;
    Vreg *ours = fn->vregs.items[index];
    if (theirs->rc && ours->rc != theirs->rc)
        EDIT(fn, ours->rc, theirs->rc);
    return *known = ours->reg;
}

/* ---- Instructions ---- */

static Operand our_operand(Adoption *adoption, const Operand *theirs, const Operand *old)
{
    Arena *arena = &adoption->a->fn->arena;
    if (theirs->kind == OPERAND_REG) {
        Operand op =
            operand_reg(our_register(adoption, theirs->reg), theirs->subreg, theirs->flags);
        op.tied = theirs->tied;
        op.was = old && old->reg == op.reg ? old->was : REG_NONE;
        return op;
    }
    if (theirs->kind == OPERAND_FRAME)
        return operand_frame(adoption->frames[theirs->imm]);
    /* MIR's spelling is the one that llc can read back. */
    if (old && old->kind != OPERAND_REG)
        return *old;
    Operand op = *theirs;
    op.text = arena_text(arena, op.text);
    if (op.kind == OPERAND_REGMASK)
        op.mask = arena_copy(arena, op.mask, regmask_words() * sizeof(uint32_t));
    return op;
}

/* Fills Adoption.operands, and returns whether they differ from those of `old`. */
static bool translate_operands(Adoption *adoption, const Instr *theirs, const Instr *old)
{
    bool differ = !old || old->operand_count != theirs->operand_count;
    adoption->operands.count = 0;
    for (unsigned i = 0; i < theirs->operand_count; i++) {
        const Operand *was = old && i < old->operand_count ? &old->operands[i] : NULL;
        Operand op = our_operand(adoption, &theirs->operands[i], was);
        differ = differ || op.kind != was->kind || op.reg != was->reg || op.flags != was->flags ||
                 op.subreg != was->subreg || (op.kind == OPERAND_FRAME && op.imm != was->imm);
        vec_push(adoption->operands, op);
    }
    return differ;
}

static void adopt_memory(Adoption *adoption, Instr *instr, const Instr *theirs)
{
    Arena *arena = &adoption->a->fn->arena;
    MemoryAccess *memory = ARENA_ARRAY(arena, MemoryAccess, theirs->memory_count);
    for (unsigned i = 0; i < theirs->memory_count; i++) {
        memory[i] = theirs->memory[i];
        memory[i].text = arena_text(arena, memory[i].text);
        if (memory[i].frame != NO_FRAME_OBJECT)
            memory[i].frame = adoption->frames[memory[i].frame];
    }
    instr->memory = memory;
    instr->memory_count = theirs->memory_count;
}

static Instr *insert_theirs(Adoption *adoption, const Instr *theirs, Position where)
{
    Function *fn = adoption->a->fn;
    const Opcode *opcode = theirs->opcode;
    if (instr_has(theirs, OPCODE_UNKNOWN))
        opcode = opcode_invent(&fn->arena, opcode->name, strlen(opcode->name));
    translate_operands(adoption, theirs, NULL);
    Instr *instr = instr_new(fn, opcode, adoption->operands.items, adoption->operands.count);
    instr->prefix = arena_text(&fn->arena, theirs->prefix);
    instr->flags = theirs->flags & (INSTR_NO_FP_EXCEPT | INSTR_SPLIT_COPY);
    adopt_memory(adoption, instr, theirs);
    code_insert(adoption->a, instr, instr_guess_role(theirs), where, PLACED_BY_PASS);
    return instr;
}

/* ---- Blocks ---- */

static RegisterMatch judge(const void *pair, const Operand *ours, const Operand *theirs)
{
    return registers_agree(pair, ours->reg, theirs->reg) ? REGISTERS_AGREE : REGISTERS_MAY_AGREE;
}

/* An instruction that the replay made stays only if it is just what the compiler made, so that no
 * step is blamed for another one. */
static bool stays(const Adoption *adoption, const Instr *ours, const Instr *partner)
{
    const unsigned bundling = INSTR_BUNDLED_WITH_PREV | INSTR_BUNDLED_WITH_NEXT;
    return partner && (ours->flags & bundling) == (partner->flags & bundling) &&
           (!ours->step || instrs_agree(&adoption->pair, ours, partner));
}

static void remove_strays(Adoption *adoption, Block *block, const Instr **partners)
{
    Instrs strays = {0};
    FOR_INSTRS (instr, block)
        if (!instr_is_debug(instr) && !stays(adoption, instr, partners[instr->id]))
            vec_push(strays, instr);
    FOR_EACH (instr, strays)
        code_remove(adoption->a, *instr);
    vec_free(strays);
}

static void fill_block(Adoption *adoption, Block *block, const Instr **partners)
{
    Function *fn = adoption->a->fn;
    const Block *other = adoption->pair.theirs->blocks.items[block->index];
    Instr *next = block->first;
    FOR_INSTRS (theirs, other) {
        if (instr_is_debug(theirs))
            continue;
        while (next && instr_is_debug(next))
            next = next->next;
        Instr *instr = next;
        if (!next || partners[next->id] != theirs) {
            instr = insert_theirs(adoption, theirs, (Position){block, next});
        } else {
            if (translate_operands(adoption, theirs, instr))
                instr_set_operands(fn, instr, adoption->operands.items, adoption->operands.count);
            next = next->next;
        }
        if (theirs->flags & INSTR_BUNDLED_WITH_PREV && instr->prev)
            instr_bundle_with_previous(fn, instr);
        else if (!instr->entry)
            numbering_add(fn, instr, NUMBER_EARLY);
    }
    if (block->live_ins.count || other->live_ins.count)
        EDIT_ITEMS(fn, block->live_ins, other->live_ins.items, other->live_ins.count);
}

void adopt_code(Allocator *a, const Function *theirs)
{
    Function *fn = a->fn;
    Adoption adoption = {.a = a,
                         .pair = {a->follower->reference, fn, theirs},
                         .frames = NEW_ARRAY(int32_t, theirs->frame.count + 1),
                         .vregs = NEW_ARRAY(Reg, theirs->vregs.count + 1)};
    const Instr **partners = align_code(fn, theirs, judge, &adoption.pair);
    FOR_BLOCKS (block, fn)
        remove_strays(&adoption, block, partners);
    adopt_frame(&adoption);
    FOR_BLOCKS (block, fn)
        fill_block(&adoption, block, partners);
    free((void *)partners);
    free(adoption.frames);
    free(adoption.vregs);
    vec_free(adoption.operands);
}
