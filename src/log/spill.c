/* A spill prints each instruction that it makes or changes, but deletes some in silence. */
#include "log/importer.h"
#include "mir/align.h"

bool meet_spill(Importer *im, Lines at)
{
    Vreg *vreg = scan_past(&at, ":") ? read_interval(im, at) : NULL;
    if (!vreg)
        return false;
    edit_begin(im, DOING_SPILL, vreg, SPLIT_BLOCK);
    vec_push(im->edit.members, vreg);
    im->edit.member = vreg;
    return true;
}

static Vreg *scan_spilled(Importer *im, Lines at)
{
    return im->doing == DOING_SPILL ? scan_vreg(im, &at) : NULL;
}

bool meet_original(Importer *im, Lines at)
{
    const Vreg *original = scan_spilled(im, at);
    if (original && im->edit.parent->original != original->reg)
        EDIT(im->fn, im->edit.parent->original, original->reg);
    return im->doing == DOING_SPILL;
}

bool meet_snippet(Importer *im, Lines at)
{
    Vreg *snippet = scan_spilled(im, at);
    if (!snippet)
        return false;
    vec_push(im->edit.members, snippet);
    record_note(&im->recorder, (Note){.kind = NOTE_SNIPPET, .snippet = snippet->reg});
    return true;
}

bool meet_slot(Importer *im, Lines at)
{
    Function *fn = im->fn;
    uint32_t number = 0;
    if (im->doing != DOING_SPILL || !scan(&at, "SS#") || !scan_number(&at, &number))
        return false;
    im->edit.slot = fragments_frame_object(im->fragments, number);
    FrameObject *object = fn->frame.items[im->edit.slot];
    if (!object->owner)
        EDIT(fn, object->owner, im->edit.parent->original);
    read_lifetime(im, object, at);
    record_note(&im->recorder, (Note){.kind = NOTE_SLOT, .slot = im->edit.slot});
    return true;
}

bool meet_member(Importer *im, Lines at)
{
    Vreg *member = scan_spilled(im, at);
    if (member)
        im->edit.member = member;
    return member != NULL;
}

/* ---- New and changed instructions ---- */

/* `216r %10:vreg_128 = ...`, where the slot may be that of an instruction yet to be inserted. */
static Instr *read_numbered(Importer *im, Lines at, uint32_t *number)
{
    Instr *instr =
        im->doing == DOING_SPILL && scan_slot(&at, number) ? read_logged_instr(im, at) : NULL;
    if (instr)
        adopt_registers(im, im->edit.member);
    return instr;
}

static bool is_member(const Edit *edit, Reg reg)
{
    FOR_EACH (member, edit->members)
        if ((*member)->reg == reg)
            return true;
    return false;
}

static bool becomes(const Edit *edit, const Instr *ours, const Instr *theirs)
{
    if (!ours || !instrs_have_one_shape(ours, theirs))
        return false;
    for (unsigned i = 0; i < instr_explicit_count(ours); i++)
        if (ours->operands[i].reg != theirs->operands[i].reg &&
            !is_member(edit, ours->operands[i].reg))
            return false;
    return true;
}

/* Inserting may shift the numbers after it, so two places can lead to the same number. The user
 * that is printed next tells them apart. */
bool meet_code_before_use(Importer *im, Lines at)
{
    uint32_t number = 0;
    uint32_t user_number = 0;
    Instr *instr = read_numbered(im, at, &number);
    if (!instr)
        return false;
    const Entry *found[2];
    uint32_t count = entries_before_new(im, number, found);
    Lines rest = im->rest;
    Lines line = {0};
    if (count > 1 && lines_take(&rest, &line)) {
        scan(&line, "rewrite:");
        const Instr *user = read_numbered(im, line, &user_number);
        if (user && becomes(&im->edit, instr_after_entry(found[1]), user))
            found[0] = found[1];
    }
    if (!count) {
        lose_track(im);
        return true;
    }
    code_add(im, instr, found[0]->block, instr_after_entry(found[0]));
    number_instr(im, instr, NUMBER_EARLY);
    code_explain(im, instr, PLACED_BEFORE_USE);
    return true;
}

/* Only the first member of a bundle is printed. */
static void rename_in_bundle(Importer *im, Instr *first, const Instr *theirs)
{
    for (unsigned i = 0; i < instr_explicit_count(first); i++) {
        Reg old = first->operands[i].reg;
        Reg new = theirs->operands[i].reg;
        if (old == new || !reg_is_virtual(old) || !reg_is_virtual(new))
            continue;
        FOR_BUNDLE_OPERANDS (op, first)
            if (op->reg == old)
                operand_set_reg(im->fn, op, new);
    }
}

