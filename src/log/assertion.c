/* The facts behind SplitKit's "Interference" assertion. A piece of a register must leave its
 * physical register before something else takes that, or enter it after the last such thing; but a
 * copy can stand neither in a block's prologue nor among its terminators. */
#include "log/importer.h"

/* What has `phys` at the instruction, if that is a virtual register. */
static Reg find_holder(const Function *fn, Reg phys, Slot slot)
{
    FOR_EACH (entry, fn->vregs) {
        const Vreg *vreg = *entry;
        if (vreg->fate == FATE_ASSIGNED && phys_overlap(vreg->phys, phys) &&
            range_touches(&vreg->interval->main, slot_base(slot), slot_dead(slot)))
            return vreg->reg;
    }
    return REG_NONE;
}

static Remark name_instr(const Instr *instr)
{
    return (Remark){.kind = REMARK_LOG_INSTR,
                    .figures = {instr_slot(instr)->number},
                    .name = instr->opcode->name};
}

static void note_prologue(Importer *im, const Instr *copy)
{
    Remarks prologue = {0};
    for (const Instr *instr = copy->block->first; instr && instr != copy;
         instr = bundle_next(instr))
        vec_push(prologue, name_instr(instr));
    record_list(&im->recorder, REMARK_LOG_PUSHED_BY, &prologue);
}

static void note_interference(Importer *im, Reg phys, Slot slot)
{
    Reg holder = find_holder(im->fn, phys, slot);
    Remark remark = REMARK(holder ? REMARK_LOG_TAKEN_BY : REMARK_LOG_TAKEN_BY_CODE, phys,
                           slot_base(slot)->number, holder);
    remark.name = slot_instr(slot) ? slot_instr(slot)->opcode->name : "the block's edge";
    record_remark(&im->recorder, remark);
}

void split_note_assertion(Importer *im)
{
    const Edit *edit = &im->edit;
    Trace *trace = im->recorder.trace;
    const SplitDef *def = edit->defs.count ? &vec_last(edit->defs) : NULL;
    if (!strstr(trace->crash, "Interference") || !def || !edit->row.block ||
        def->instr->block != edit->row.block)
        return;
    Slot taken = def->leaves ? edit->row.leave_before : edit->row.enter_after;
    uint32_t product = def->leaves ? edit->row.in : edit->row.out;
    Reg phys = product < edit->planned.count ? edit->planned.items[product] : REG_NONE;
    if (!taken || !phys)
        return;
    vec_push(trace->broken_splits,
             (BrokenSplit){im->fn->step, edit->row.block, slot_instr(taken), def->instr});
    record_remark(&im->recorder,
                  REMARK(def->leaves ? REMARK_LOG_LEAVES_LATE : REMARK_LOG_ENTERS_EARLY,
                         edit->parent->reg, phys, edit->row.block->label,
                         instr_slot(def->instr)->number));
    if (def->why == PLACED_LEAVE_AT_TOP)
        note_prologue(im, def->instr);
    note_interference(im, phys, taken);
}
