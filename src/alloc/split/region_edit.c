/* Places the copies of a region split, block by block.
 *
 * The search has decided which product holds the value on each edge bundle, and so at the top and
 * the bottom of each block. One product is planned for a physical register, which other values may
 * occupy in the middle of the block. The copies must get out of that register before they come, and
 * back into it after they have gone.
 *
 * In LLVM: RAGreedy::splitAroundRegion, SplitEditor::splitLiveThroughBlock,
 * SplitEditor::splitRegInBlock and SplitEditor::splitRegOutBlock. */
#include "alloc/split/editor.h"
#include "alloc/split/occupants.h"
#include "alloc/split/region.h"
#include "base/memory.h"

/* The top or the bottom of a block. */
typedef struct {
    Product product; /* that holds the value there; COMPLEMENT if it is expected on the stack */
    /* Where another value first takes the product's register, for the top (LLVM's LeaveBefore), or
     * last gives it up, for the bottom (EnterAfter). NULL if nothing in the block takes it. */
    Slot taken;
} Side;

typedef struct {
    Editor editor;
    uint8_t *owners;     /* the Product of each bundle */
    Product assigned;    /* the one planned for a register, or COMPLEMENT if there is none */
    Product last_global; /* those after it are local to one block */
    Occupants occupants;
} RegionEdit;

/* Copies the value out of its register at the top of the block. Nothing may go above the block's
 * prologue, so if a prologue instruction takes the register, the copy comes too late. LLVM asserts
 * "Interference" there; its release builds go on, and so does this, with a record of it. */
static void leave_at_once(Editor *editor, Block *block, Side in)
{
    Slot def = leave_at_top(editor, in.product, block);
    if (!in.taken || !slot_before(in.taken, def))
        return;
    Allocator *a = editor->a;
    vec_push(a->recorder.trace->broken_splits,
             (BrokenSplit){a->fn->step, block, slot_instr(in.taken), NULL});
}

/* One copy is enough, made before the incoming register is taken or else at the block's end. */
static void switch_products(Editor *editor, Block *block, Side in, Side out)
{
    Slot cut = NULL;
    if (in.taken && slot_before(in.taken, last_split_point(editor->a, block))) {
        cut = enter_before(editor, out.product, in.taken);
        editor_assign(editor, out.product, cut, block->end);
    } else {
        cut = enter_at_end(editor, out.product, block);
    }
    editor_assign(editor, in.product, block->start, cut);
}

/* The value is live at both ends. In the last case no single point has both registers free, so the
 * complement holds it in between. */
static void cut_through(Editor *editor, Block *block, Side in, Side out)
{
    bool room_between =
        !in.taken || !out.taken || slot_before(slot_dead(out.taken), slot_base(in.taken));
    if (!out.product) {
        leave_at_once(editor, block, in);
    } else if (!in.product) {
        enter_at_end(editor, out.product, block);
    } else if (in.product == out.product && !in.taken && !out.taken) {
        editor_assign(editor, in.product, block->start, block->end);
    } else if (in.product != out.product && room_between) {
        switch_products(editor, block, in, out);
    } else {
        editor_assign(editor, out.product, enter_after(editor, out.product, out.taken), block->end);
        editor_assign(editor, in.product, block->start, leave_before(editor, in.taken));
    }
}

/* Copies into the complement after the stretch's last use, and returns the copy's slot. If that use
 * is a terminator, the copy must go before it, and both registers hold the value until the use. */
static Slot leave_after_uses(Editor *editor, Product product, const Stretch *stretch)
{
    Slot point = last_split_point(editor->a, stretch->block);
    if (!stretch->out || slot_before(stretch->last, point))
        return leave_after(editor, stretch->last);
    Slot def = leave_before(editor, point);
    editor_overlap(editor, product, def, stretch->last);
    return def;
}

/* The value arrives in a product, and dies here or leaves in the complement. If the product's
 * register is taken before the last use, a new local product serves the remaining uses. */
static void cut_live_in(Editor *editor, const Stretch *stretch, Side in)
{
    Slot end = NULL;
    if (!stretch->out && (!in.taken || slot_at_or_before(stretch->last, in.taken))) {
        end = stretch->last;
    } else if (!in.taken || slot_before(slot_dead(stretch->last), in.taken)) {
        end = leave_after_uses(editor, in.product, stretch);
    } else {
        Product local = editor_open(editor);
        Slot local_end = leave_after_uses(editor, local, stretch);
        end = enter_before(editor, local, slot_min(local_end, in.taken));
        editor_assign(editor, local, end, local_end);
    }
    editor_assign(editor, in.product, stretch->block->start, end);
}

