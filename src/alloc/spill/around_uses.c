/* The second part of a spill: a reload before each read, and a store after each write.
 * In LLVM: InlineSpiller::spillAroundUses. */
#include "alloc/dead_code.h"
#include "alloc/spill/spiller.h"

static void disarm_stores_of(Spill *spill, Held stored, HeldValues *work)
{
    const Range *range = &stored.vreg->interval->main;
    lifetime_add(spill->a->fn, spill->lifetime, range, stored.value);
    for (const Operand *op = stored.vreg->mentions; op; op = op->next_mention) {
        Instr *instr = op->instr;
        if (operand_is_def(op) || range_value_at(range, instr_slot(instr)) != stored.value)
            continue;
        const Vreg *copy = spill_sibling(spill, plain_copy_partner(instr, op->reg));
        if (copy) {
            Slot def = slot_reg(instr_slot(instr));
            vec_push(*work, (Held){copy, range_value_at(&copy->interval->main, def)});
        } else if (accesses_slot(instr, op->reg, spill->original->frame)) {
            store_disarm(spill->a->fn, instr);
            vec_push(spill->dead, instr);
        }
    }
}

/* The slot already holds this value, so its stores, and those of its copies, are needless. */
static void remove_redundant_stores(Spill *spill, const Vreg *vreg, ValueId value)
{
    HeldValues work = {0};
    Map seen = {0}; /* where a read has no def, copies can form a cycle */
    vec_push(work, (Held){vreg, value});
    while (work.count) {
        Held stored = vec_pop(work);
        if (stored.value == NO_VALUE || vregs_contain(&spill->members, stored.vreg))
            continue;
        if ((*map_at(&seen, map_pair(stored.vreg->reg, stored.value)))++ == 0)
            disarm_stores_of(spill, stored, &work);
    }
    map_free(&seen);
    vec_free(work);
}

/* Storing the source as soon as it exists lets it end sooner than at the copy. */
static bool store_source_early(Spill *spill, Vreg *source, Instr *copy)
{
    Allocator *a = spill->a;
    const Range *range = &source->interval->main;
    RangeAtInstr at = range_at_instr(range, instr_slot(copy));
    Slot def = at.in == NO_VALUE ? NULL : range->values.items[at.in];
    if (!def || slot_block(def) != copy->block || !at.ends)
        return false;
    const Range *original = &vreg_interval(spill->original)->main;
    ValueId shared = range_value_at(original, instr_slot(copy));
    if (shared != NO_VALUE)
        lifetime_add(a->fn, spill->lifetime, original, shared);
    remove_redundant_stores(spill, source, at.in);

    const Instr *maker = slot_instr(def);
    Position where = maker ? position_after(maker) : position_at_top(a, copy->block, source->reg);
    remember_store(a, spill->original,
                   store_insert(a, source, spill->original->frame, where,
                                maker ? PLACED_AFTER_SOURCE : PLACED_AT_TOP));
    operand_set_flag(a->fn, &copy->operands[0], OPERAND_DEAD, true);
    vec_push(spill->dead, copy);
    return true;
}

/* Returns whether that was all the copy needs. */
static bool handle_sibling_copy(Spill *spill, const Vreg *member, Vreg *sibling, Instr *copy)
{
    if (vregs_contain(&spill->members, sibling)) {
        *map_at(&spill->inner_copies, copy->id) = true;
        return true;
    }
    if (copy->operands[0].reg == member->reg)
        return store_source_early(spill, sibling, copy);
    remove_redundant_stores(spill, sibling,
                            range_value_at(&sibling->interval->main, slot_reg(instr_slot(copy))));
    return false;
}

/* m0 and exec cannot be spilled, so the class loses them and a copy from one will not fold. */
static void exclude_special_sgprs(Allocator *a, Vreg *member)
{
    if (!class_is_scalar(member->rc))
        return;
    if (class_includes(class_named("sreg_32"), member->rc))
        vreg_constrain(a, member, class_named("sreg_32_xm0_xexec"));
    else if (class_includes(class_named("sreg_64"), member->rc))
        vreg_constrain(a, member, class_named("sreg_64_xexec"));
}

