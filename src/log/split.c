/* A split prints where it puts each def, but not what that is. A copy shows up later, when its
 * source is renamed; any other def is a remat, or stands for a value that has no live part. */
#include "analysis/cfg.h"
#include "log/importer.h"

#include <stdio.h>

/* Each edit opens the split if it is its first. */
static bool is_splitting(Importer *im)
{
    const Selection *selection = &im->selection;
    if (im->doing != DOING_SPLIT && selection->vreg)
        edit_begin(im, DOING_SPLIT, selection->vreg,
                   selection->by_instructions ? SPLIT_INSTRUCTION
                   : selection->window.uses   ? SPLIT_LOCAL
                                              : SPLIT_BLOCK);
    return im->doing == DOING_SPLIT;
}

bool meet_region(Importer *im, Lines at)
{
    if (!im->selection.vreg)
        return false;
    if (im->doing != DOING_SPLIT) {
        edit_begin(im, DOING_SPLIT, im->selection.vreg, SPLIT_REGION);
        vec_push(im->edit.planned, REG_NONE);
    }
    vec_push(im->edit.planned, scan_phys(&at));
    return true;
}

bool meet_instruction_split(Importer *im, Lines at)
{
    (void)at;
    return im->selection.by_instructions = true;
}

/* `%bb.2 [96B;128B) intf 112r-invalid, live-through 1 -> 0`, or `..., reg-in 1, leave before 8r`.
 */
bool meet_row(Importer *im, Lines at)
{
    Row row = {.block = scan_block(im, &at)};
    if (scan_past(&at, " intf ")) {
        row.leave_before = scan_known_slot(im, &at);
        row.enter_after = scan_past(&at, "-") ? scan_known_slot(im, &at) : NULL;
    }
    if (scan_past(&at, "live-through") || scan_past(&at, "reg-in"))
        scan_number(&at, &row.in);
    if (scan(&at, "->") || scan_past(&at, "reg-out"))
        scan_number(&at, &row.out);
    if (scan(&at, ", leave before"))
        row.leave_before = scan_known_slot(im, &at);
    else if (scan(&at, ", enter after"))
        row.enter_after = scan_known_slot(im, &at);
    im->edit.row = row;
    return row.block != NULL;
}

/* ---- Where the defs go ---- */

/* Until it is shown, a def is a copy of the parent to itself. */
static void add_def(Importer *im, Block *block, Instr *before, SplitDef def)
{
    const Vreg *parent = im->edit.parent;
    const Operand operands[] = {operand_reg(parent->reg, 0, OPERAND_DEF),
                                operand_reg(parent->reg, 0, 0)};
    def.instr = instr_new(im->fn, opcode_known(parent->wwm ? OP_WWM_COPY : OP_COPY), operands, 2);
    def.instr->flags |= INSTR_SPLIT_COPY;
    code_add(im, def.instr, block, before);
    number_instr(im, def.instr, def.leaves ? NUMBER_EARLY : NUMBER_LATE);
    code_explain(im, def.instr, def.why);
    vec_push(im->edit.defs, def);
    *map_at(&im->edit.def_of, def.instr->id) = im->edit.defs.count;
}

/* The instruction at which a line such as `enterIntvBefore 304r: valno 0` puts a def, or NULL. */
static Instr *find_anchor(Importer *im, Lines at)
{
    Slot slot = is_splitting(im) ? scan_known_slot(im, &at) : NULL;
    if (!slot || !scan(&at, ": valno"))
        return NULL;
    if (!slot_instr(slot))
        lose_track(im);
    return slot_instr(slot);
}

static bool add_before(Importer *im, Instr *anchor, bool leaves, Placement why)
{
    if (anchor)
        add_def(im, anchor->block, anchor,
                (SplitDef){.probe = instr_slot(anchor), .leaves = leaves, .why = why});
    return true;
}

static bool add_after(Importer *im, Instr *anchor, bool leaves, Placement why)
{
    if (anchor)
        add_def(im, anchor->block, bundle_next(anchor),
                (SplitDef){.probe = slot_dead(instr_slot(anchor)), .leaves = leaves, .why = why});
    return true;
}

bool meet_enter_before(Importer *im, Lines at)
{
    return add_before(im, find_anchor(im, at), false, PLACED_ENTER_BEFORE_USE);
}

bool meet_enter_after(Importer *im, Lines at)
{
    return add_after(im, find_anchor(im, at), false, PLACED_ENTER_AFTER_INTERFERENCE);
}

bool meet_leave_before(Importer *im, Lines at)
{
    return add_before(im, find_anchor(im, at), true, PLACED_LEAVE_BEFORE);
}

