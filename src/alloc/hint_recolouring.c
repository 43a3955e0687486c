/* Hint recolouring. A register that missed its hint offers its own register to those it is copied
 * from and to, and they to theirs, wherever that leaves the copies no dearer.
 * In LLVM: RAGreedy::tryHintRecoloring. */
#include "alloc/follow/follow.h"
#include "alloc/matrix.h"
#include "alloc/select.h"
#include "base/memory.h"

/* The other side of a copy, and the register that would make the copy vanish. */
typedef struct {
    Reg reg, phys;
    Frequency frequency;
} Partner;

typedef struct {
    Allocator *a;
    VEC(Partner) partners;
    Vregs stack;
    uint32_t *visited; /* by register; counts while it equals `walk` */
    uint32_t walk;
    uint32_t input_copies; /* among `partners`, to registers that the walk has yet to visit */
    /* Whether the walk has had several of those to choose among, and how many have moved since. */
    bool forked;
    uint32_t moves_since_fork;
} Spread;

static Reg partner_register(const Allocator *a, const Operand *ours, const Operand *other)
{
    if (reg_is_physical(other->reg) && ours->subreg)
        return class_member_with_part(vreg_of(a, ours->reg)->rc, ours->subreg, other->reg);
    if (ours->subreg && other->subreg && ours->subreg != other->subreg)
        return REG_NONE;
    return reg_location(a, other->reg);
}

static void list_partners(Spread *spread, const Vreg *vreg)
{
    const Function *fn = spread->a->fn;
    spread->partners.count = 0;
    spread->input_copies = 0;
    FOR_MENTIONS (op, fn, vreg->reg) {
        if (!instr_is(op->instr, OP_COPY) || op->flags & OPERAND_IMPLICIT)
            continue;
        const Operand *other = &op->instr->operands[operand_is_def(op)];
        Reg phys = other->reg == vreg->reg ? REG_NONE : partner_register(spread->a, op, other);
        spread->input_copies += phys && !op->instr->step && reg_is_virtual(other->reg) &&
                                spread->visited[vreg_index(other->reg)] != spread->walk;
        if (phys)
            vec_push(spread->partners,
                     (Partner){other->reg, phys, block_frequency(fn, op->instr->block)});
    }
}

static Frequency copy_cost(const Spread *spread, Reg phys)
{
    Frequency cost = 0;
    FOR_EACH (partner, spread->partners)
        if (partner->phys != phys)
            cost = frequency_add(cost, partner->frequency);
    return cost;
}

static bool move_if_no_dearer(Spread *spread, Vreg *vreg, const Vreg *origin)
{
    Allocator *a = spread->a;
    Reg phys = origin->phys;
    Frequency before = copy_cost(spread, vreg->phys);
    Frequency after = copy_cost(spread, phys);
    if (after > before)
        return false;
    record_step(&a->recorder, STEP_RECOLOUR, RECOLOUR_HINT, vreg, phys);
    HintMoveNote move = {.from = vreg->phys,
                         .partner = origin->reg,
                         .cost_before = (float)frequency_relative(a->fn, before),
                         .cost_after = (float)frequency_relative(a->fn, after)};
    record_note(&a->recorder, (Note){.kind = NOTE_HINT_MOVE, .hint_move = move});
    matrix_unassign(a, vreg);
    matrix_assign(a, vreg, phys);
    if (spread->forked && ++spread->moves_since_fork > 1)
        follow_doubt_order(a);
    return true;
}

static void visit(Spread *spread, Reg reg)
{
    if (!reg_is_virtual(reg) || spread->visited[vreg_index(reg)] == spread->walk)
        return;
    spread->visited[vreg_index(reg)] = spread->walk;
    vec_push(spread->stack, vreg_of(spread->a, reg));
}

static void spread_from(Spread *spread, const Vreg *origin)
{
    Reg phys = origin->phys;
    spread->walk++;
    spread->forked = false;
    spread->moves_since_fork = 0;
    visit(spread, origin->reg);
    while (spread->stack.count) {
        Vreg *vreg = vec_pop(spread->stack);
        bool moves = vreg->phys != phys;
        if (moves && (!class_contains(vreg->rc, phys) || !matrix_is_free(spread->a, vreg, phys)))
            continue;
        list_partners(spread, vreg);
        if (moves && !move_if_no_dearer(spread, vreg, origin))
            continue;
        spread->forked |= spread->input_copies > 1;
        FOR_EACH (partner, spread->partners)
            visit(spread, partner->reg);
    }
}

void recolour_broken_hints(Allocator *a)
{
    Spread spread = {.a = a, .visited = NEW_ARRAY(uint32_t, a->fn->vregs.count)};
    bool *done = NEW_ARRAY(bool, a->fn->vregs.count);
    matrix_forget_answers(a);
    FOR_EACH (vreg, a->broken_hints) {
        uint32_t index = vreg_index((*vreg)->reg);
        if (!done[index] && vreg_is_assigned(*vreg))
            spread_from(&spread, *vreg);
        done[index] = true;
    }
    a->broken_hints.count = 0;
    free(done);
    free(spread.visited);
    vec_free(spread.partners);
    vec_free(spread.stack);
}
