/* The first part of a spill: a value that can be computed again at a read need not be stored.
 * In LLVM: InlineSpiller::reMaterializeAll. */
#include "alloc/dead_code.h"
#include "alloc/remat.h"
#include "alloc/spill/spiller.h"

typedef struct {
    Spill *spill;
    Map needed; /* the members' values that some read still takes from them */
    uint32_t verdicts[REMAT_VERDICT_COUNT];
} Remats;

static void mark_needed(Remats *remats, Held first)
{
    HeldValues work = {0};
    vec_push(work, first);
    while (work.count) {
        Held held = vec_pop(work);
        if (held.value == NO_VALUE ||
            (*map_at(&remats->needed, map_pair(held.vreg->reg, held.value)))++)
            continue;
        const Range *range = &held.vreg->interval->main;
        Slot def = range->values.items[held.value];
        if (value_is_phi(range, held.value)) {
            FOR_EACH (pred, slot_block(def)->predecessors)
                vec_push(work, (Held){held.vreg, range_value_before(range, (*pred)->end)});
        } else if (slot_instr(def) && is_inner_copy(remats->spill, slot_instr(def))) {
            const Vreg *source = vreg_of(remats->spill->a, slot_instr(def)->operands[1].reg);
            vec_push(work,
                     (Held){source, range_value_at(&source->interval->main, slot_early(def))});
        }
    }
    vec_free(work);
}

static void remat_before(Spill *spill, const Vreg *member, const Instr *def, Instr *user)
{
    Allocator *a = spill->a;
    Vreg *vreg = vreg_new_sibling(a, spill->original, member);
    vreg_constrain(a, vreg, member->rc);
    Instr *remat = remat_insert(a, def, vreg, position_before(user), PLACED_BEFORE_USE);
    remat->suffix = debug_location_from(user);
    numbering_add(a->fn, remat, NUMBER_EARLY);
    FOR_BUNDLE_OPERANDS (op, user)
        if (op->reg == member->reg && !operand_is_def(op))
            operand_set_reg(a->fn, op, vreg->reg);
    interval_build(a->liveness, vreg);
}

static void mark_uses_undef(Function *fn, Instr *instr, Reg reg)
{
    FOR_OPERANDS (op, instr)
        if (op->reg == reg && !operand_is_def(op))
            operand_set_flag(fn, op, OPERAND_UNDEF, true);
}

static void try_remat(Remats *remats, const Vreg *member, Instr *user)
{
    Allocator *a = remats->spill->a;
    Access access = bundle_access(user, member->reg);
    if (!access.reads)
        return;
    Slot slot = slot_early(instr_slot(user));
    ValueId value = range_value_at(&member->interval->main, slot_base(slot));
    if (value == NO_VALUE) {
        mark_uses_undef(a->fn, user, member->reg);
        remats->verdicts[REMAT_POSSIBLE]++;
        return;
    }
    if (is_inner_copy(remats->spill, user))
        return;
    const Instr *def = original_def_at(a, member, slot);
    RematVerdict verdict = remat_verdict(a, def, slot);
    if (verdict == REMAT_POSSIBLE && access.tied)
        verdict = REMAT_TIED;
    remats->verdicts[verdict]++;
    if (verdict == REMAT_POSSIBLE)
        remat_before(remats->spill, member, def, user);
    else
        mark_needed(remats, (Held){member, value});
}

static bool rest_of_bundle_copies_into(const Instr *first, Reg reg)
{
    FOR_MEMBERS (member, first)
        if (member != first && (!instr_is_copy(member) || member->operands[0].reg != reg))
            return false;
    return true;
}

static void mark_unneeded_defs(Remats *remats, const Vreg *member)
{
    Function *fn = remats->spill->a->fn;
    const Range *range = &member->interval->main;
    for (ValueId value = 0; value < range->values.count; value++) {
        Instr *def = range->values.items[value] ? slot_instr(range->values.items[value]) : NULL;
        if (!def || map_get(&remats->needed, map_pair(member->reg, value)) ||
            !instr_mark_defs_dead(fn, def, member->reg))
            continue;
        vec_push(remats->spill->dead, def);
        if (rest_of_bundle_copies_into(def, member->reg))
            FOR_MEMBERS (copy, def)
                instr_mark_defs_dead(fn, copy, member->reg);
    }
}

static void remove_unneeded_defs(Remats *remats)
{
    Spill *spill = remats->spill;
    FOR_EACH (member, spill->members)
        mark_unneeded_defs(remats, *member);
    if (!spill->dead.count)
        return;
    dead_code_remove(spill->a, &spill->dead, &spill->members);
    uint32_t kept = 0;
    FOR_EACH (member, spill->members) {
        if ((*member)->mentions)
            spill->members.items[kept++] = *member;
        else
            vreg_retire(spill->a, *member, FATE_SPILLED);
    }
    spill->members.count = kept;
}

void spill_rematerialise(Spill *spill)
{
    Remats remats = {.spill = spill};
    FOR_EACH (member, spill->members)
        FOR_USERS (user, *member)
            try_remat(&remats, *member, user);
    for (RematVerdict verdict = REMAT_POSSIBLE + 1; verdict < REMAT_VERDICT_COUNT; verdict++)
        if (remats.verdicts[verdict])
            record_note(
                &spill->a->recorder,
                (Note){.kind = NOTE_NO_REMAT, .no_remat = {verdict, remats.verdicts[verdict]}});
    if (remats.verdicts[REMAT_POSSIBLE])
        remove_unneeded_defs(&remats);
    map_free(&remats.needed);
}
