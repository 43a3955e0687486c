/* What splits and spills share: their products, and the dead code that they leave. */
#include "log/importer.h"

#include <math.h>

void edit_begin(Importer *im, Doing doing, Vreg *parent, SplitKind kind)
{
    bool splits = doing == DOING_SPLIT;
    step_begin(im, doing, splits ? STEP_SPLIT : STEP_SPILL, splits ? kind : 0, parent, REG_NONE);
    edit_free(&im->edit);
    im->edit = (Edit){
        .parent = parent, .first_new = im->fn->vregs.count, .kind = kind, .slot = NO_FRAME_OBJECT};
}

void edit_free(Edit *edit)
{
    vec_free(edit->defs);
    vec_free(edit->planned);
    vec_free(edit->hoists);
    vec_free(edit->members);
    map_free(&edit->def_of);
    map_free(&edit->piece_at);
}

void adopt_registers(Importer *im, const Vreg *parent)
{
    for (uint32_t i = im->fn->vregs.count; i-- > im->edit.first_new;) {
        Vreg *vreg = im->fn->vregs.items[i];
        if (vreg->parent)
            break;
        vreg->parent = parent->reg;
        vreg->original = parent->original;
        vreg->wwm = parent->wwm;
        vreg->weight = NAN;
        vreg->stage = STAGE_UNKNOWN;
    }
}

static int compare_labels(const void *a, const void *b)
{
    return COMPARE((*(Vreg *const *)a)->label, (*(Vreg *const *)b)->label);
}

/* They were made as the log named them, which is not in the order of their numbers. */
static void note_products(Importer *im)
{
    Registers products = {0};
    for (uint32_t i = im->edit.first_new; i < im->fn->vregs.count; i++) {
        Vreg *vreg = im->fn->vregs.items[i];
        if (vreg->mentions)
            vec_push(products, vreg);
        else
            vreg_set_fate(im, vreg, FATE_ERASED);
    }
    vec_sort(products, compare_labels);
    FOR_EACH (product, products) {
        if (!(*product)->interval)
            compute_interval(im, *product);
        if (im->recorder.trace->ends_in_edit)
            continue;
        record_effect(&im->recorder, (Effect){.kind = EFFECT_PRODUCT, .reg = (*product)->reg});
    }
    vec_free(products);
}

void edit_end(Importer *im)
{
    Edit *edit = &im->edit;
    Trace *trace = im->recorder.trace;
    bool is_last = lines_are_empty(im->rest) || trace->crash;
    bool whole = im->doing == DOING_SPILL ? spill_finish(im, is_last)
                                          : split_finish(im, is_last && !edit->has_products);
    trace->ends_in_edit = !whole;
    adopt_registers(im, edit->parent);
    note_products(im);
}

Instr *original_def(const Importer *im, const Vreg *vreg, Slot slot)
{
    const Interval *interval = function_vreg(im->fn, vreg->original)->interval;
    ValueId value = interval ? range_value_at(&interval->main, slot) : NO_VALUE;
    return value == NO_VALUE ? NULL : slot_instr(interval->main.values.items[value]);
}

/* ---- Registers that fall apart ---- */

bool meet_components(Importer *im, Lines at)
{
    split_name_defs(im);
    Vreg *vreg = scan_past(&at, "components:") ? scan_vreg(im, &at) : NULL;
    if (vreg)
        vec_push(im->separated, vreg);
    return vreg != NULL;
}

static Vreg *find_whole(Importer *im, Lines interval)
{
    uint32_t def = 0;
    while (scan_past(&interval, "@")) {
        const Entry *entry = scan_slot(&interval, &def) ? entry_numbered(im, def) : NULL;
        FOR_BUNDLE_OPERANDS (op, entry ? entry->instr : NULL)
            FOR_EACH (whole, im->separated)
                if (operand_is_def(op) && op->reg == (*whole)->reg)
                    return *whole;
    }
    return NULL;
}

/* The log renames these operands in silence, so they are found by the part's interval. */
void take_component(Importer *im, Vreg *part, Lines interval)
{
    Function *fn = im->fn;
    const Vreg *whole = find_whole(im, interval);
    if (!whole || whole == part)
        return;
    if (im->doing == DOING_SPLIT || im->doing == DOING_SPILL)
        adopt_registers(im, im->edit.parent);
    EDIT(fn, part->rc, whole->rc);
    EDIT(fn, part->parent, whole->step == part->step && whole->parent ? whole->parent : whole->reg);
    EDIT(fn, part->original, whole->original == whole->reg ? part->reg : whole->original);
    EDIT(fn, part->wwm, whole->wwm);
    read_interval(im, interval);
    for (Operand *op = whole->mentions, *next; op; op = next) {
        next = op->next_mention;
        RangeAtInstr here = range_at_instr(&part->interval->main, instr_slot(op->instr));
        if ((operand_reads(op) ? here.in : here.defined) != NO_VALUE)
            operand_set_reg(fn, op, part->reg);
    }
}

