#include "mir/copy_bundle.h"

#include "mir/edit.h"
#include "mir/numbering.h"

typedef VEC(Instr *) Instrs;

static bool is_physical_copy(const Instr *instr)
{
    return (instr_is(instr, OP_COPY) || instr_is(instr, OP_KILL)) && instr->operand_count >= 2 &&
           reg_is_physical(instr->operands[0].reg) && reg_is_physical(instr->operands[1].reg);
}

static bool overwrites_a_source(const Instrs *members, uint32_t placed, const Instr *copy)
{
    for (uint32_t i = placed; i < members->count; i++) {
        const Instr *other = members->items[i];
        if (other != copy && phys_overlap(copy->operands[0].reg, other->operands[1].reg))
            return true;
    }
    return false;
}

/* Returns false if the copies form a cycle; those in it keep their order. */
static bool order_safely(Instrs *members)
{
    uint32_t placed = 0;
    while (members->count - placed > 1) {
        uint32_t placed_before = placed;
        for (uint32_t i = placed; i < members->count; i++) {
            Instr *copy = members->items[i];
            if (overwrites_a_source(members, placed, copy))
                continue;
            members->items[i] = members->items[placed];
            members->items[placed++] = copy;
        }
        if (placed == placed_before)
            return false;
    }
    return true;
}

/* `first` stays where it is, with the bundle's entry; the others are laid out round it. */
static void lay_out(Function *fn, Instr *first, const Instrs *members)
{
    while (first->flags & INSTR_BUNDLED_WITH_NEXT)
        instr_remove(fn, first->next);
    Instr *before = first;
    FOR_EACH (member, *members) {
        if (*member == first) {
            before = first->next;
            continue;
        }
        instr_insert(fn, *member, first->block, before);
        numbering_add(fn, *member, NUMBER_EARLY);
    }
}

bool copy_bundle_expand(Function *fn, Instr *last, bool *has_cycle)
{
    if (!(last->flags & INSTR_BUNDLED_WITH_PREV) || last->flags & INSTR_BUNDLED_WITH_NEXT)
        return false;
    Instr *first = bundle_first(last);
    FOR_MEMBERS (member, first)
        if (!is_physical_copy(member))
            return false;

    Instrs members = {0};
    FOR_MEMBERS (member, first)
        vec_push(members, member);
    *has_cycle = !order_safely(&members);
    lay_out(fn, first, &members);
    vec_free(members);
    return true;
}
