#include "analysis/words.h"

enum {
    VCC_WORD = WORDS_PER_BANK - 2
};

WordSpan words_of(Reg phys)
{
    const PhysInfo *info = phys_info(phys);
    if (info->bank == BANK_SPECIAL) {
        bool low = phys == special_regs.vcc || phys == special_regs.vcc_lo;
        bool high = phys == special_regs.vcc || phys == special_regs.vcc_hi;
        return (WordSpan){VCC_WORD + !low, (uint32_t)low + high, WORD_LANES};
    }
    uint32_t first = info->bank * WORDS_PER_BANK + info->index;
    if (info->unit_count > 1)
        return (WordSpan){first, info->unit_count / 2U, WORD_LANES};
    return (WordSpan){first, 1, phys_unit_lanes(unit_register(info->first_unit), info->first_unit)};
}

Reg word_register(uint32_t word)
{
    if (word == VCC_WORD || word == VCC_WORD + 1)
        return word == VCC_WORD ? special_regs.vcc_lo : special_regs.vcc_hi;
    return phys_tuple(word_bank(word), word % WORDS_PER_BANK, 1);
}

/* Turns what is live after the block into what is live before it. */
static void walk_up(const Block *block, BitSet *live)
{
    for (const Instr *instr = block->last; instr; instr = instr->prev) {
        if (instr_is_debug(instr))
            continue;
        FOR_OPERANDS (op, instr) {
            WordSpan span =
                operand_is_def(op) && reg_is_physical(op->reg) ? words_of(op->reg) : (WordSpan){0};
            for (uint32_t i = 0; i < span.count && span.lanes == WORD_LANES; i++)
                bitset_remove(live, span.first + i);
        }
        FOR_OPERANDS (op, instr) {
            WordSpan span =
                operand_reads(op) && reg_is_physical(op->reg) ? words_of(op->reg) : (WordSpan){0};
            for (uint32_t i = 0; i < span.count; i++)
                bitset_add(live, span.first + i);
        }
    }
}

/* Returns whether `set` grew. */
static bool unite(BitSet *set, const BitSet *other)
{
    uint64_t added = 0;
    for (uint32_t i = 0; i < WORD_COUNT / 64; i++) {
        added |= other->words[i] & ~set->words[i];
        set->words[i] |= other->words[i];
    }
    return added != 0;
}

BitSet *words_live_in(Arena *arena, const Function *fn)
{
    BitSet *live_in = ARENA_ARRAY(arena, BitSet, fn->blocks.count);
    BitSet is_pending = bitset_new(arena, fn->blocks.count);
    Numbers pending = {0};
    FOR_BLOCKS (block, fn) {
        live_in[block->index] = bitset_new(arena, WORD_COUNT);
        bitset_add(&is_pending, block->index);
        vec_push(pending, block->index);
    }
    BitSet live = bitset_new(arena, WORD_COUNT);
    while (pending.count) {
        const Block *block = fn->blocks.items[vec_pop(pending)];
        bitset_remove(&is_pending, block->index);
        bitset_clear(&live);
        FOR_EACH (edge, block->successors)
            unite(&live, &live_in[edge->to->index]);
        walk_up(block, &live);
        if (!unite(&live_in[block->index], &live))
            continue;
        FOR_EACH (from, block->predecessors)
            if (!bitset_has(&is_pending, (*from)->index)) {
                bitset_add(&is_pending, (*from)->index);
                vec_push(pending, (*from)->index);
            }
    }
    vec_free(pending);
    return live_in;
}
