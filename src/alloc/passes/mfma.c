/* A matrix multiply (MFMA) can accumulate in VGPRs or in AGPRs. Where one in VGPRs is copied to or
 * from AGPRs, this pass moves it there, so that the copy can vanish. An MFMA's accumulator and its
 * result share a bank, so the whole chain that they link moves, or none of it.
 * In LLVM: AMDGPURewriteAGPRCopyMFMA. */
#include "alloc/constraints.h"
#include "alloc/matrix.h"
#include "alloc/passes/passes.h"
#include "alloc/registers.h"
#include "base/memory.h"

#include <stdio.h>

enum {
    MFMA_RESULT = 0,
    MFMA_ACCUMULATOR = 3
};

typedef struct {
    Allocator *a;
    Vregs members; /* of the chain in hand, in the order found */
    Instrs mfmas;
    Regs homes; /* where the members were */
    Vregs pending;
    uint32_t *member_of; /* by register; counts while it equals `chain` */
    uint32_t chain;
    bool moved_any;
} Chains;

static bool has_agpr_form(const Instr *instr)
{
    return instr_has(instr, OPCODE_VGPR_MFMA) && instr->operand_count > MFMA_ACCUMULATOR;
}

static bool add_member(Chains *chains, Reg reg)
{
    if (!reg_is_virtual(reg) || !vreg_is_assigned(vreg_of(chains->a, reg)))
        return false;
    if (chains->member_of[vreg_index(reg)] != chains->chain) {
        chains->member_of[vreg_index(reg)] = chains->chain;
        vec_push(chains->members, vreg_of(chains->a, reg));
        vec_push(chains->pending, vreg_of(chains->a, reg));
    }
    return true;
}

static bool add_mfma(Chains *chains, const Operand *op)
{
    Instr *mfma = op->instr;
    const RegClass *allowed = opcode_operand_class(opcode_agpr_form(mfma->opcode),
                                                   operand_position(op), &chains->a->fn->subtarget);
    const Operand *accumulator = &mfma->operands[MFMA_ACCUMULATOR];
    if (!allowed || !allowed->has_agprs || !add_member(chains, mfma->operands[MFMA_RESULT].reg) ||
        (accumulator->kind == OPERAND_REG && !add_member(chains, accumulator->reg)))
        return false;
    if (instr_first_visit(chains->a, mfma))
        vec_push(chains->mfmas, mfma);
    return true;
}

/* Whether all its operands would accept AGPRs once the MFMAs among them, now added, are changed. */
static bool follow_member(Chains *chains, const Vreg *vreg)
{
    const Function *fn = chains->a->fn;
    const RegClass *allowed = class_widest_here(chains->a, vreg->rc);
    if (allowed == vreg->rc)
        return false;
    FOR_MENTIONS (op, fn, vreg->reg) {
        if (has_agpr_form(op->instr)) {
            if (!add_mfma(chains, op))
                return false;
            continue;
        }
        allowed = class_narrowed_by_operand(fn, allowed, op);
        if (!allowed || allowed == vreg->rc)
            return false;
    }
    return true;
}

static bool find_chain(Chains *chains, Reg start)
{
    chains->chain++;
    chains->members.count = chains->mfmas.count = chains->pending.count = 0;
    instr_marks_clear(chains->a);
    bool movable = add_member(chains, start);
    while (movable && chains->pending.count)
        movable = follow_member(chains, vec_pop(chains->pending));
    return movable;
}

static const RegClass *agpr_class(const RegClass *rc)
{
    char name[sizeof "areg_65535_align2"];
    snprintf(name, sizeof name, "areg_%u_align2", rc->bits);
    return class_named(rc->bits == 32 ? "agpr_32" : name);
}

static Reg free_agprs(Allocator *a, const Vreg *vreg, Reg preferred)
{
    const RegClass *rc = agpr_class(vreg->rc);
    if (class_contains(rc, preferred) && matrix_is_free(a, vreg, preferred))
        return preferred;
    ClassOrder order = class_order(a, rc);
    FOR_EACH (phys, order)
        if (matrix_is_free(a, vreg, *phys))
            return *phys;
    return REG_NONE;
}

/* Returns the first member that finds no place, or REG_NONE. */
static Reg place_in_agprs(Chains *chains, Reg preferred)
{
    chains->homes.count = 0;
    FOR_EACH (member, chains->members) {
        vec_push(chains->homes, (*member)->phys);
        matrix_unassign(chains->a, *member);
    }
    FOR_EACH (member, chains->members) {
        Reg phys = free_agprs(chains->a, *member, preferred);
        if (!phys)
            return (*member)->reg;
        matrix_assign(chains->a, *member, phys);
    }
    return REG_NONE;
}

