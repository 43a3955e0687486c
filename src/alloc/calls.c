#include "alloc/calls.h"

static void add_call(Allocator *a, const Instr *instr, RegMask mask)
{
    vec_push(a->calls, (Call){slot_reg(instr_slot(instr)), mask});
    FOR_EACH (known, a->distinct_masks)
        if (*known == mask)
            return;
    vec_push(a->distinct_masks, mask);
}

void calls_collect(Allocator *a)
{
    a->calls.count = a->distinct_masks.count = a->first_calls.count = 0;
    FOR_BLOCKS (block, a->fn) {
        vec_push(a->first_calls, a->calls.count);
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (op->kind == OPERAND_REGMASK && instr->entry)
                    add_call(a, instr, op->mask);
    }
    vec_push(a->first_calls, a->calls.count);
}

uint32_t first_call_from(const Allocator *a, Slot slot)
{
    const Block *block = slot_block(slot);
    if (!block || !a->calls.count)
        return a->calls.count;
    uint32_t low = a->first_calls.items[block->index];
    uint32_t high = a->first_calls.items[block->index + 1];
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (slot_before(a->calls.items[middle].slot, slot))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool call_is_before(const Allocator *a, uint32_t call, Slot slot)
{
    return call < a->calls.count && slot_before(a->calls.items[call].slot, slot);
}

bool range_crosses_call(const Allocator *a, const Range *range)
{
    FOR_EACH (segment, range->segments)
        if (call_is_before(a, first_call_from(a, segment->start), segment->end))
            return true;
    return false;
}

bool phys_is_clobbered_by_call(const Allocator *a, Reg phys)
{
    FOR_EACH (mask, a->distinct_masks)
        if (!regmask_preserves(*mask, phys))
            return true;
    return false;
}