/* The mirror image: the value is defined here or arrives in the complement. */
static void cut_live_out(Editor *editor, const Stretch *stretch, Side out)
{
    Slot start = NULL;
    if (!stretch->in && (!out.taken || slot_at_or_before(out.taken, stretch->first))) {
        start = stretch->first;
    } else if (!out.taken || slot_before(out.taken, slot_base(stretch->first))) {
        start = enter_before(editor, out.product,
                             slot_min(last_split_point(editor->a, stretch->block), stretch->first));
    } else {
        start = enter_after(editor, out.product, out.taken);
        Product local = editor_open(editor);
        editor_assign(editor, local, enter_before(editor, local, slot_min(start, stretch->first)),
                      start);
    }
    editor_assign(editor, out.product, start, stretch->block->end);
}

void editor_isolate(Editor *editor, const Stretch *stretch)
{
    Product local = editor_open(editor);
    Slot point = last_split_point(editor->a, stretch->block);
    Slot start = enter_before(editor, local, slot_min(stretch->first, point));
    editor_assign(editor, local, start, leave_after_uses(editor, local, stretch));
}

static void find_sides(const RegionEdit *edit, const Block *block, Side *in, Side *out)
{
    const BlockFacts *facts = block_facts(edit->editor.a->fn, block);
    *in = (Side){edit->owners[facts->entry_bundle], NULL};
    *out = (Side){edit->owners[facts->exit_bundle], NULL};
    if (!edit->assigned || (in->product != edit->assigned && out->product != edit->assigned))
        return;
    TakenSpan span = occupants_in_block(&edit->occupants, block);
    in->taken = in->product == edit->assigned ? span.first : NULL;
    out->taken = out->product == edit->assigned ? span.last : NULL;
}

static void cut_stretch(RegionEdit *edit, const Stretch *stretch)
{
    Editor *editor = &edit->editor;
    Side in;
    Side out;
    find_sides(edit, stretch->block, &in, &out);
    bool enters = stretch->in && in.product;
    bool leaves = stretch->out && out.product;
    if (enters && leaves)
        cut_through(editor, stretch->block, in, out);
    else if (enters)
        cut_live_in(editor, stretch, in);
    else if (leaves)
        cut_live_out(editor, stretch, out);
    else if (stretch_is_worth_isolating(editor->a, stretch))
        editor_isolate(editor, stretch);
}

static void cut_through_blocks(RegionEdit *edit, const Region *region)
{
    Allocator *a = edit->editor.a;
    FOR_EACH (index, region->blocks) {
        if (!block_first_visit(a->splitter, *index))
            continue;
        Block *block = a->fn->blocks.items[*index];
        Side in;
        Side out;
        find_sides(edit, block, &in, &out);
        if (in.product || out.product)
            cut_through(&edit->editor, block, in, out);
    }
}

/* Returns the region's product, or COMPLEMENT if all its bundles are owned already. */
static Product claim_bundles(RegionEdit *edit, const Region *region)
{
    Product product = COMPLEMENT;
    FOR_EACH (bundle, region->bundles) {
        if (edit->owners[*bundle])
            continue;
        if (!product)
            product = edit->last_global = editor_open(&edit->editor);
        edit->owners[*bundle] = (uint8_t)product;
    }
    return product;
}

/* A product may be split by region again only if it is live in fewer blocks than its parent.
 * Otherwise the same split could repeat for ever. */
static Stage stage_after_region(const Editor *editor, const Vreg *vreg, Product plan,
                                const void *context)
{
    const RegionEdit *edit = context;
    if (plan == COMPLEMENT)
        return STAGE_SPILL;
    bool as_wide = plan <= edit->last_global && range_block_count(&vreg_interval(vreg)->main) >=
                                                    editor->a->splitter->usage.live_block_count;
    return as_wide ? STAGE_SPLIT2 : STAGE_NEW;
}

void region_split(Allocator *a, const Region *winner, const Region *compact, Vregs *pending)
{
    RegionEdit edit = {.editor = editor_begin(a, SPLIT_REGION, MODE_SPEED),
                       .owners = NEW_ARRAY(uint8_t, a->fn->cfg->bundles.count)};
    a->recorder.open.phys = winner->phys;
    occupants_of(&edit.occupants, a, winner->phys);
    edit.assigned = claim_bundles(&edit, winner);
    bool compact_is_used = claim_bundles(&edit, compact) != COMPLEMENT;

    FOR_EACH (stretch, a->splitter->usage.stretches)
        cut_stretch(&edit, stretch);
    a->splitter->block_epoch++;
    cut_through_blocks(&edit, winner);
    if (compact_is_used)
        cut_through_blocks(&edit, compact);
    editor_finish(&edit.editor, stage_after_region, &edit, pending);
    free(edit.owners);
}