bool meet_inflation(Importer *im, Lines at)
{
    Vreg *vreg = scan_vreg(im, &at);
    const RegClass *rc = scan(&at, "to") ? scan_class(&at) : NULL;
    if (vreg && rc && rc->lanes == vreg->rc->lanes)
        EDIT(im->fn, vreg->rc, rc);
    return true;
}

bool meet_shrunk(Importer *im, Lines at)
{
    read_interval(im, at);
    return true;
}

/* ---- Dead code ---- */

/* The def of a value that could be made again stays until the round ends, for remats to copy. */
static bool stays_for_remats(const Importer *im, const Instr *instr)
{
    const Operand *result = instr->operands;
    if (im->doing == DOING_TIDYING || !instr_has(instr, OPCODE_REMATERIALISABLE) ||
        !instr->operand_count || !operand_is_def(result) || !reg_is_virtual(result->reg) ||
        instr_has(instr, OPCODE_ANY_SPILL))
        return false;
    FOR_OPERANDS (op, instr)
        if (reg_is_virtual(op->reg) && operand_is_use(op))
            return false;
    return original_def(im, function_vreg(im->fn, result->reg), operand_def_slot(result)) == instr;
}

/* The compiler gives it a register of its own, but never prints that, so it keeps the old one. */
static void keep_for_remats(Importer *im, Instr *instr)
{
    operand_set_flag(im->fn, instr->operands, OPERAND_DEAD, true);
    vec_push(im->remat_sources, instr);
}

static void hoist_store(Importer *im, const Instr *model, Block *block)
{
    Function *fn = im->fn;
    Instr *terminator = block_first_terminator(block);
    Slot point = terminator ? instr_slot(terminator) : slot_previous(block->end);
    Reg original = function_vreg(fn, model->operands[0].reg)->original;
    FOR_EACH (entry, fn->vregs) {
        const Vreg *sibling = *entry;
        if (sibling->original != original || sibling->reg == original || !sibling->mentions ||
            !sibling->interval || !range_live_at(&sibling->interval->main, point))
            continue;
        Instr *store = instr_clone(fn, model);
        store->operands[0] = operand_reg(sibling->reg, 0, 0);
        store->operands[0].instr = store;
        code_add(im, store, block, terminator);
        number_instr(im, store, NUMBER_EARLY);
        code_explain(im, store, PLACED_HOISTED);
        im->stores_hoisted++;
        return;
    }
    lose_track(im);
}

static void begin_tidying(Importer *im)
{
    if (im->doing == DOING_TIDYING)
        return;
    selection_end(im);
    step_begin(im, DOING_TIDYING, STEP_PASS, PASS_HOIST_SPILLS, NULL, REG_NONE);
    im->stores_removed = im->stores_hoisted = 0;
}

bool meet_tidying(Importer *im, Lines at)
{
    (void)at;
    if (im->doing != DOING_TIDYING) {
        selection_end(im);
        im->step_start = im->line;
    }
    return true;
}

/* The log does not print the new stores. They are like the ones that they replace, the first of
 * which is deleted two lines on. */
bool meet_hoisted_stores(Importer *im, Lines at)
{
    Lines ahead = im->rest;
    Lines line = {0};
    uint32_t number = 0;
    lines_take(&ahead, &line);
    bool deletes =
        lines_take(&ahead, &line) && scan(&line, "Deleting dead def") && scan_slot(&line, &number);
    if (!deletes)
        return true;
    begin_tidying(im);
    const Entry *entry = entry_numbered(im, number);
    const Instr *model = entry ? entry->instr : NULL;
    bool is_store = model && instr_spill_slot(model) != NO_FRAME_OBJECT &&
                    reg_is_virtual(model->operands[0].reg);
    while (scan_number(&at, &number)) {
        Block *block = fragments_block(im->fragments, number);
        if (block && is_store)
            hoist_store(im, model, block);
        else
            lose_track(im);
    }
    return true;
}

bool meet_dead_def(Importer *im, Lines at)
{
    split_name_defs(im);
    if (im->doing != DOING_SPLIT && im->doing != DOING_SPILL)
        begin_tidying(im);
    Slot slot = scan_known_slot(im, &at);
    Instr *instr = slot ? slot_instr(slot) : NULL;
    Lines next = im->rest;
    if (!instr) {
        lose_track(im);
    } else if (scan(&next, "Converted physregs to:") && lines_take(&next, &at)) {
        Instr *kill = read_logged_instr(im, at);
        if (kill)
            code_swap(im, instr, kill);
    } else if (stays_for_remats(im, instr)) {
        keep_for_remats(im, instr);
    } else {
        im->stores_removed += instr->role == ROLE_STORE;
        code_drop(im, instr);
    }
    return true;
}

void remove_remat_sources(Importer *im)
{
    uint32_t count = 0;
    FOR_EACH (instr, im->remat_sources) {
        if (!(*instr)->block)
            continue;
        begin_tidying(im);
        code_drop(im, *instr);
        count++;
    }
    if (count)
        record_remark(&im->recorder, REMARK(REMARK_DEAD_DEFS, count));
    im->remat_sources.count = 0;
}
