#include "alloc/split/usage.h"

static void collect_uses(Slots *uses, const Vreg *vreg)
{
    uses->count = 0;
    FOR_EACH (def, vreg->interval->main.values)
        if (*def && slot_kind(*def) != SLOT_BASE)
            vec_push(*uses, *def);
    for (const Operand *op = vreg->mentions; op; op = op->next_mention)
        if (!(op->flags & (OPERAND_DEF | OPERAND_UNDEF)))
            vec_push(*uses, slot_reg(instr_slot(op->instr)));
    vec_sort(*uses, compare_slots);
    uint32_t kept = 0;
    FOR_EACH (use, *uses)
        if (!kept || !slot_same_entry(*use, uses->items[kept - 1]))
            uses->items[kept++] = *use;
    uses->count = kept;
}

/* `segment` is the first that reaches into the block; `first` and `last` are the block's uses. */
static void add_stretches(Usage *usage, Block *block, const Segment *segment, Slot first, Slot last)
{
    const Segment *final = &vec_last(usage->vreg->interval->main.segments);
    bool in = slot_at_or_before(segment->start, block->start);
    Stretch stretch = {block, in, true, !in, first, last};
    for (; slot_before(segment->end, block->end); segment++) {
        bool resumes = segment < final && slot_before(segment[1].start, block->end);
        if (resumes && segment[1].start == segment->end) {
            stretch.defines = true;
            continue;
        }
        stretch.out = false;
        stretch.last = segment->end;
        if (!resumes)
            break;
        vec_push(usage->stretches, stretch);
        stretch = (Stretch){block, false, true, true, segment[1].start, last};
    }
    vec_push(usage->stretches, stretch);
}

/* Returns the position of the first use after the block. */
static uint32_t add_block(Usage *usage, Block *block, const Segment *segment, uint32_t use)
{
    const Slot *uses = usage->uses.items;
    uint32_t end = use;
    while (end < usage->uses.count && slot_before(uses[end], block->end))
        end++;
    usage->live_block_count++;
    if (end > use) {
        add_stretches(usage, block, segment, uses[use], uses[end - 1]);
    } else {
        bitset_add(&usage->through, block->index);
        usage->through_count++;
    }
    return end;
}

static uint32_t last_block_of(const Segment *segment)
{
    return slot_block(slot_previous(segment->end))->index;
}

static uint32_t first_block_of(const Segment *segment, uint32_t at_least)
{
    uint32_t index = slot_block(segment->start)->index;
    return index > at_least ? index : at_least;
}

void usage_analyse(Usage *usage, const Function *fn, Vreg *vreg)
{
    usage->vreg = vreg;
    usage->stretches.count = usage->through_count = usage->live_block_count = 0;
    bitset_clear(&usage->through);
    collect_uses(&usage->uses, vreg);
    uint32_t use = 0;
    uint32_t index = 0;
    FOR_EACH (segment, vreg->interval->main.segments) {
        uint32_t last = last_block_of(segment);
        for (index = first_block_of(segment, index); index <= last; index++)
            use = add_block(usage, fn->blocks.items[index], segment, use);
    }
}

uint32_t range_block_count(const Range *range)
{
    uint32_t count = 0;
    uint32_t next = 0;
    FOR_EACH (segment, range->segments) {
        uint32_t first = first_block_of(segment, next);
        next = last_block_of(segment) + 1;
        count += next - first;
    }
    return count;
}

void usage_free(Usage *usage)
{
    vec_free(usage->uses);
    vec_free(usage->stretches);
}

/* A stretch needs a reload or a store, or both if it changes a value that passes through. */
Frequency usage_isolation_cost(const Usage *usage, const Function *fn)
{
    Frequency cost = 0;
    FOR_EACH (stretch, usage->stretches) {
        cost = frequency_add(cost, block_frequency(fn, stretch->block));
        if (stretch->in && stretch->out && stretch->defines)
            cost = frequency_add(cost, block_frequency(fn, stretch->block));
    }
    return cost;
}

static bool is_latch(const Function *fn, const Block *block)
{
    const Loop *loop = block_facts(fn, block)->loop;
    FOR_EACH (edge, block->successors)
        if (loop && edge->to == loop->header)
            return true;
    return false;
}

bool usage_looks_like_counter(const Usage *usage, const Function *fn)
{
    if (usage->stretches.count != 2)
        return false;
    FOR_EACH (stretch, usage->stretches)
        if (stretch->in && stretch->out && stretch->defines && is_latch(fn, stretch->block))
            return true;
    return false;
}
