/* The three occasions for a region split, each with its own budget.
 * In LLVM: RAGreedy::tryRegionSplit, RAGreedy::trySplitAroundHintReg and
 * RAGreedy::tryAssignCSRFirstTime. */
#include "alloc/split/region.h"

#include "alloc/remat.h"

enum {
    MOST_SEGMENTS_OF_A_CONSTANT = 5000
};

static RegionSearch search_within(Allocator *a, Frequency limit, RegionBudget kind, Reg hint)
{
    float cost = (float)frequency_relative(a->fn, limit);
    record_note(&a->recorder, (Note){.kind = NOTE_REGION_BUDGET, .budget = {kind, cost, hint}});
    return (RegionSearch){.a = a, .limit = limit};
}

static void try_all(RegionSearch *search, const Selection *selection, bool spare_callee_saved)
{
    uint32_t position = 0;
    for (Reg phys; (phys = candidates_next(&selection->candidates, &position));)
        if (!spare_callee_saved || !is_untouched_callee_saved(search->a, phys))
            region_try(search, phys);
}

static bool split_if_found(RegionSearch *search, Region compact, const Selection *selection)
{
    region_search_end(search);
    bool found = (search->best.phys || compact.bundles.count) && search->a->splitter->splits_left;
    if (found)
        region_split(search->a, &search->best, &compact, selection->pending);
    region_free(&search->best);
    region_free(&compact);
    return found;
}

/* Searching regions for one of these takes long, and spilling will only make it again. */
static bool is_widespread_constant(Allocator *a, const Vreg *vreg)
{
    if (vreg->interval->main.segments.count <= MOST_SEGMENTS_OF_A_CONSTANT)
        return false;
    const Instr *def = vreg->mentions->instr;
    FOR_MENTIONS (op, a->fn, vreg->reg)
        if (operand_is_def(op) && op->instr != def)
            return false;
    FOR_OPERANDS (op, def)
        if (operand_is_use(op) && reg_is_virtual(op->reg))
            return false;
    return instr_is_rematerialisable(a, def);
}

bool split_region(Allocator *a, const Selection *selection)
{
    if (is_widespread_constant(a, selection->vreg))
        return split_declined(a, DECLINED_REGION);
    RegionSearch probe = {.a = a};
    Region compact = region_compact(&probe);
    region_search_end(&probe);

    Frequency isolation = usage_isolation_cost(&a->splitter->usage, a->fn);
    RegionSearch search = search_within(
        a, isolation, compact.bundles.count ? BUDGET_COMPACT : BUDGET_ISOLATION, REG_NONE);
    if (compact.bundles.count)
        search.limit = UINT64_MAX;
    try_all(&search, selection, false);
    return split_if_found(&search, compact, selection) || split_declined(a, DECLINED_REGION);
}

bool split_around_callee_saved(Allocator *a, const Selection *selection, Frequency cost)
{
    usage_analyse(&a->splitter->usage, a->fn, selection->vreg);
    RegionSearch search = search_within(a, cost, BUDGET_CALLEE_SAVED, REG_NONE);
    try_all(&search, selection, true);
    return split_if_found(&search, (Region){0}, selection);
}

/* If it does, the two sides of the copy cannot share a register. */
static bool survives_copy(const Vreg *vreg, const Operand *op)
{
    Slot after = slot_reg(instr_slot(op->instr));
    if (!op->subreg || !vreg->interval->subranges)
        return range_live_at(&vreg->interval->main, after);
    LaneMask read = operand_is_def(op) ? ~subreg_lanes(op->subreg) : subreg_lanes(op->subreg);
    return (interval_lanes_at(vreg->interval, after, 0) & read) != 0;
}

static bool copy_vanishes_in(const Allocator *a, const Vreg *vreg, const Operand *op, Reg hint)
{
    if (!instr_is(op->instr, OP_COPY) || op->flags & OPERAND_IMPLICIT)
        return false;
    const Operand *other = &op->instr->operands[operand_is_def(op) ? 1 : 0];
    if (other->reg == vreg->reg || (op->subreg && other->subreg && op->subreg != other->subreg))
        return false;
    if (operand_reads(op) && survives_copy(vreg, op))
        return false;
    return reg_location(a, other->reg) == phys_part(hint, op->subreg);
}

bool split_around_hint(Allocator *a, const Selection *selection, Reg hint)
{
    Vreg *vreg = selection->vreg;
    const Attributes *attributes = &a->fn->attributes;
    if (vreg->stage >= STAGE_SPLIT2 || attribute_value(attributes, "optsize") ||
        attribute_value(attributes, "minsize"))
        return false;
    Frequency saved = 0;
    FOR_MENTIONS (op, a->fn, vreg->reg)
        if (copy_vanishes_in(a, vreg, op, hint))
            saved = frequency_add(saved, block_frequency(a->fn, op->instr->block));
    Frequency budget = frequency_scale(saved, probability_of(3, 4));
    if (!budget)
        return false;
    usage_analyse(&a->splitter->usage, a->fn, vreg);
    RegionSearch search = search_within(a, budget, BUDGET_HINT, hint);
    region_try(&search, hint);
    return split_if_found(&search, (Region){0}, selection);
}