/* Except in a local split, the copy goes before a last use that only reads the value. */
bool meet_leave_after(Importer *im, Lines at)
{
    Instr *anchor = find_anchor(im, at);
    const Vreg *parent = im->edit.parent;
    if (anchor && im->edit.kind != SPLIT_LOCAL && instr_reads_vreg(anchor, parent->reg) &&
        range_at_instr(&parent->interval->main, instr_slot(anchor)).defined == NO_VALUE)
        return add_before(im, anchor, true, PLACED_LEAVE_BEFORE_LAST_USE);
    return add_after(im, anchor, true, PLACED_LEAVE_AFTER_USE);
}

static void add_at_end(Importer *im, Block *block, bool leaves, Placement why)
{
    Instr *terminator = block_first_terminator(block);
    Slot probe = terminator ? instr_slot(terminator) : slot_previous(block->end);
    add_def(im, block, terminator, (SplitDef){.probe = probe, .leaves = leaves, .why = why});
}

bool meet_enter_at_end(Importer *im, Lines at)
{
    Block *block = is_splitting(im) ? scan_block(im, &at) : NULL;
    if (block && lines_find(at, ": valno"))
        add_at_end(im, block, false, PLACED_ENTER_AT_END);
    return block != NULL;
}

/* The compiler's own prologue rule places this copy. The piece ends there, which gives its number
 * away: `leaveIntvAtTop %bb.2, 96B [32r;120r):1`. */
bool meet_leave_at_top(Importer *im, Lines at)
{
    Block *block = is_splitting(im) ? scan_block(im, &at) : NULL;
    uint32_t end = 0;
    while (block && end <= block->start->number && scan_past(&at, ";"))
        scan_slot(&at, &end);
    if (!block || !end)
        return block != NULL;
    const Entry *found[2];
    uint32_t count = entries_before_new(im, end, found);
    if (!count || found[0]->block != block) {
        lose_track(im);
        return true;
    }
    const Instr *by_rule = prologue_end(im->request->rule, im->fn, block, im->edit.parent->reg);
    const Entry *entry = count > 1 && instr_after_entry(found[1]) == by_rule ? found[1] : found[0];
    add_def(im, block, instr_after_entry(entry),
            (SplitDef){.probe = block->start, .leaves = true, .why = PLACED_LEAVE_AT_TOP});
    return true;
}

/* ---- Merging the copies back ---- */

/* `... hoist to %bb.4 invalid` names a block that needs a new copy, if that proves cheaper. */
bool meet_hoisted_copy(Importer *im, Lines at)
{
    Block *block = is_splitting(im) && scan_past(&at, "hoist to") ? scan_block(im, &at) : NULL;
    if (block && scan(&at, "invalid"))
        vec_push(im->edit.hoists, block);
    return block != NULL;
}

static Lines rest_of_selection(const Importer *im)
{
    Lines rest = im->rest;
    const char *end = lines_find(rest, "\nselectOrSplit ");
    rest.end = end ? end : rest.end;
    return rest;
}

/* Nothing says whether the copy was made, or in which dominator, but for the lines that follow. */
static bool is_shown_at_end(const Block *block, Lines rest)
{
    const Instr *terminator = block_first_terminator(block);
    const Instr *last = terminator ? terminator->prev : block->last;
    const Entry *before = last ? last->entry : slot_entry(block->start);
    char shown[sizeof "@4294967295r"];
    snprintf(shown, sizeof shown, "@%ur", numbering_after(before));
    return lines_find(rest, shown) != NULL;
}

static void hoist_copies(Importer *im)
{
    Lines rest = im->edit.hoists.count ? rest_of_selection(im) : (Lines){0};
    Map seen = {0};
    FOR_EACH_REVERSE (hoist, im->edit.hoists) {
        for (Block *block = *hoist; block && !(*map_at(&seen, block->index))++;
             block = block_facts(im->fn, block)->dominator) {
            if (is_shown_at_end(block, rest)) {
                add_at_end(im, block, true, PLACED_COMMON_DOMINATOR);
                break;
            }
        }
    }
    map_free(&seen);
    im->edit.hoists.count = 0;
}

bool meet_removed_copy(Importer *im, Lines at)
{
    if (lines_find(at, "back-copies") && is_splitting(im)) {
        hoist_copies(im);
        return true;
    }
    Slot slot = im->doing == DOING_SPLIT ? scan_known_slot(im, &at) : NULL;
    if (slot && slot_instr(slot))
        code_drop(im, slot_instr(slot));
    return slot != NULL;
}

/* ---- What the defs are ---- */

