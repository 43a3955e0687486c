/* Removing instructions without leaving a read that lacks its value. */
#include "reduce/draft.h"

#include "exec/writes.h"
#include "mir/edit.h"

static void set_mark(Draft *draft, const Instr *instr, bool gone)
{
    FOR_MEMBERS (member, bundle_first(instr))
        if (member->id < draft->old_count)
            (gone ? bitset_add : bitset_remove)(&draft->gone, member->id);
}

void draft_condemn(Draft *draft, const Instr *instr)
{
    set_mark(draft, instr, true);
}

static bool defines_value(const Operand *op)
{
    return op->reg && operand_is_def(op) && !reg_is_exec(op->reg);
}

/* An `undef` def of a part starts the whole register. */
static LaneMask lanes_awaited(const Draft *draft, const Operand *def)
{
    LaneMask lanes = def->flags & OPERAND_UNDEF && reg_is_virtual(def->reg)
                         ? function_vreg(draft->fn, def->reg)->rc->lanes
                         : operand_own_lanes(draft->fn, def);
    return draft_live_lanes(draft, def->instr->block, def->instr->next, def->reg, lanes);
}

static bool is_frame_bracket(const Instr *instr)
{
    return opcode_starts(instr, "ADJCALLSTACK");
}

/* ---- Code that has lost its purpose ---- */

typedef struct {
    BitSet virtuals;
    Regs physicals;
} Loose;

static void loosen(Loose *loose, Reg reg)
{
    if (reg_is_virtual(reg))
        bitset_add(&loose->virtuals, vreg_index(reg));
    else if (reg)
        numbers_add_once(&loose->physicals, reg);
}

static void loosen_reads(Loose *loose, const Instr *instr)
{
    FOR_BUNDLE_OPERANDS (op, instr)
        if (operand_reads(op))
            loosen(loose, op->reg);
}

static bool is_loose(const Loose *loose, Reg reg)
{
    if (reg_is_virtual(reg))
        return bitset_has(&loose->virtuals, vreg_index(reg));
    FOR_EACH (phys, loose->physicals)
        if (phys_overlap(*phys, reg))
            return true;
    return false;
}

static bool is_idle(const Draft *draft, const Loose *loose, const Instr *instr)
{
    if (instr->id >= draft->old_count || draft_is_gone(draft, instr) ||
        draft->roles[instr->id].is_fixed || is_frame_bracket(instr) ||
        bundle_has(instr, OPCODE_MAY_STORE | OPCODE_CALL))
        return false;
    bool served = false;
    FOR_BUNDLE_OPERANDS (op, instr)
        served |= defines_value(op) && is_loose(loose, op->reg);
    FOR_BUNDLE_OPERANDS (op, instr)
        served = served && !(defines_value(op) && lanes_awaited(draft, op));
    return served;
}

void draft_condemn_feeders(Draft *draft, const Regs *loose_regs)
{
    Function *fn = draft->fn;
    Loose loose = {.virtuals = bitset_new(&fn->arena, fn->vregs.count)};
    for (uint32_t i = 0; loose_regs && i < loose_regs->count; i++)
        loosen(&loose, loose_regs->items[i]);
    FOR_BLOCKS (block, fn)
        FOR_BUNDLES (instr, block)
            if (draft_is_gone(draft, instr))
                loosen_reads(&loose, instr);
    for (bool more = true; more;) {
        more = false;
        FOR_EACH_REVERSE (block, fn->blocks) {
            for (const Instr *instr = (*block)->last; instr; instr = instr->prev) {
                if (instr->flags & INSTR_BUNDLED_WITH_PREV || !is_idle(draft, &loose, instr))
                    continue;
                draft_condemn(draft, instr);
                loosen_reads(&loose, instr);
                more = true;
            }
        }
    }
    vec_free(loose.physicals);
}

/* ---- Code that must stay ---- */

/* A def that is read may still go, if the register has an older value on every path. */
static bool is_needed(const Draft *draft, const Instr *instr)
{
    const Role *role = &draft->roles[instr->id];
    bool is_special = role->is_fixed || role->makes_mask || opcode_starts(instr, "V_SET_INACTIVE");
    FOR_OPERANDS (op, instr) {
        LaneMask live = defines_value(op) ? lanes_awaited(draft, op) : 0;
        if (live && (is_special || !reg_is_virtual(op->reg) ||
                     draft_origins(draft, instr, op->reg, live).undefined))
            return true;
    }
    return false;
}

/* The verifier wants both ends of a call's frame or neither. They stay as long as the call does. */
static void settle_call_frames(Draft *draft, const Block *block)
{
    const Instr *opening = NULL;
    bool has_call = false;
    FOR_INSTRS (instr, block) {
        has_call |= instr_has(instr, OPCODE_CALL) && !draft_is_gone(draft, instr);
        if (!is_frame_bracket(instr))
            continue;
        bool opens = opcode_starts(instr, "ADJCALLSTACKUP");
        bool idle = !opens && opening && !has_call;
        set_mark(draft, instr, idle);
        if (idle)
            set_mark(draft, opening, true);
        opening = opens ? instr : NULL;
        has_call = false;
    }
}

void draft_reprieve(Draft *draft)
{
    for (bool more = true; more;) {
        more = false;
        FOR_BLOCKS (block, draft->fn) {
            FOR_INSTRS (instr, block) {
                if (!draft_is_gone(draft, instr) || is_frame_bracket(instr) ||
                    !is_needed(draft, instr))
                    continue;
                set_mark(draft, instr, false);
                more = true;
            }
        }
    }
    FOR_BLOCKS (block, draft->fn)
        settle_call_frames(draft, block);
}

/* ---- Tidying ---- */

static bool reads_nothing_before(const Draft *draft, const Operand *op)
{
    return reg_is_virtual(op->reg) && operand_is_def(op) && operand_reads(op) &&
           draft_origins(draft, op->instr, op->reg,
                         function_vreg(draft->fn, op->reg)->rc->lanes &
                             ~operand_own_lanes(draft->fn, op))
               .unwritten;
}

/* A def of a part that has become the register's first must say that the rest is undefined. */
static bool mend_partial_defs(Draft *draft, Instr *instr)
{
    FOR_OPERANDS (op, instr) {
        if (!reads_nothing_before(draft, op))
            continue;
        op->flags |= OPERAND_UNDEF;
        if (lanes_awaited(draft, op) & ~operand_own_lanes(draft->fn, op))
            return false;
    }
    return true;
}

static void prune_live_ins(const Draft *draft, Block *block)
{
    for (uint32_t i = block->live_ins.count; i--;) {
        Operand whole = operand_reg(block->live_ins.items[i].reg, 0, 0);
        if (!draft_live_lanes(draft, block, block->first, whole.reg,
                              operand_own_lanes(draft->fn, &whole)))
            vec_remove(block->live_ins, i, 1);
    }
}

bool draft_sweep(Draft *draft)
{
    Function *fn = draft->fn;
    FOR_BLOCKS (block, fn) {
        for (Instr *instr = block->first, *next = NULL; instr; instr = next) {
            next = instr->next;
            if (draft_is_gone(draft, instr))
                instr_remove(fn, instr);
        }
    }
    FOR_BLOCKS (block, fn) {
        prune_live_ins(draft, block);
        FOR_INSTRS (instr, block) {
            if (!mend_partial_defs(draft, instr) ||
                (draft->reshaped && draft_has_new_gaps(draft, instr)))
                return false;
        }
    }
    return true;
}