bool meet_user(Importer *im, Lines at)
{
    uint32_t number = 0;
    const Instr *theirs = read_numbered(im, at, &number);
    const Entry *entry = theirs ? entry_numbered(im, number) : NULL;
    Instr *ours = im->edit.rewritten = entry ? find_counterpart(entry->points, theirs) : NULL;
    if (ours && instr_is_bundled(ours))
        rename_in_bundle(im, ours, theirs);
    if (ours)
        code_update(im, ours, theirs);
    else if (theirs)
        lose_track(im);
    return theirs != NULL;
}

static void add_store(Importer *im, Instr *store, Block *block, Instr *before, Placement why)
{
    code_add(im, store, block, before);
    number_instr(im, store, NUMBER_EARLY);
    code_explain(im, store, why);
}

bool meet_store(Importer *im, Lines at)
{
    uint32_t number = 0;
    Instr *store = read_numbered(im, at, &number);
    const Instr *def = im->edit.rewritten;
    if (store && def && def->block)
        add_store(im, store, def->block, bundle_next(def), PLACED_AFTER_DEF);
    if (store && (!store->block || slot_reg(instr_slot(store))->number != number))
        lose_track(im);
    return store != NULL;
}

/* At the top of a block the compiler's prologue rule places the store. Its source then ends there,
 * which the next `Shrunk:` line shows. */
static Instr *find_top(Importer *im, Block *block, const Instr *store)
{
    Lines rest = im->rest;
    for (Lines line; lines_take(&rest, &line) && !line_starts(line, "selectOrSplit ");) {
        const Vreg *vreg = scan(&line, "Shrunk:") ? scan_vreg(im, &line) : NULL;
        uint32_t end = 0;
        if (!vreg || !store->operand_count || vreg->reg != store->operands[0].reg)
            continue;
        while (end <= block->start->number && scan_past(&line, ","))
            scan_slot(&line, &end);
        const Entry *found[2];
        if (entries_before_new(im, end, found) == 1 && found[0]->block == block)
            return instr_after_entry(found[0]);
        break;
    }
    return prologue_end(im->request->rule, im->fn, block,
                        store->operand_count ? store->operands[0].reg : REG_NONE);
}

/* The slot is that of the def which the store follows. */
bool meet_early_store(Importer *im, Lines at)
{
    uint32_t number = 0;
    Instr *store = read_numbered(im, at, &number);
    const Entry *def = store ? entry_numbered(im, number) : NULL;
    if (def && def->instr)
        add_store(im, store, def->block, bundle_next(def->instr), PLACED_AFTER_SOURCE);
    else if (def && def->block)
        add_store(im, store, def->block, find_top(im, def->block, store), PLACED_AT_TOP);
    else if (store)
        lose_track(im);
    return store != NULL;
}

bool meet_folded(Importer *im, Lines at)
{
    uint32_t number = 0;
    Instr *folded = read_numbered(im, at, &number);
    const Entry *entry = folded ? entry_numbered(im, number) : NULL;
    if (entry && entry->instr) {
        code_swap(im, entry->instr, folded);
        code_explain(im, folded, PLACED_FOLDED);
    } else if (folded) {
        lose_track(im);
    }
    return folded != NULL;
}

/* The line has no slot, but all the register's accesses to its own stack slot go, one by one. */
bool meet_own_access(Importer *im, Lines at)
{
    const Instr *theirs = im->doing == DOING_SPILL ? read_logged_instr(im, at) : NULL;
    if (!theirs)
        return false;
    FOR_MENTIONS (op, im->fn, im->edit.member->reg) {
        if (op->instr->opcode == theirs->opcode &&
            instr_spill_slot(op->instr) == instr_spill_slot(theirs)) {
            code_drop(im, op->instr);
            return true;
        }
    }
    lose_track(im);
    return true;
}

/* ---- The end ---- */

static bool is_inner_copy(const Edit *edit, const Instr *instr)
{
    return instr_is_copy(instr) && instr->operand_count >= 2 &&
           is_member(edit, instr->operands[0].reg) && is_member(edit, instr->operands[1].reg);
}

/* All that may be left of the spilled registers is the copies among them. */
bool spill_finish(Importer *im, bool is_last)
{
    Edit *edit = &im->edit;
    Instrs left = {0};
    bool whole = true;
    FOR_EACH (member, edit->members) {
        FOR_MENTIONS (op, im->fn, (*member)->reg) {
            if (is_inner_copy(edit, op->instr))
                vec_push(left, op->instr);
            else
                whole &= operand_is_kept_for_remats(op);
        }
    }
    FOR_EACH (instr, left)
        if ((*instr)->block && (whole || !is_last))
            code_drop(im, *instr);
    vec_free(left);
    if (!whole && is_last)
        return false;
    if (!whole)
        lose_track(im);
    FOR_EACH (member, edit->members) {
        vreg_set_fate(im, *member, FATE_SPILLED);
        EDIT(im->fn, (*member)->frame, edit->slot);
    }
    return true;
}