/* `blit [64r,320r:0): [64r;296r)=0(%13) [296r;320r)=1(%14)`: products are numbered in a row. */
bool meet_pieces(Importer *im, Lines at)
{
    if (!is_splitting(im))
        return false;
    while (scan_past(&at, " [")) {
        uint32_t start = 0;
        uint32_t product = 0;
        uint32_t number = 0;
        if (!scan_slot(&at, &start) || !scan_past(&at, "=") || !scan_number(&at, &product) ||
            !scan(&at, "(%") || !scan_number(&at, &number) || product > number)
            continue;
        im->edit.complement = number - product;
        *map_at(&im->edit.piece_at, start) = number;
    }
    return true;
}

static SplitDef *find_def(const Importer *im, const Instr *instr)
{
    uint32_t position = instr ? map_get(&im->edit.def_of, instr->id) : 0;
    return position ? &im->edit.defs.items[position - 1] : NULL;
}

/* A copy of some parts of a register is a bundle, which is shown a member at a time. */
static void show_def(Importer *im, SplitDef *def, Instr *theirs)
{
    Instr *first = def->instr;
    if (!def->is_shown) {
        code_update(im, first, theirs);
        def->is_shown = true;
        return;
    }
    theirs->flags |= INSTR_SPLIT_COPY;
    code_add(im, theirs, first->block, bundle_next(first));
    instr_bundle_with_previous(im->fn, theirs);
}

/* `rewr %bb.2 296B:0 undef %14.sub0:sgpr_128 = COPY %13.sub0:sgpr_128` */
bool meet_renaming(Importer *im, Lines at)
{
    uint32_t product = 0;
    Slot slot = is_splitting(im) && scan_block(im, &at) ? scan_known_slot(im, &at) : NULL;
    Instr *theirs =
        slot && scan(&at, ":") && scan_number(&at, &product) ? read_logged_instr(im, at) : NULL;
    if (!theirs)
        return false;
    adopt_registers(im, im->edit.parent);
    SplitDef *def = find_def(im, slot_instr(slot));
    Instr *ours = def && !def->is_shown ? NULL : find_counterpart(slot, theirs);
    if (ours)
        code_update(im, ours, theirs);
    else if (def && theirs->operand_count >= 2)
        show_def(im, def, theirs);
    else
        lose_track(im);
    return true;
}

static void make_unshown_def(Importer *im, const SplitDef *def, const Vreg *product)
{
    Function *fn = im->fn;
    const Instr *model = original_def(im, im->edit.parent, def->probe);
    bool remats = model && instr_has(model, OPCODE_REMATERIALISABLE) && model->operand_count &&
                  operand_is_def(model->operands) && reg_is_virtual(model->operands[0].reg);
    Operand result = operand_reg(product->reg, 0, OPERAND_DEF);
    Instr *made =
        remats ? instr_clone(fn, model) : instr_new(fn, opcode_known(OP_IMPLICIT_DEF), &result, 1);
    made->operands[0].reg = product->reg;
    made->operands[0].flags &= (uint16_t)~OPERAND_DEAD;
    code_update(im, def->instr, made);
    def->instr->flags = made->flags;
    def->instr->role = (uint8_t)instr_guess_role(made);
}

void split_name_defs(Importer *im)
{
    Edit *edit = &im->edit;
    if (im->doing != DOING_SPLIT)
        return;
    for (; edit->named_defs < edit->defs.count; edit->named_defs++) {
        SplitDef *def = &edit->defs.items[edit->named_defs];
        if (def->is_shown || !def->instr->block)
            continue;
        uint32_t number = def->leaves
                              ? edit->complement
                              : map_get(&edit->piece_at, slot_reg(instr_slot(def->instr))->number);
        Vreg *product = number ? fragments_vreg(im->fragments, number) : NULL;
        if (!product || (product->rc && product->rc->lanes != edit->parent->rc->lanes)) {
            lose_track(im);
            continue;
        }
        if (!product->rc)
            EDIT(im->fn, product->rc, edit->parent->rc);
        make_unshown_def(im, def, product);
        def->is_shown = true;
    }
    adopt_registers(im, edit->parent);
}

/* The log has not yet said which registers these defs write. */
static void name_unknown_pieces(Importer *im)
{
    Vreg *unknown = NULL;
    FOR_EACH (def, im->edit.defs) {
        if (def->is_shown || !def->instr->block)
            continue;
        if (!unknown) {
            unknown = vreg_new(im->fn, im->edit.parent->rc);
            unknown->name = "piece";
        }
        operand_set_reg(im->fn, def->instr->operands, unknown->reg);
    }
}

bool split_finish(Importer *im, bool is_cut)
{
    if (is_cut) {
        name_unknown_pieces(im);
        return false;
    }
    split_name_defs(im);
    vreg_set_fate(im, im->edit.parent, FATE_SPLIT);
    return true;
}