/* The other side of a copy that could become the store or the reload itself, or NULL. */
static const Operand *foldable_side(Allocator *a, Vreg *member, const Instr *instr)
{
    if (!instr_is_full_copy(instr) || instr_is_bundled(instr))
        return NULL;
    bool stores = instr->operands[0].reg == member->reg;
    const Operand *ours = &instr->operands[stores ? 0 : 1];
    const Operand *other = &instr->operands[stores ? 1 : 0];
    if (ours->reg != member->reg || (!stores && !operand_reads(ours)))
        return NULL;
    if (reg_is_physical(other->reg))
        exclude_special_sgprs(a, member);
    if (instr->operand_count != 2 || !other->reg)
        return NULL;
    bool fits = reg_is_physical(other->reg)
                    ? class_contains(member->rc, other->reg)
                    : class_includes(member->rc, vreg_of(a, other->reg)->rc);
    return fits ? other : NULL;
}

static bool fold_copy(Spill *spill, Vreg *member, Instr *copy)
{
    Allocator *a = spill->a;
    const Operand *other = foldable_side(a, member, copy);
    if (!other)
        return false;
    Operand data =
        operand_reg(other->reg, 0, other->flags & (OPERAND_DEF | OPERAND_KILLED | OPERAND_UNDEF));
    bool reloads = operand_is_def(other);
    bool is_void = !reloads && other->flags & OPERAND_UNDEF;
    Instr *folded = is_void ? BUILD(a, opcode_known(OP_KILL), data)
                            : slot_access_build(a, data, member->rc, spill->original->frame, copy);
    InstrRole role = reloads ? ROLE_RELOAD : ROLE_STORE;
    code_replace(a, copy, folded, is_void ? ROLE_PLACEHOLDER : role, PLACED_FOLDED);
    if (!reloads)
        remember_store(a, spill->original, folded);
    return true;
}

static void store_after(Spill *spill, Vreg *vreg, const Instr *def)
{
    Allocator *a = spill->a;
    if (instr_is(def, OP_IMPLICIT_DEF) && !def->operands[0].subreg) {
        Instr *kill = BUILD(a, opcode_known(OP_KILL), operand_reg(vreg->reg, 0, 0));
        kill->suffix = debug_location_from(def);
        code_insert(a, kill, ROLE_PLACEHOLDER, position_after(def), PLACED_AFTER_DEF);
        numbering_add(a->fn, kill, NUMBER_EARLY);
        return;
    }
    remember_store(
        a, spill->original,
        store_insert(a, vreg, spill->original->frame, position_after(def), PLACED_AFTER_DEF));
}

static void give_own_register(Spill *spill, const Vreg *member, Instr *user)
{
    Allocator *a = spill->a;
    Vreg *vreg = vreg_new_sibling(a, member, member);
    if (bundle_access(user, member->reg).reads)
        reload_insert(a, vreg, spill->original->frame, position_before(user));
    bool leaves_a_value = false;
    FOR_BUNDLE_OPERANDS (op, user) {
        if (op->reg != member->reg)
            continue;
        operand_set_reg(a->fn, op, vreg->reg);
        leaves_a_value |= operand_is_def(op) && !(op->flags & OPERAND_DEAD);
    }
    if (leaves_a_value)
        store_after(spill, vreg, user);
    interval_build(a->liveness, vreg);
}

static void spill_around(Spill *spill, Vreg *member, Instr *user)
{
    if (is_inner_copy(spill, user))
        return;
    if (accesses_slot(user, member->reg, spill->original->frame)) {
        code_remove(spill->a, user);
        return;
    }
    Vreg *sibling = spill_sibling(spill, plain_copy_partner(user, member->reg));
    if (sibling && handle_sibling_copy(spill, member, sibling, user))
        return;
    if (!fold_copy(spill, member, user))
        give_own_register(spill, member, user);
}

void spill_around_uses(Spill *spill, Vreg *member)
{
    FOR_USERS (user, member)
        spill_around(spill, member, user);
}
