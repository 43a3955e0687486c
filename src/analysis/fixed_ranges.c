/* Where the code itself keeps values in physical registers: arguments, results, `$vcc`.
 * In LLVM: LiveIntervals::computeRegUnitRange. */
#include "analysis/intervals.h"
#include "analysis/reserved.h"

#include "base/memory.h"
#include "mir/edit.h"
#include "mir/range_edit.h"

/* All that decides one unit's range. */
typedef struct {
    Regs registers; /* the mentioned ones that contain it */
    bool live_in;
} UnitSources;

static bool same_sources(const UnitSources *a, const UnitSources *b)
{
    return a->live_in == b->live_in && a->registers.count == b->registers.count &&
           (!a->registers.count ||
            !memcmp(a->registers.items, b->registers.items, a->registers.count * sizeof(Reg)));
}

static Range *build_range(Liveness *liveness, const UnitSources *sources)
{
    Function *fn = liveness->fn;
    if (!sources->live_in && !sources->registers.count)
        return NULL;
    Slots defs = {0};
    if (sources->live_in)
        vec_push(defs, fn->blocks.items[0]->start);
    FOR_EACH (reg, sources->registers)
        FOR_MENTIONS (op, fn, *reg)
            if (operand_is_def(op))
                vec_push(defs, operand_def_slot(op));
    vec_sort(defs, compare_slots);

    Range *range = ARENA_NEW(&fn->arena, Range);
    FOR_EACH (def, defs)
        range_add_def(&fn->arena, range, *def);
    vec_free(defs);
    reach_forget(liveness->reach);
    FOR_EACH (reg, sources->registers)
        range_extend_to_reads(liveness, range, *reg, LANES_ALL, NULL);
    return range;
}

static void collect_sources(const Function *fn, const bool *wanted, UnitSources *sources)
{
    FOR_EACH (reg, fn->mentioned_phys)
        if (reg_mentions(fn, *reg))
            FOR_UNITS (unit, *reg)
                if (wanted[unit])
                    vec_push(sources[unit].registers, *reg);
    FOR_EACH (live_in, fn->blocks.items[0]->live_ins)
        FOR_UNITS (unit, live_in->reg)
            sources[unit].live_in = true;
}

void fixed_ranges_build(Liveness *liveness, const bool *wanted)
{
    Function *fn = liveness->fn;
    UnitSources *sources = NEW_ARRAY(UnitSources, unit_count);
    collect_sources(fn, wanted, sources);
    for (Unit unit = 0; unit < unit_count; unit++) {
        if (!wanted[unit])
            continue;
        /* The two halves of a register nearly always agree, and then share one range. */
        bool shared = unit && wanted[unit - 1] && same_sources(&sources[unit - 1], &sources[unit]);
        Range *range = shared ? fn->unit_ranges[unit - 1] : build_range(liveness, &sources[unit]);
        if (range != fn->unit_ranges[unit])
            EDIT(fn, fn->unit_ranges[unit], range);
    }
    for (Unit unit = 0; unit < unit_count; unit++)
        vec_free(sources[unit].registers);
    free(sources);
}

/* Whether the instruction copies between `reg` and `phys`, or between matching parts of them. */
static bool copies_between(const Instr *instr, Reg reg, Reg phys)
{
    if (!instr || !instr_is(instr, OP_COPY))
        return false;
    const Operand *ours = &instr->operands[instr->operands[0].reg == reg ? 0 : 1];
    const Operand *other = &instr->operands[instr->operands[0].reg == reg ? 1 : 0];
    return ours->reg == reg && reg_is_physical(other->reg) &&
           other->reg == phys_part(phys, ours->subreg);
}

Slot fixed_range_clash(const Range *range, const Range *fixed, Reg reg, Reg phys)
{
    uint32_t i = 0;
    uint32_t j = 0;
    while (i < range->segments.count && j < fixed->segments.count) {
        const Segment *ours = &range->segments.items[i];
        const Segment *theirs = &fixed->segments.items[j];
        Slot start = slot_max(ours->start, theirs->start);
        if (slot_before(start, slot_min(ours->end, theirs->end)) &&
            (slot_kind(start) == SLOT_BASE || !copies_between(slot_instr(start), reg, phys)))
            return start;
        if (slot_before(ours->end, theirs->end))
            i = range_advance(range, i + 1, theirs->start);
        else
            j = range_advance(fixed, j + 1, ours->start);
    }
    return NULL;
}

void fixed_ranges_build_for_display(Liveness *liveness, bool scalar_too)
{
    Arena scratch = {0};
    const uint8_t *reserved = reserved_compute(&scratch, liveness->fn);
    bool *wanted = ARENA_ARRAY(&scratch, bool, unit_count);
    for (Unit unit = 0; unit < unit_count; unit++)
        wanted[unit] = (reserved[unit] == RESERVED_NOT || reserved[unit] == RESERVED_OVER_BUDGET) &&
                       (scalar_too || !reg_is_scalar(liveness->fn, unit_register(unit)));
    fixed_ranges_build(liveness, wanted);
    arena_free(&scratch);
}
