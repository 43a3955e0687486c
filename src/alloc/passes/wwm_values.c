/* Pre-allocating whole-wave values. A def that runs with all lanes on would destroy the inactive
 * lanes of any ordinary value in the same register, and liveness knows nothing of those. So these
 * values get registers first, and the registers are then reserved.
 * In LLVM: SIPreAllocateWWMRegs. */
#include "alloc/budget_note.h"
#include "alloc/matrix.h"
#include "alloc/passes/passes.h"
#include "alloc/registers.h"
#include "alloc/rewrite/rewrite.h"
#include "analysis/order.h"
#include "base/memory.h"

typedef VEC(const Operand *) Defs;

/* A value that found no register, with what stood in its way. */
typedef struct {
    const Vreg *vreg;
    const Instr *def;
    uint32_t named, clobbered, taken;
} Shortfall;

typedef struct {
    Allocator *a;
    bool *named; /* by unit: whether an operand overlaps it */
    Vregs assigned;
    VEC(Shortfall) shortfalls;
} Preallocation;

/* LLVM passes over a value that may also go to an AGPR, and leaves it to the VGPR round. */
static bool is_preallocated(const RegClass *rc)
{
    return rc->has_vgprs && !rc->has_agprs && !rc->has_sgprs;
}

static void add_defs(const Function *fn, const Instr *instr, bool *seen, Defs *defs)
{
    FOR_OPERANDS (op, instr) {
        if (!operand_is_def(op) || op->flags & OPERAND_IMPLICIT)
            return;
        if (reg_is_virtual(op->reg) && is_preallocated(function_vreg(fn, op->reg)->rc) &&
            !seen[vreg_index(op->reg)]) {
            seen[vreg_index(op->reg)] = true;
            vec_push(*defs, op);
        }
    }
}

/* The first def of each such value. A region never goes past the end of its block. */
static Defs find_whole_wave_defs(const Function *fn)
{
    bool carriers_too = attribute_value(&fn->attributes, "amdgpu-prealloc-sgpr-spill-vgprs");
    bool *seen = NEW_ARRAY(bool, fn->vregs.count);
    Defs defs = {0};
    FOR_EACH (block, fn->cfg->reverse_post_order) {
        bool inside = false;
        FOR_BUNDLES (instr, *block) {
            if (instr_is(instr, OP_ENTER_STRICT_WWM) || instr_is(instr, OP_ENTER_STRICT_WQM))
                inside = true;
            else if (instr_is(instr, OP_EXIT_STRICT_WWM) || instr_is(instr, OP_EXIT_STRICT_WQM))
                inside = false;
            else if (instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) ? carriers_too : inside)
                add_defs(fn, instr, seen, &defs);
        }
    }
    free(seen);
    return defs;
}

static bool *find_named_units(const Function *fn)
{
    bool *named = NEW_ARRAY(bool, unit_count);
    FOR_EACH (phys, fn->mentioned_phys)
        if (reg_mentions(fn, *phys))
            FOR_UNITS (unit, *phys)
                named[unit] = true;
    return named;
}

static bool is_named(const Preallocation *preallocation, Reg phys)
{
    FOR_UNITS (unit, phys)
        if (preallocation->named[unit])
            return true;
    return false;
}

static void place_within(Preallocation *preallocation, const Operand *def, Regs order)
{
    Allocator *a = preallocation->a;
    Vreg *vreg = vreg_of(a, def->reg);
    Shortfall shortfall = {.vreg = vreg, .def = def->instr};
    FOR_EACH (phys, order) {
        if (is_named(preallocation, *phys)) {
            shortfall.named++;
        } else if (matrix_is_free(a, vreg, *phys)) {
            matrix_assign(a, vreg, *phys);
            vec_push(preallocation->assigned, vreg);
            return;
        } else if (matrix_call_clobbers(a, vreg, *phys)) {
            shortfall.clobbered++;
        } else {
            shortfall.taken++;
        }
    }
    vec_push(preallocation->shortfalls, shortfall);
}

/* LLVM's search runs on past the end of an order that -stress-regalloc has cut short. */
static void place(Preallocation *preallocation, const Operand *def)
{
    Allocator *a = preallocation->a;
    Regs order = allocation_order(a->fn, registers_reserved(a), vreg_of(a, def->reg)->rc, 0);
    place_within(preallocation, def, order);
    vec_free(order);
}

static void rewrite_and_reserve(Allocator *a, const Vregs *assigned)
{
    Function *fn = a->fn;
    Remarks places = {0};
    rewrite_debug_operands(a);
    FOR_EACH (entry, *assigned) {
        Vreg *vreg = *entry;
        while (vreg->mentions) {
            Operand *op = vreg->mentions;
            bool undef = op->flags & OPERAND_UNDEF;
            operand_set_phys(fn, op, vreg->phys);
            /* Unlike the rewriter, LLVM's pass leaves this flag on a def. */
            operand_set_flag(fn, op, OPERAND_UNDEF, undef);
        }
        EDIT(fn, vreg->fate, FATE_REWRITTEN);
        regs_edit_add(fn, &fn->info.wwm_reserved, vreg->phys);
        vec_push(places, REMARK(REMARK_PLACE, vreg->reg, vreg->phys));
    }
    record_list(&a->recorder, REMARK_WWM_PLACES, &places);
}

static void record_shortfall(Allocator *a, const Shortfall *shortfall)
{
    const Vreg *vreg = shortfall->vreg;
    record_step(&a->recorder, STEP_FAIL, 0, vreg, REG_NONE);
    record_remark(&a->recorder, (Remark){.kind = REMARK_NO_WWM_REGISTER,
                                         .figures = {vreg->reg, shortfall->def->block->label},
                                         .name = vreg->rc->name,
                                         .detail = shortfall->def->opcode->name});
    record_note(&a->recorder, (Note){.kind = NOTE_CULPRIT, .culprit = shortfall->def});
    Remarks reasons = {0};
    if (shortfall->named)
        vec_push(reasons, REMARK(REMARK_NAMED, shortfall->named));
    if (shortfall->clobbered)
        vec_push(reasons, REMARK(REMARK_CLOBBERED, shortfall->clobbered));
    if (shortfall->taken)
        vec_push(reasons, REMARK(REMARK_TAKEN, shortfall->taken));
    record_list(&a->recorder, REMARK_RULED_OUT, &reasons);
    note_budget(a, vreg->rc);
    record_plain(&a->recorder, REMARK_LLC_CRASHES);
}

void preallocate_wwm(Allocator *a)
{
    Defs defs = find_whole_wave_defs(a->fn);
    if (!defs.count)
        return;
    Preallocation preallocation = {.a = a, .named = find_named_units(a->fn)};
    record_pass(&a->recorder, PASS_PREALLOCATE_WWM);
    record_remark(&a->recorder, REMARK(REMARK_WWM_VALUES, defs.count));
    FOR_EACH (def, defs)
        place(&preallocation, *def);
    rewrite_and_reserve(a, &preallocation.assigned);
    FOR_EACH (shortfall, preallocation.shortfalls)
        record_shortfall(a, shortfall);
    free(preallocation.named);
    vec_free(preallocation.assigned);
    vec_free(preallocation.shortfalls);
    vec_free(defs);
}
