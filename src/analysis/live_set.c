#include "analysis/live_set.h"

#include "base/memory.h"

/* Without virtual registers the code never changes, so liveness worked out once stays true. */
static bool needs_dataflow(const Function *fn)
{
    FOR_EACH (vreg, fn->vregs)
        if ((*vreg)->interval)
            return false;
    FOR_BLOCKS (block, fn)
        if (block->index && block->live_ins.count)
            return false;
    return true;
}

void live_set_init(LiveSet *set, const Function *fn)
{
    *set = (LiveSet){.fn = fn};
    if (needs_dataflow(fn))
        set->computed_live_in = words_live_in(&set->arena, fn);
}

void live_set_free(LiveSet *set)
{
    live_outs_free(&set->outs);
    vec_free(set->lanes);
    vec_free(set->touched);
    vec_free(set->defs);
    vec_free(set->saved);
    arena_free(&set->arena);
}

static unsigned class_counter(const RegClass *rc)
{
    if (class_is_scalar(rc))
        return BANK_SGPR;
    if (rc->has_agprs)
        return rc->has_vgprs ? COUNTER_EITHER : BANK_AGPR;
    return BANK_VGPR;
}

Bank vreg_live_bank(const Vreg *vreg)
{
    unsigned counter = class_counter(vreg->rc);
    if (counter != COUNTER_EITHER)
        return (Bank)counter;
    return vreg_is_placed(vreg) && phys_info(vreg->phys)->bank == BANK_AGPR ? BANK_AGPR : BANK_VGPR;
}

static uint32_t vreg_key(Reg reg)
{
    return WORD_COUNT + vreg_index(reg);
}

static void set_lanes(LiveSet *set, uint32_t key, LaneMask lanes)
{
    LaneMask old = set->lanes.items[key];
    if (!old && lanes)
        vec_push(set->touched, key);
    set->lanes.items[key] = lanes;
    uint32_t change = lanes_word_count(lanes) - lanes_word_count(old); /* wraps to subtract */
    if (key < WORD_COUNT) {
        set->tally.live[word_bank(key)] += change;
        set->tally.allocated[word_bank(key)] += change;
        return;
    }
    const Vreg *vreg = set->fn->vregs.items[key - WORD_COUNT];
    Bank bank = vreg_live_bank(vreg);
    set->tally.live[bank] += change;
    set->tally.allocated[bank] += vreg->fate == FATE_ASSIGNED ? change : 0;
    set->tally.virtuals[class_counter(vreg->rc)] += change;
}

static void add_lanes(LiveSet *set, uint32_t key, LaneMask lanes)
{
    bool defined =
        key >= WORD_COUNT || (set->defined_in_row[key] && set->defined_in_row[key] < set->row);
    if (defined)
        set_lanes(set, key, set->lanes.items[key] | lanes);
}

/* Appends the words live into `block`. */
static void list_live_in(const LiveSet *set, const Block *block, KeyLanesList *list)
{
    if (set->computed_live_in) {
        FOR_EACH_BIT (word, &set->computed_live_in[block->index])
            vec_push(*list, (KeyLanes){word, WORD_LANES});
        return;
    }
    FOR_EACH (entry, block->live_ins) {
        WordSpan span = words_of(entry->reg);
        for (uint32_t i = 0; i < span.count; i++)
            if (word_lanes_within(span, i, entry->lanes))
                vec_push(*list,
                         (KeyLanes){span.first + i, word_lanes_within(span, i, entry->lanes)});
    }
}

/* Leaves `row` just past the last bundle. */
static void find_definitions(LiveSet *set, const Block *block)
{
    memset(set->defined_in_row, 0, sizeof set->defined_in_row);
    set->saved.count = 0;
    list_live_in(set, block, &set->saved);
    FOR_EACH (entry, set->saved)
        set->defined_in_row[entry->key] = 1;
    set->row = 2;
    FOR_BUNDLES (first, block) {
        FOR_BUNDLE_OPERANDS (op, first) {
            WordSpan span =
                operand_is_def(op) && reg_is_physical(op->reg) ? words_of(op->reg) : (WordSpan){0};
            for (uint32_t word = span.first; word < span.first + span.count; word++)
                if (!set->defined_in_row[word])
                    set->defined_in_row[word] = set->row;
        }
        set->row++;
    }
}

static void clear(LiveSet *set)
{
    FOR_EACH (key, set->touched)
        set->lanes.items[*key] = 0;
    set->touched.count = 0;
    set->tally = (Tally){0};
    uint32_t needed = WORD_COUNT + set->fn->vregs.count;
    if (set->lanes.count < needed) {
        vec_reserve(set->lanes, needed);
        memset(set->lanes.items, 0, needed * sizeof *set->lanes.items);
        set->lanes.count = needed;
    }
}

void live_set_start(LiveSet *set, const Block *block)
{
    clear(set);
    find_definitions(set, block);
    set->saved.count = 0;
    FOR_EACH (edge, block->successors)
        list_live_in(set, edge->to, &set->saved);
    FOR_EACH (entry, set->saved)
        add_lanes(set, entry->key, entry->lanes);
    const LiveLanes *leaving = live_out_of(&set->outs, set->fn, block);
    FOR_EACH (entry, *leaving)
        add_lanes(set, vreg_key(entry->reg), entry->lanes);
    set->row--;
}

