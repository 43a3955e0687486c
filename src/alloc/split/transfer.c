/* Hands the parent's liveness and operands to the products.
 * In LLVM: SplitEditor::transferValues and SplitEditor::rewriteAssigned. */
#include "alloc/split/editor.h"
#include "mir/range_edit.h"

/* A use in a product with subranges. Those are extended once all operands are renamed, because the
 * points where lanes become undefined are read from the product's defs. */
typedef struct {
    const Vreg *vreg;
    LaneMask lanes;
    Slot slot;
} LaneRead;

typedef VEC(LaneRead) LaneReads;

/* Products that never overlap can share what is known of each block. */
static Reach *reach_for(const Editor *editor, Product product)
{
    return editor->a->splitter->reach[editor->mode != MODE_PARTITION && product != COMPLEMENT];
}

static void transfer_to_several_defs(Editor *editor, Product product, Segment piece)
{
    const Function *fn = editor->a->fn;
    Reach *reach = reach_for(editor, product);
    Range *range = &editor->products.items[product]->interval->main;
    Slot origin = parent_range(editor)->values.items[piece.value];
    for (const Block *block = slot_block(piece.start);
         block && slot_before(block->start, piece.end); block = block_next(fn, block)) {
        Slot end = slot_min(piece.end, block->end);
        ValueId outgoing = NO_VALUE;
        if (slot_before(block->start, piece.start) || block->start == origin)
            outgoing = range_extend_in_block(range, block, end);
        else
            reach_add_live_in(reach, range, block, end);
        if (end == block->end)
            reach_set_outgoing(reach, block, range, outgoing);
    }
}

/* Returns false if the piece was left out, to be computed from the uses. */
static bool transfer_piece(Editor *editor, Product product, Segment piece)
{
    uint32_t state = pair_state(editor, product, piece.value);
    if (state == PAIR_MULTIPLE)
        transfer_to_several_defs(editor, product, piece);
    else if (state >= PAIR_SIMPLE)
        range_add_segment(&editor->a->fn->arena, &editor->products.items[product]->interval->main,
                          (Segment){piece.start, piece.end, state - PAIR_SIMPLE});
    return state != PAIR_FORCED;
}

static bool transfer_segments(Editor *editor)
{
    bool complete = true;
    uint32_t next = 0;
    FOR_EACH (segment, parent_range(editor)->segments) {
        for (Segment piece = *segment; piece.start != segment->end; piece.start = piece.end) {
            while (next < editor->shares.count &&
                   slot_at_or_before(editor->shares.items[next].end, piece.start))
                next++;
            const Share *share = next < editor->shares.count ? &editor->shares.items[next] : NULL;
            bool inside = share && slot_at_or_before(share->start, piece.start);
            piece.end =
                share ? slot_min(segment->end, inside ? share->end : share->start) : segment->end;
            complete &= transfer_piece(editor, inside ? share->product : COMPLEMENT, piece);
        }
    }
    reach_resolve(editor->a->splitter->reach[0]);
    reach_resolve(editor->a->splitter->reach[1]);
    return complete;
}

/* Where the operand needs the value that came before it, or NULL. */
static Slot point_of_need(const Editor *editor, const Operand *op)
{
    if (op->flags & OPERAND_UNDEF)
        return NULL;
    if (!operand_is_def(op))
        return operand_read_slot(op);
    Slot def = operand_def_slot(op);
    bool may_read = op->subreg || op->flags & OPERAND_EARLY_CLOBBER;
    return may_read && range_live_at(parent_range(editor), slot_previous(def)) ? def : NULL;
}

static void rename_operands(Editor *editor, bool extend, LaneReads *lane_reads)
{
    while (editor->parent->mentions) {
        Operand *op = editor->parent->mentions;
        bool looks_ahead = op->flags & (OPERAND_DEF | OPERAND_UNDEF);
        Product product =
            product_at(editor, looks_ahead ? operand_def_slot(op) : instr_slot(op->instr));
        const Vreg *vreg = editor->products.items[product];
        operand_set_reg(editor->a->fn, op, vreg->reg);
        Slot need = extend ? point_of_need(editor, op) : NULL;
        if (need && !vreg->interval->subranges)
            reach_extend(reach_for(editor, product), &vreg->interval->main, need, NULL);
        else if (need && !operand_is_def(op))
            vec_push(*lane_reads, (LaneRead){vreg, subreg_lanes(op->subreg), need});
    }
}

static void extend_subranges(Liveness *liveness, LaneRead read)
{
    FOR_SUBRANGES (sub, read.vreg->interval) {
        if (!(sub->lanes & read.lanes) || range_is_empty(sub) ||
            range_live_at(sub, slot_previous(read.slot)))
            continue;
        reach_forget(liveness->reach);
        reach_extend(liveness->reach, sub, read.slot,
                     interval_undef_points(liveness, read.vreg, sub->lanes));
    }
}

static void rebuild_main_ranges(const Editor *editor)
{
    FOR_EACH (vreg, editor->products) {
        if (!(*vreg)->interval->subranges)
            continue;
        interval_drop_empty_subranges((*vreg)->interval);
        interval_rebuild_main(editor->a->liveness, *vreg);
    }
}

/* Drops the PHI at `def` if nothing reads it. */
static bool phi_survives(Range *range, Slot def)
{
    const Segment *segment = range_segment_at(range, def);
    if (!segment || segment->end != slot_dead(def))
        return segment != NULL;
    range_remove_value(range, segment->value);
    return false;
}

static void feed_phi(Reach *reach, Range *range, const Range *of_parent, Slot def,
                     const Slots *undefs)
{
    FOR_EACH (pred, slot_block(def)->predecessors)
        if (range_value_before(of_parent, (*pred)->end) != NO_VALUE)
            reach_extend(reach, range, (*pred)->end, undefs);
}

static void feed_phis_of_lanes(const Editor *editor, const Range *of_parent, Slot def)
{
    Liveness *liveness = editor->a->liveness;
    const Vreg *vreg = editor->products.items[product_at(editor, def)];
    FOR_SUBRANGES (sub, vreg->interval) {
        if (!(sub->lanes & of_parent->lanes) || !phi_survives(sub, def))
            continue;
        reach_forget(liveness->reach);
        feed_phi(liveness->reach, sub, of_parent, def,
                 interval_undef_points(liveness, vreg, sub->lanes));
    }
}

/* No operand says that a PHI reads its inputs, so extending to operands missed those. */
static void feed_phis(const Editor *editor)
{
    FOR_EACH (def, parent_range(editor)->values) {
        if (!*def || slot_kind(*def) != SLOT_BASE)
            continue;
        Product product = product_at(editor, *def);
        Range *range = &editor->products.items[product]->interval->main;
        if (phi_survives(range, *def))
            feed_phi(reach_for(editor, product), range, parent_range(editor), *def, NULL);
    }
    FOR_SUBRANGES (sub, editor->parent->interval)
        FOR_EACH (def, sub->values)
            if (*def && slot_kind(*def) == SLOT_BASE)
                feed_phis_of_lanes(editor, sub, *def);
}

bool transfer_to_products(Editor *editor)
{
    reach_forget(editor->a->splitter->reach[0]);
    reach_forget(editor->a->splitter->reach[1]);
    bool recompute = !transfer_segments(editor);
    LaneReads lane_reads = {0};
    rename_operands(editor, recompute, &lane_reads);
    FOR_EACH (read, lane_reads)
        extend_subranges(editor->a->liveness, *read);
    vec_free(lane_reads);
    rebuild_main_ranges(editor);
    if (recompute)
        feed_phis(editor);
    return recompute;
}
