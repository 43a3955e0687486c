#include "analysis/analyse.h"

#include "analysis/cfg.h"
#include "analysis/intervals.h"
#include "base/memory.h"
#include "mir/edit.h"
#include "mir/numbering.h"
#include "mir/range_edit.h"

static void prepare(Function *fn)
{
    if (!fn->cfg)
        fn->cfg = cfg_build(fn);
    fn->unit_ranges = ARENA_ARRAY(&fn->arena, Range *, unit_count);
    numbering_build(fn);
}

static void build_interval(Liveness *liveness, Vreg *vreg)
{
    if (vreg->mentions && interval_build(liveness, vreg))
        interval_separate_components(liveness->fn, vreg);
}

void function_analyse(Function *fn)
{
    if (fn->unit_ranges)
        return;
    prepare(fn);
    Liveness *liveness = liveness_new(fn);
    for (uint32_t i = 0, count = fn->vregs.count; i < count; i++)
        build_interval(liveness, fn->vregs.items[i]);
    liveness_free(liveness);
}

/* ---- From a copy that is analysed already ---- */

typedef VEC(const Entry *) Entries;

static Entries list_entries(const Function *fn)
{
    Entries entries = {0};
    vec_reserve(entries, (size_t)fn->instr_count + fn->blocks.count + 1);
    const Entry *entry = fn->blocks.count ? slot_entry(fn->blocks.items[0]->start) : NULL;
    for (; entry; entry = entry->next)
        vec_push(entries, entry);
    return entries;
}

static Slot own_slot(const Entries *entries, Slot theirs)
{
    return theirs ? entries->items[theirs->number / SLOT_SPACING]->points + slot_kind(theirs)
                  : NULL;
}

static void adopt_range(const Entries *entries, Range *range)
{
    FOR_EACH (segment, range->segments) {
        segment->start = own_slot(entries, segment->start);
        segment->end = own_slot(entries, segment->end);
    }
    FOR_EACH (def, range->values)
        *def = own_slot(entries, *def);
}

static void adopt_interval(Function *fn, const Entries *entries, Vreg *vreg, const Interval *model)
{
    Interval *interval = interval_edit(fn, vreg);
    *interval = interval_copy(&fn->arena, model);
    adopt_range(entries, &interval->main);
    FOR_SUBRANGES (sub, interval)
        adopt_range(entries, sub);
}

/* Building intervals clears kill flags, and flags dead defs. */
static void adopt_flags(Function *fn, const Function *model, const bool *is_separated)
{
    FOR_BLOCKS (block, fn) {
        const Instr *theirs = model->blocks.items[block->index]->first;
        FOR_INSTRS (instr, block) {
            FOR_OPERANDS (op, instr)
                if (reg_is_virtual(op->reg) && !is_separated[vreg_index(op->reg)])
                    op->flags = theirs->operands[operand_position(op)].flags;
            theirs = theirs->next;
        }
    }
}

/* Separating a register's components changes the code, so such a one is built anew. */
void function_analyse_like(Function *fn, const Function *model)
{
    uint32_t count = fn->vregs.count;
    bool *is_separated = NEW_ARRAY(bool, count);
    for (uint32_t i = count; i < model->vregs.count; i++)
        is_separated[vreg_index(model->vregs.items[i]->parent)] = true;
    prepare(fn);
    adopt_flags(fn, model, is_separated);
    Entries entries = list_entries(fn);
    Liveness *liveness = liveness_new(fn);
    for (uint32_t i = 0; i < count; i++) {
        if (is_separated[i])
            build_interval(liveness, fn->vregs.items[i]);
        else if (model->vregs.items[i]->interval)
            adopt_interval(fn, &entries, fn->vregs.items[i], model->vregs.items[i]->interval);
    }
    liveness_free(liveness);
    vec_free(entries);
    free(is_separated);
}
