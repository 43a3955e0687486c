/* Turns a planned split into registers that are ready for the queue.
 * In LLVM: SplitEditor::finish. */
#include "alloc/dead_code.h"
#include "alloc/split/editor.h"
#include "alloc/weights.h"
#include "base/memory.h"
#include "mir/range_edit.h"

static int compare_shares(const void *a, const void *b)
{
    return compare_slots(&((const Share *)a)->start, &((const Share *)b)->start);
}

static void sort_shares(Editor *editor)
{
    vec_sort(editor->shares, compare_shares);
    uint32_t kept = 0;
    FOR_EACH (share, editor->shares) {
        Share *last = kept ? &editor->shares.items[kept - 1] : NULL;
        if (last && last->product == share->product && last->end == share->start)
            last->end = share->end;
        else
            editor->shares.items[kept++] = *share;
    }
    editor->shares.count = kept;
}

/* After a remat, the value and whatever flows into it may be needed in fewer places. */
static void force_with_inputs(Editor *editor, ValueId first, bool *forced)
{
    const Range *range = parent_range(editor);
    Numbers work = {0};
    vec_push(work, first);
    while (work.count) {
        ValueId value = vec_pop(work);
        if (value == NO_VALUE || forced[value])
            continue;
        forced[value] = true;
        for (Product product = 0; product < editor->products.count; product++)
            pair_force(editor, product, value);
        if (value_is_phi(range, value))
            FOR_EACH (pred, slot_block(range->values.items[value])->predecessors)
                vec_push(work, range_value_before(range, (*pred)->end));
    }
    vec_free(work);
}

static void inherit_defs(Editor *editor)
{
    const Range *range = parent_range(editor);
    bool *forced = NEW_ARRAY(bool, range->values.count);
    for (ValueId value = 0; value < range->values.count; value++) {
        Slot def = range->values.items[value];
        if (!def)
            continue;
        pair_define(editor, product_at(editor, def), value, def);
        if (editor->remade[value])
            force_with_inputs(editor, value, forced);
    }
    free(forced);
}

static void remove_unread_defs(const Editor *editor)
{
    Instrs dead = {0};
    FOR_EACH (vreg, editor->products) {
        const Range *range = &(*vreg)->interval->main;
        FOR_EACH (segment, range->segments) {
            Slot def = range->values.items[segment->value];
            if (segment->end == slot_dead(def) && slot_instr(def) &&
                instr_mark_defs_dead(editor->a->fn, slot_instr(def), (*vreg)->reg))
                vec_push(dead, slot_instr(def));
        }
    }
    dead_code_remove(editor->a, &dead, NULL);
    vec_free(dead);
}

static void separate_components(Editor *editor)
{
    Function *fn = editor->a->fn;
    uint32_t count = fn->vregs.count - editor->first_new;
    for (uint32_t i = 0; i < count; i++)
        vec_push(editor->plan_of, i < editor->products.count ? i : NOT_PLANNED);
    for (uint32_t i = 0; i < count; i++) {
        Vreg *vreg = fn->vregs.items[editor->first_new + i];
        Product plan = editor->plan_of.items[i];
        interval_drop_empty_subranges(vreg->interval);
        range_renumber_values(&vreg->interval->main);
        for (uint32_t parts = interval_separate_components(fn, vreg); parts; parts--) {
            Vreg *part = fn->vregs.items[fn->vregs.count - parts];
            part->original = vreg->original;
            part->parent = vreg->parent;
            vec_push(editor->plan_of, plan);
        }
    }
}

static void editor_free(Editor *editor)
{
    vec_free(editor->products);
    vec_free(editor->shares);
    vec_free(editor->plan_of);
    map_free(&editor->pairs);
    free(editor->remade);
}

void editor_finish(Editor *editor, StageRule rule, const void *context, Vregs *pending)
{
    Allocator *a = editor->a;
    sort_shares(editor);
    inherit_defs(editor);
    if (editor->mode != MODE_PARTITION)
        hoist_back_copies(editor);
    if (transfer_to_products(editor))
        remove_unread_defs(editor);
    separate_components(editor);
    EDIT(a->fn, editor->parent->fate, FATE_SPLIT);

    uint32_t first = pending->count;
    products_finish(a, editor->first_new, pending);
    for (uint32_t i = first; i < pending->count; i++) {
        Vreg *vreg = pending->items[i];
        Product plan = editor->plan_of.items[vreg_index(vreg->reg) - editor->first_new];
        if (vreg->stage == STAGE_NEW)
            vreg_set_stage(a, vreg, rule(editor, vreg, plan, context));
    }
    editor_free(editor);
}
