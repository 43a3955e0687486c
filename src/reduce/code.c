/* Moves that remove or simplify instructions. */
#include "reduce/moves.h"

#include "base/memory.h"
#include "exec/writes.h"
#include "mir/edit.h"

static const Opcode *opcode_named(const char *name)
{
    return opcode_by_name(name, strlen(name));
}

static bool is_sink(const Instr *instr)
{
    return instr->opcode == opcode_named("S_NOP");
}

static const Aim anywhere = {0, UINT32_MAX, 0};

static bool is_free(const Draft *draft, Aim aim, const Instr *instr)
{
    return aim_has(aim, instr->id) && instr->id < draft->old_count &&
           !draft->roles[instr->id].is_fixed;
}

static void condemn_all(Draft *draft, Aim aim)
{
    FOR_BLOCKS (block, draft->fn)
        FOR_BUNDLES (instr, block)
            if (is_free(draft, aim, instr))
                draft_condemn(draft, instr);
}

/* Whether this move has marked anything, since an earlier one's marks stay after its sweep. */
static bool has_marks(const Draft *draft)
{
    FOR_BLOCKS (block, draft->fn)
        FOR_INSTRS (instr, block)
            if (draft_is_gone(draft, instr))
                return true;
    return false;
}

static bool remove_condemned(Draft *draft, bool with_feeders)
{
    draft_reprieve(draft);
    if (!has_marks(draft))
        return false;
    if (with_feeders)
        draft_condemn_feeders(draft, NULL);
    return draft_sweep(draft);
}

static bool apply_remove_instrs(Draft *draft, Aim aim)
{
    condemn_all(draft, aim);
    return remove_condemned(draft, aim.choice % 2 == 0);
}

const Move remove_instrs = {"removing instructions", apply_remove_instrs, 2};

/* ---- Reads that only keep a value live ---- */

static bool is_optional_read(const Operand *op)
{
    return operand_is_use(op) && op->flags & OPERAND_IMPLICIT && !op->tied &&
           !instr_is_bundled(op->instr) &&
           (is_sink(op->instr) ||
            (instr_has(op->instr, OPCODE_CALL | OPCODE_RETURN) && reg_is_physical(op->reg) &&
             phys_info(op->reg)->bank != BANK_SPECIAL));
}

static bool apply_remove_operands(Draft *draft, Aim aim)
{
    Regs loose = {0};
    FOR_BLOCKS (block, draft->fn) {
        FOR_INSTRS (instr, block) {
            /* The first choice takes them all, and each other the one at its distance from the end.
             */
            uint32_t choice = aim.choice % remove_operands.choices;
            for (unsigned i = instr->operand_count, from_end = 1; aim_has(aim, instr->id) && i--;
                 from_end++) {
                if (!is_optional_read(&instr->operands[i]) || (choice && choice != from_end))
                    continue;
                vec_push(loose, instr->operands[i].reg);
                instr_remove_operand(draft->fn, instr, i);
            }
        }
    }
    bool any = loose.count;
    if (any)
        draft_condemn_feeders(draft, &loose);
    vec_free(loose);
    return any && draft_sweep(draft);
}

const Move remove_operands = {"removing operands", apply_remove_operands, 9};

/* All that mentions a register which is defined there. */
static bool apply_remove_registers(Draft *draft, Aim aim)
{
    Function *fn = draft->fn;
    FOR_EACH (vreg, fn->vregs) {
        bool is_aimed_at = false;
        FOR_MENTIONS (op, fn, (*vreg)->reg)
            is_aimed_at |= operand_is_def(op) && is_free(draft, aim, op->instr);
        for (Operand *op = is_aimed_at ? (*vreg)->mentions : NULL; op;) {
            Operand *next = op->next_mention;
            if (is_optional_read(op)) {
                instr_remove_operand(fn, op->instr, operand_position(op));
                next = (*vreg)->mentions;
            } else if (is_free(draft, anywhere, op->instr)) {
                draft_condemn(draft, op->instr);
            }
            op = next;
        }
    }
    return remove_condemned(draft, aim.choice % 2 == 0);
}

const Move remove_registers = {"removing registers", apply_remove_registers, 2};

typedef VEC(Operand) Operands;

static void add_read(const Draft *draft, Operands *reads, const Operand *op)
{
    if (!reg_is_virtual(op->reg) || operand_is_def(op) || !operand_reads(op))
        return;
    FOR_EACH (read, *reads)
        if (read->reg == op->reg && (read->subreg == op->subreg || !read->subreg))
            return;
    if (!draft_origins(draft, op->instr, op->reg, operand_own_lanes(draft->fn, op)).undefined)
        vec_push(*reads, operand_reg(op->reg, op->subreg, OPERAND_IMPLICIT));
}

/* Each run of instructions becomes one S_NOP that reads what they did, so that the pressure stays.
 */