static void put_back(Chains *chains, Reg homeless)
{
    Allocator *a = chains->a;
    for (uint32_t i = 0; i < chains->members.count; i++) {
        Vreg *member = chains->members.items[i];
        if (vreg_is_assigned(member))
            matrix_unassign(a, member);
        matrix_assign(a, member, chains->homes.items[i]);
    }
    record_remark(&a->recorder, REMARK(REMARK_CHAIN_STAYS, homeless));
}

static void switch_to_agpr_forms(Chains *chains)
{
    Function *fn = chains->a->fn;
    Remarks moves = {0};
    FOR_EACH (member, chains->members) {
        EDIT(fn, (*member)->rc, agpr_class((*member)->rc));
        vec_push(moves, REMARK(REMARK_MOVE, (*member)->reg, (*member)->phys));
    }
    FOR_EACH (mfma, chains->mfmas)
        EDIT(fn, (*mfma)->opcode, opcode_agpr_form((*mfma)->opcode));
    record_list(&chains->a->recorder, REMARK_CHAIN_MOVES, &moves);
    chains->moved_any = true;
}

/* `start` is an operand of an MFMA, and is copied to or from `partner`, which is in AGPRs. */
static void move_chain(Chains *chains, Reg start, Reg partner, Reg preferred)
{
    Allocator *a = chains->a;
    if (!find_chain(chains, start))
        return;
    record_break(&a->recorder);
    record_remark(&a->recorder, REMARK(REMARK_CHAIN, start, partner, chains->mfmas.count));
    Reg homeless = place_in_agprs(chains, preferred);
    if (homeless)
        put_back(chains, homeless);
    else
        switch_to_agpr_forms(chains);
    record_step(&a->recorder, STEP_RECOLOUR, RECOLOUR_MFMA, vreg_of(a, start),
                homeless ? REG_NONE : vreg_of(a, start)->phys);
}

/* The virtual register on the other side of a COPY, or REG_NONE. */
static Reg copy_partner(const Operand *op)
{
    if (!instr_is(op->instr, OP_COPY))
        return REG_NONE;
    Reg other = op->instr->operands[operand_is_def(op)].reg;
    return reg_is_virtual(other) ? other : REG_NONE;
}

static void move_producers(Chains *chains, const Vreg *vreg, Reg agprs)
{
    const Function *fn = chains->a->fn;
    FOR_MENTIONS (op, fn, vreg->reg) {
        Reg source = operand_is_def(op) ? copy_partner(op) : REG_NONE;
        if (!source)
            continue;
        FOR_MENTIONS (def, fn, source)
            if (operand_is_def(def) && has_agpr_form(def->instr))
                move_chain(chains, def->instr->operands[MFMA_RESULT].reg, vreg->reg, agprs);
    }
}

static void move_consumers(Chains *chains, const Vreg *vreg)
{
    const Function *fn = chains->a->fn;
    FOR_MENTIONS (op, fn, vreg->reg) {
        Reg copy = operand_is_def(op) ? REG_NONE : copy_partner(op);
        if (!copy)
            continue;
        /* LLVM prefers the copy's own register here, which helps only if that is in AGPRs. */
        FOR_MENTIONS (use, fn, copy)
            if (operand_reads(use) && has_agpr_form(use->instr))
                move_chain(chains, copy, vreg->reg, reg_location(chains->a, copy));
    }
}

bool move_mfmas_to_agprs(Allocator *a)
{
    if (!a->fn->subtarget.unified_vector_file || !matrix_is_used(a, phys_tuple(BANK_AGPR, 0, 1)))
        return false;
    Chains chains = {.a = a, .member_of = NEW_ARRAY(uint32_t, a->fn->vregs.count)};
    matrix_forget_answers(a);
    FOR_EACH (entry, a->fn->vregs) {
        const Vreg *vreg = *entry;
        if (!vreg_is_assigned(vreg) || phys_info(vreg->phys)->bank != BANK_AGPR)
            continue;
        move_producers(&chains, vreg, vreg->phys);
        move_consumers(&chains, vreg);
    }
    free(chains.member_of);
    vec_free(chains.members);
    vec_free(chains.mfmas);
    vec_free(chains.homes);
    vec_free(chains.pending);
    return chains.moved_any;
}