/* The virtual register that counts for this operand of the bundle at `first`, or NULL. Like LLVM,
 * this trusts a bundle from the input to list them all on its first member. */
static const Vreg *counted_vreg(const LiveSet *set, const Operand *op, const Instr *first)
{
    if (!reg_is_virtual(op->reg) || (op->instr != first && !first->step))
        return NULL;
    const Vreg *vreg = function_vreg(set->fn, op->reg);
    return vreg->rc ? vreg : NULL;
}

static LaneMask operand_lanes(const Operand *op, const Vreg *vreg)
{
    return op->subreg ? subreg_lanes(op->subreg) : vreg->rc->lanes;
}

/* Sets `defs` to what the bundle writes, or to the part that it writes before reading. */
static void list_defs(LiveSet *set, const Instr *first, Side side)
{
    set->defs.count = 0;
    FOR_BUNDLE_OPERANDS (op, first) {
        if (!operand_is_def(op) || (side == SIDE_READING && !(op->flags & OPERAND_EARLY_CLOBBER)))
            continue;
        const Vreg *vreg = counted_vreg(set, op, first);
        if (vreg)
            vec_push(set->defs, (KeyLanes){vreg_key(op->reg), operand_lanes(op, vreg)});
        WordSpan span = reg_is_physical(op->reg) ? words_of(op->reg) : (WordSpan){0};
        for (uint32_t i = 0; i < span.count; i++)
            vec_push(set->defs, (KeyLanes){span.first + i, span.lanes});
    }
}

static void add_reads(LiveSet *set, const Instr *first)
{
    FOR_BUNDLE_OPERANDS (op, first) {
        if (operand_is_def(op) || !operand_reads(op))
            continue;
        const Vreg *vreg = counted_vreg(set, op, first);
        if (vreg) {
            LaneMask lanes = operand_lanes(op, vreg);
            if (vreg->interval && vreg->interval->subranges && first->entry)
                lanes &= interval_lanes_at(vreg->interval, instr_slot(first), LANES_ALL);
            add_lanes(set, vreg_key(op->reg), lanes);
        }
        WordSpan span = reg_is_physical(op->reg) ? words_of(op->reg) : (WordSpan){0};
        for (uint32_t i = 0; i < span.count; i++)
            add_lanes(set, span.first + i, span.lanes);
    }
}

static void raise_to(uint32_t *peak, const uint32_t *counts, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        peak[i] = MAX(peak[i], counts[i]);
}

/* Raises `live` and `allocated` to those of the set together with `defs`. */
static void measure_union(LiveSet *set, Tally *peak, Side side, SideVisitor visit, void *context)
{
    set->saved.count = 0;
    FOR_EACH (def, set->defs) {
        vec_push(set->saved, (KeyLanes){def->key, set->lanes.items[def->key]});
        set_lanes(set, def->key, set->lanes.items[def->key] | def->lanes);
    }
    raise_to(peak->live, set->tally.live, BANK_COUNT);
    raise_to(peak->allocated, set->tally.allocated, BANK_COUNT);
    if (visit)
        visit(set, side, context);
    FOR_EACH_REVERSE (old, set->saved)
        set_lanes(set, old->key, old->lanes);
}

/* Raises `virtuals` as LLVM does: each def counts in full, even where it overlaps the set. */
static void measure_sum(const LiveSet *set, Tally *peak)
{
    Tally sum = set->tally;
    FOR_EACH (def, set->defs)
        if (def->key >= WORD_COUNT) {
            const Vreg *vreg = set->fn->vregs.items[def->key - WORD_COUNT];
            sum.virtuals[class_counter(vreg->rc)] += lanes_word_count(def->lanes);
        }
    raise_to(peak->virtuals, sum.virtuals, COUNTER_COUNT);
}

Pressure tally_pressure(const Tally *tally)
{
    Pressure pressure;
    memcpy(pressure.live, tally->live, sizeof pressure.live);
    memcpy(pressure.allocated, tally->allocated, sizeof pressure.allocated);
    memcpy(pressure.virtuals, tally->virtuals, sizeof pressure.virtuals);
    pressure.virtuals[BANK_VGPR] += tally->virtuals[COUNTER_EITHER];
    return pressure;
}

Pressure live_set_pass(LiveSet *set, const Instr *first, SideVisitor visit, void *context)
{
    Tally peak = set->tally;
    list_defs(set, first, SIDE_WRITING);
    measure_union(set, &peak, SIDE_WRITING, visit, context);
    FOR_EACH (def, set->defs)
        set_lanes(set, def->key, set->lanes.items[def->key] & ~def->lanes);
    measure_sum(set, &peak);

    if (!instr_is_debug(first))
        add_reads(set, first);
    list_defs(set, first, SIDE_READING);
    measure_union(set, &peak, SIDE_READING, visit, context);
    measure_sum(set, &peak);
    set->row--;
    return tally_pressure(&peak);
}
