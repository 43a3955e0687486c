/* What a compile knows of a function before allocation, and its MIR does not say. */
#include "alloc/follow/follower.h"
#include "base/memory.h"

typedef VEC(Operand *) Masks;

static Masks list_masks(const Function *fn)
{
    Masks masks = {0};
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (op->kind == OPERAND_REGMASK)
                    vec_push(masks, op);
    return masks;
}

static bool masks_keep_the_same(RegMask a, RegMask b)
{
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
        for (unsigned index = 0; phys_tuple(bank, index, 1); index++)
            if (regmask_preserves(a, phys_tuple(bank, index, 1)) !=
                regmask_preserves(b, phys_tuple(bank, index, 1)))
                return false;
    return regmask_preserves(a, special_regs.vcc) == regmask_preserves(b, special_regs.vcc);
}

/* The allocator tells masks apart by their addresses, so equal ones share one. */
static void seed_masks(Function *fn, const Masks *ours, const Masks *theirs)
{
    size_t bytes = regmask_words() * sizeof(uint32_t);
    VEC(RegMask) copies = {0};
    for (uint32_t i = 0; i < ours->count; i++) {
        RegMask mask = theirs->items[i]->mask;
        if (masks_keep_the_same(ours->items[i]->mask, mask))
            continue;
        uint32_t known = 0;
        while (known < copies.count && memcmp(copies.items[known], mask, bytes) != 0)
            known++;
        if (known == copies.count)
            vec_push(copies, arena_copy(&fn->arena, mask, bytes));
        ours->items[i]->mask = copies.items[known];
        ours->items[i]->text = NULL;
    }
    vec_free(copies);
}

static bool have_one_graph(const Function *ours, const Function *theirs)
{
    if (ours->blocks.count != theirs->blocks.count)
        return false;
    FOR_BLOCKS (block, ours) {
        const Block *other = theirs->blocks.items[block->index];
        if (block->successors.count != other->successors.count)
            return false;
        for (uint32_t i = 0; i < block->successors.count; i++)
            if (block->successors.items[i].to->index != other->successors.items[i].to->index)
                return false;
    }
    return true;
}

static void seed_blocks(Function *fn, const Function *theirs)
{
    FOR_BLOCKS (block, fn) {
        const Block *other = theirs->blocks.items[block->index];
        block->number = other->label;
        fn->numbered_apart |=
            block->index && block->number < fn->blocks.items[block->index - 1]->number;
        for (uint32_t i = 0; i < block->successors.count; i++)
            block->successors.items[i].probability = other->successors.items[i].probability;
        for (uint32_t i = 0; i < block->predecessors.count; i++)
            block->predecessors.items[i] = fn->blocks.items[other->predecessors.items[i]->index];
    }
}

/* MIR leaves dead stack objects out, but they keep their numbers. */
static void seed_frame(Function *fn, const Function *theirs)
{
    FOR_EACH (object, theirs->frame)
        if ((*object)->dead)
            fn->next_frame_label = MAX(fn->next_frame_label, (*object)->label + 1);
}

bool reference_seed(Reference *reference, Function *input)
{
    const Function *theirs = reference_decided(reference, ROUND_SGPR);
    if (!theirs || !have_one_graph(input, theirs))
        return false;
    Masks our_masks = list_masks(input);
    Masks their_masks = list_masks(theirs);
    bool same = our_masks.count == their_masks.count;
    if (same)
        seed_masks(input, &our_masks, &their_masks);
    if (same && !reference_compile(reference)->read_mir) {
        seed_blocks(input, theirs);
        seed_frame(input, theirs);
    }
    vec_free(our_masks);
    vec_free(their_masks);
    return same;
}
