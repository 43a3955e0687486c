#include "alloc/dead_code.h"
#include "alloc/follow/follow.h"
#include "alloc/spill/spiller.h"
#include "alloc/weights.h"
#include "base/memory.h"

enum {
    MOST_SNIPPET_VALUES = 2
};

Access bundle_access(const Instr *first, Reg reg)
{
    Access access = {0};
    FOR_BUNDLE_OPERANDS (op, first) {
        if (op->reg != reg)
            continue;
        access.reads |= operand_reads(op);
        access.tied |= operand_is_def(op) ? operand_reads(op) : op->tied != 0;
    }
    return access;
}

Reg plain_copy_partner(const Instr *instr, Reg reg)
{
    const Operand *ops = instr->operands;
    if (!instr_is_copy(instr) || instr_is_bundled(instr) || ops[0].subreg != ops[1].subreg)
        return REG_NONE;
    if (ops[0].reg == reg)
        return ops[1].reg;
    return ops[1].reg == reg ? ops[0].reg : REG_NONE;
}

Vreg *spill_sibling(const Spill *spill, Reg reg)
{
    Vreg *vreg = reg_is_virtual(reg) ? vreg_of(spill->a, reg) : NULL;
    return vreg && vreg->original == spill->original->reg ? vreg : NULL;
}

static bool is_snippet(const Spill *spill, const Vreg *sibling)
{
    const Range *range = &sibling->interval->main;
    if (!range_local_block(range) || range->values.count > MOST_SNIPPET_VALUES)
        return false;
    const Instr *user = NULL;
    FOR_USERS (instr, sibling) {
        if (plain_copy_partner(instr, spill->members.items[0]->reg) ||
            accesses_slot(instr, sibling->reg, spill->original->frame))
            continue;
        if (user && user != instr)
            return false;
        user = instr;
    }
    return true;
}

static void add_snippets(Spill *spill, const Vreg *vreg)
{
    FOR_USERS (instr, vreg) {
        Vreg *sibling = spill_sibling(spill, plain_copy_partner(instr, vreg->reg));
        if (!sibling || !is_snippet(spill, sibling))
            continue;
        *map_at(&spill->inner_copies, instr->id) = true;
        if (vregs_contain(&spill->members, sibling))
            continue;
        vec_push(spill->members, sibling);
        record_note(&spill->a->recorder, (Note){.kind = NOTE_SNIPPET, .snippet = sibling->reg});
    }
}

/* A whole family shares one slot, so a copy between two spilled siblings costs nothing. */
static void find_slot(Spill *spill)
{
    Function *fn = spill->a->fn;
    Vreg *original = spill->original;
    if (original->frame == NO_FRAME_OBJECT)
        EDIT(fn, original->frame, spill_slot_new(fn, original->rc, original->reg));
    spill->lifetime = range_edit(fn, &fn->frame.items[original->frame]->lifetime);
    record_note(&spill->a->recorder, (Note){.kind = NOTE_SLOT, .slot = original->frame});
}

static void spill_to_stack(Spill *spill)
{
    Allocator *a = spill->a;
    find_slot(spill);
    FOR_EACH (member, spill->members) {
        lifetime_add(a->fn, spill->lifetime, &(*member)->interval->main, NO_VALUE);
        EDIT(a->fn, (*member)->frame, spill->original->frame);
    }
    FOR_EACH (member, spill->members)
        spill_around_uses(spill, *member);
    dead_code_remove(a, &spill->dead, &spill->members);
    /* Only the copies between members still mention them. */
    FOR_EACH (member, spill->members)
        while ((*member)->mentions)
            code_remove(a, (*member)->mentions->instr);
    FOR_EACH (member, spill->members)
        vreg_retire(a, *member, FATE_SPILLED);
}

void spill(Allocator *a, Vreg *vreg, Vregs *pending)
{
    record_step(&a->recorder, STEP_SPILL, 0, vreg, REG_NONE);
    uint32_t first_new = a->fn->vregs.count;
    Spill spill = {.a = a, .original = vreg_of(a, vreg->original)};
    vec_push(spill.members, vreg);
    follow_order_users(a, vreg);
    if (vreg != spill.original)
        add_snippets(&spill, vreg);
    spill_rematerialise(&spill);
    if (spill.members.count)
        spill_to_stack(&spill);

    products_finish(a, first_new, pending);
    FOR_EACH (product, *pending)
        if ((*product)->stage == STAGE_NEW)
            vreg_set_stage(a, *product, STAGE_DONE);
    vec_free(spill.members);
    vec_free(spill.dead);
    map_free(&spill.inner_copies);
}
