/* Every float operation here is rounded on its own and in LLVM's order: a last-place difference
 * between two weights decides an eviction. */
#include "alloc/weights.h"

#include "alloc/calls.h"
#include "alloc/constraints.h"
#include "alloc/matrix.h"
#include "alloc/registers.h"
#include "alloc/remat.h"

typedef struct {
    Reg reg;
    float score;
    bool preserved;
} Hint;

typedef VEC(Hint) Hints;

static Reg hint_from_copy(const Allocator *a, const Vreg *vreg, const Instr *copy)
{
    bool writes = copy->operands[0].reg == vreg->reg;
    const Operand *ours = &copy->operands[writes ? 0 : 1];
    const Operand *other = &copy->operands[writes ? 1 : 0];
    if (!reg_is_physical(other->reg))
        return ours->subreg == other->subreg ? other->reg : REG_NONE;
    Reg phys = other->reg;
    if (!class_contains(vreg->rc, phys))
        phys = ours->subreg ? class_member_with_part(vreg->rc, ours->subreg, phys) : REG_NONE;
    return phys && !phys_is_reserved(a, phys) ? phys : REG_NONE;
}

static void score_hint(const Allocator *a, Hints *hints, Reg reg, float score)
{
    FOR_EACH_REVERSE (hint, *hints) {
        if (hint->reg == reg) {
            hint->score += score;
            return;
        }
    }
    RegMask mask = reg_is_virtual(reg)
                       ? NULL
                       : convention_mask(a->fn->attributes.convention, &a->fn->subtarget);
    vec_push(*hints, (Hint){reg, score, mask && regmask_preserves(mask, reg)});
}

static int compare_hints(const void *left, const void *right)
{
    const Hint *a = left;
    const Hint *b = right;
    if (reg_is_virtual(a->reg) != reg_is_virtual(b->reg))
        return reg_is_virtual(a->reg) ? 1 : -1;
    if (a->score != b->score)
        return COMPARE(b->score, a->score);
    return a->preserved != b->preserved ? COMPARE(a->preserved, b->preserved)
                                        : COMPARE(a->reg, b->reg);
}

static void store_hints(Allocator *a, Vreg *vreg, Hints *hints)
{
    vec_sort(*hints, compare_hints);
    Regs regs = {0};
    FOR_EACH (hint, *hints)
        vec_push(regs, hint->reg);
    if (regs.count && (regs.count != vreg->hints.count ||
                       memcmp(regs.items, vreg->hints.items, regs.count * sizeof(Reg)) != 0))
        EDIT_ITEMS(a->fn, vreg->hints, regs.items, regs.count);
    vec_free(regs);
}

static bool does_nothing(const Instr *instr)
{
    const Operand *ops = instr->operands;
    return instr_is(instr, OP_IMPLICIT_DEF) ||
           (instr_is_copy(instr) && ops[0].reg == ops[1].reg && ops[0].subreg == ops[1].subreg);
}

static float instr_weight(const Function *fn, const Vreg *vreg, const Instr *instr)
{
    bool writes = false;
    FOR_OPERANDS (op, instr)
        writes |= op->reg == vreg->reg && operand_is_def(op);
    const Block *block = instr->block;
    int accesses = writes + instr_reads_vreg(instr, vreg->reg);
    float weight = (float)(accesses * frequency_relative(fn, block_frequency(fn, block)));
    /* Such a def is probably a loop counter's update. */
    if (writes && block_facts(fn, block)->exiting &&
        range_value_before(&vreg->interval->main, block->end) != NO_VALUE)
        weight *= 3;
    return weight;
}

/* Spilling a range that spans no instruction would free nothing. */
static bool spans_no_instr(const Range *range)
{
    FOR_EACH (segment, range->segments) {
        const Entry *end = slot_entry(segment->end);
        for (const Entry *entry = slot_entry(segment->start); entry != end; entry = entry->next)
            if (entry->next != end && entry->next->instr)
                return false;
    }
    return true;
}

static float normalised_weight(Allocator *a, const Vreg *vreg, float total, bool hinted)
{
    const Range *range = &vreg->interval->main;
    if (spans_no_instr(range) && !range_crosses_call(a, range))
        return INFINITY;
    if (hinted)
        total *= 1.01F;
    if (vreg_is_rematerialisable(a, vreg))
        total *= 0.5F;
    total *= (float)vreg->rc->weight_scale;
    return total / (float)(range_size(range) + WEIGHT_SIZE_BIAS);
}

void vreg_compute_weight_and_hints(Allocator *a, Vreg *vreg)
{
    bool spillable = vreg_is_spillable(vreg) && vreg_is_spillable(vreg_of(a, vreg->original));
    Hints hints = {0};
    float total = 0;
    instr_marks_clear(a);
    FOR_MENTIONS (op, a->fn, vreg->reg) {
        const Instr *instr = op->instr;
        if (!instr_first_visit(a, instr) || does_nothing(instr))
            continue;
        float weight = spillable ? instr_weight(a->fn, vreg, instr) : 1;
        total += weight;
        Reg hint = instr_is_copy(instr) ? hint_from_copy(a, vreg, instr) : REG_NONE;
        if (hint)
            score_hint(a, &hints, hint, weight);
    }
    store_hints(a, vreg, &hints);
    float weight = spillable ? normalised_weight(a, vreg, total, hints.count > 0) : INFINITY;
    if (weight != vreg->weight)
        EDIT(a->fn, vreg->weight, weight);
    vec_free(hints);
}

static void widen_class(Allocator *a, Vreg *vreg)
{
    const RegClass *rc = class_widest_here(a, vreg->rc);
    for (const Operand *op = vreg->mentions; op && rc && rc != vreg->rc; op = op->next_mention)
        rc = class_narrowed_by_operand(a->fn, rc, op);
    if (rc && rc != vreg->rc)
        EDIT(a->fn, vreg->rc, rc);
}

void products_finish(Allocator *a, uint32_t first, Vregs *products)
{
    for (uint32_t index = first; index < a->fn->vregs.count; index++) {
        Vreg *vreg = a->fn->vregs.items[index];
        if (vreg->remat_source)
            continue;
        if (vreg->mentions) {
            widen_class(a, vreg);
            vreg_compute_weight_and_hints(a, vreg);
        }
        vec_push(*products, vreg);
        record_effect(&a->recorder, (Effect){.kind = EFFECT_PRODUCT, .reg = vreg->reg});
    }
    matrix_forget_answers(a);
}