static bool apply_keep_only_reads(Draft *draft, Aim aim)
{
    Function *fn = draft->fn;
    condemn_all(draft, aim);
    draft_reprieve(draft);
    Operands reads = {0};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            if (!draft_is_gone(draft, instr))
                continue;
            if (!reads.count)
                vec_push(reads, operand_imm(0));
            FOR_OPERANDS (op, instr)
                add_read(draft, &reads, op);
            if (instr->next && draft_is_gone(draft, instr->next))
                continue;
            if (reads.count > 1)
                instr_insert(fn, instr_new(fn, opcode_named("S_NOP"), reads.items, reads.count),
                             block, instr->next);
            reads.count = 0;
        }
    }
    vec_free(reads);
    return has_marks(draft) && draft_sweep(draft);
}

const Move keep_only_reads = {"keeping only reads", apply_keep_only_reads, 1};

/* ---- Constants ---- */

static bool can_be_constant(const Draft *draft, const Instr *instr)
{
    const Role *role = &draft->roles[instr->id];
    const Operand *def = instr->operands;
    if (role->makes_mask || role->keeps_reads || instr_is_bundled(instr) ||
        instr->opcode->def_count != 1 || !reg_is_virtual(def->reg) ||
        lanes_word_count(operand_own_lanes(draft->fn, def)) != 1 ||
        (def->subreg ? subreg_size_bits(def->subreg)
                     : function_vreg(draft->fn, def->reg)->rc->bits) != 32 ||
        function_vreg(draft->fn, def->reg)->rc->has_agprs)
        return false;
    bool reads = false;
    FOR_OPERANDS (op, instr) {
        if (op != def && operand_is_def(op) && !(op->flags & OPERAND_DEAD))
            return false;
        reads |= operand_is_use(op) && reg_is_virtual(op->reg);
    }
    return reads;
}

static Instr *constant_for(Function *fn, const Instr *instr)
{
    const Operand *def = instr->operands;
    bool scalar = reg_is_scalar(fn, def->reg);
    Operand operands[] = {
        operand_reg(def->reg, def->subreg, def->flags & (OPERAND_DEF | OPERAND_UNDEF)),
        operand_imm(0), operand_reg(special_regs.exec, 0, OPERAND_IMPLICIT)};
    return instr_new(fn, opcode_named(scalar ? "S_MOV_B32" : "V_MOV_B32_e32"), operands,
                     scalar ? 2 : 3);
}

static bool apply_make_constant(Draft *draft, Aim aim)
{
    FOR_BLOCKS (block, draft->fn) {
        FOR_INSTRS (instr, block) {
            if (!is_free(draft, aim, instr) || !can_be_constant(draft, instr))
                continue;
            instr_insert(draft->fn, constant_for(draft->fn, instr), block, instr->next);
            draft_condemn(draft, instr);
        }
    }
    if (!has_marks(draft))
        return false;
    draft_condemn_feeders(draft, NULL);
    return draft_sweep(draft);
}

const Move make_constant = {"putting in constants", apply_make_constant, 1};

/* ---- Order ---- */

static bool depends(const Instr *a, const Instr *b)
{
    FOR_OPERANDS (x, a)
        FOR_OPERANDS (y, b)
            if ((operand_is_def(x) || operand_is_def(y)) && x->reg &&
                (x->reg == y->reg || (reg_is_physical(x->reg) && reg_is_physical(y->reg) &&
                                      phys_overlap(x->reg, y->reg))))
                return true;
    return false;
}

static bool can_move(const Draft *draft, const Instr *instr)
{
    return instr && is_free(draft, anywhere, instr) && !instr_is_bundled(instr) &&
           !instr_has(instr, OPCODE_CALL) && !opcode_starts(instr, "ADJCALLSTACK");
}

/* Moves the first one down past a few others, which may bring reads together. */
static bool apply_swap_instrs(Draft *draft, Aim aim)
{
    FOR_BLOCKS (block, draft->fn) {
        FOR_INSTRS (instr, block) {
            if (instr->id != aim.first || !can_move(draft, instr))
                continue;
            Instr *place = instr->next;
            for (uint32_t left = aim.choice % swap_instrs.choices + 1;
                 left && can_move(draft, place) && !depends(instr, place); left--)
                place = place->next;
            if (place == instr->next)
                return false;
            instr_remove(draft->fn, instr);
            instr_insert(draft->fn, instr, block, place);
            return true;
        }
    }
    return false;
}

const Move swap_instrs = {"reordering", apply_swap_instrs, 4};

/* ---- What a reader can do without ---- */

static bool apply_strip_details(Draft *draft, Aim aim)
{
    bool any = aim.choice % 2 == 0 && draft->has_table;
    draft->has_table &= !any;
    FOR_BLOCKS (block, draft->fn) {
        FOR_INSTRS (instr, block) {
            if (aim.choice % 2 == 0 || !aim_has(aim, instr->id) ||
                instr_has(instr, OPCODE_ANY_SPILL))
                continue;
            any |= instr->memory_count || instr->prefix;
            instr->memory_count = 0;
            instr->prefix = NULL;
        }
    }
    return any;
}

const Move strip_details = {"removing details", apply_strip_details, 2};
