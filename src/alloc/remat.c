#include "alloc/remat.h"

#include "alloc/registers.h"
#include "base/memory.h"

static bool loads_only(const Instr *instr, uint32_t required)
{
    for (unsigned i = 0; i < instr->memory_count; i++)
        if ((instr->memory[i].flags & required) != required)
            return false;
    return instr->memory_count > 0;
}

static bool loads_unchanging_memory(const Instr *instr)
{
    const uint32_t always_readable = MEMORY_INVARIANT | MEMORY_DEREFERENCEABLE;
    for (unsigned i = 0; i < instr->memory_count; i++) {
        uint32_t flags = instr->memory[i].flags;
        if (flags & (MEMORY_STORE | MEMORY_VOLATILE | MEMORY_ORDERED))
            return false;
        if ((flags & always_readable) != always_readable && !(flags & MEMORY_CONSTANT))
            return false;
    }
    return instr->memory_count > 0;
}

/* Plain ALU work and invariant scalar loads may have register inputs. */
static bool passes_amdgpu_rule(const Instr *instr)
{
    bool invariant_load =
        instr_has(instr, OPCODE_SMEM) && loads_only(instr, MEMORY_LOAD | MEMORY_INVARIANT);
    if (!instr_has(instr, OPCODE_PLAIN_VOP | OPCODE_SALU) && !invariant_load)
        return false;
    unsigned implicit = 0;
    FOR_OPERANDS (op, instr) {
        if (op->flags & OPERAND_IMPLICIT && operand_is_def(op))
            return false;
        implicit += (op->flags & OPERAND_IMPLICIT) != 0;
    }
    return implicit == instr->opcode->implicit_use_count && !instr_may_raise_fp_exception(instr);
}

static bool passes_generic_rule(Allocator *a, const Instr *instr)
{
    const Operand *result = &instr->operands[0];
    if (result->subreg && instr_reads_vreg(instr, result->reg))
        return false;
    if (instr_has(instr, OPCODE_NOT_DUPLICABLE | OPCODE_MAY_STORE | OPCODE_SIDE_EFFECTS) ||
        instr_may_raise_fp_exception(instr))
        return false;
    if (instr_has(instr, OPCODE_MAY_LOAD) && !loads_unchanging_memory(instr))
        return false;
    FOR_OPERANDS (op, instr) {
        if (reg_is_virtual(op->reg) && (!operand_is_def(op) || op->reg != result->reg))
            return false;
        if (reg_is_physical(op->reg) && (operand_is_def(op) || !phys_is_constant(a, op->reg)))
            return false;
    }
    return true;
}

bool instr_is_rematerialisable(Allocator *a, const Instr *instr)
{
    if (!instr->operand_count || !operand_is_def(&instr->operands[0]))
        return false;
    if (instr_is(instr, OP_IMPLICIT_DEF) && instr->operand_count == 1)
        return true;
    return instr_has(instr, OPCODE_REMATERIALISABLE) &&
           (passes_amdgpu_rule(instr) || passes_generic_rule(a, instr));
}

static bool masks_with_exec(const Instr *instr)
{
    if (instr_is(instr, OP_S_AND_SAVEEXEC_B32) || instr_is(instr, OP_S_AND_SAVEEXEC_B64))
        return true;
    if (instr_is(instr, OP_S_AND_B32) || instr_is(instr, OP_S_AND_B64))
        FOR_OPERANDS (op, instr)
            if (operand_is_use(op) && reg_is_physical(op->reg) &&
                phys_overlap(op->reg, special_regs.exec))
                return true;
    return false;
}

/* A compare gives 0 for inactive lanes, which matters unless its users mask those lanes anyway. */
static bool result_depends_on_exec(const Function *fn, const Instr *instr)
{
    if (!instr_has(instr, OPCODE_COMPARE))
        return instr_is(instr, OP_V_READFIRSTLANE_B32);
    if (!reg_is_virtual(instr->operands[0].reg))
        return true;
    FOR_MENTIONS (op, fn, instr->operands[0].reg)
        if (!operand_is_def(op) && !masks_with_exec(op->instr))
            return true;
    return false;
}

static bool phys_input_is_available(Allocator *a, const Operand *op)
{
    if (op->reg == special_regs.exec && op->flags & OPERAND_IMPLICIT &&
        instr_has(op->instr, OPCODE_VALU) && !result_depends_on_exec(a->fn, op->instr))
        return true;
    return phys_is_constant(a, op->reg);
}

static bool virtual_input_is_available(const Allocator *a, const Operand *op, Slot slot)
{
    const Vreg *input = vreg_of(a, op->reg);
    const Interval *interval = vreg_interval(input);
    Slot def = slot_early(instr_slot(op->instr));
    ValueId value = range_value_at(&interval->main, def);
    if (value == NO_VALUE)
        return true;
    if (slot_same_entry(def, slot) || range_value_at(&interval->main, slot) != value)
        return false;
    FOR_SUBRANGES (sub, interval)
        if (sub->lanes & subreg_lanes(op->subreg) && !range_live_at(sub, slot))
            return false;
    return true;
}

static bool inputs_are_available(Allocator *a, const Instr *def, Slot slot)
{
    slot = slot_max(slot, slot_early(slot));
    FOR_OPERANDS (op, def) {
        if (!op->reg || !operand_reads(op))
            continue;
        if (reg_is_virtual(op->reg) ? !virtual_input_is_available(a, op, slot)
                                    : !phys_input_is_available(a, op))
            return false;
    }
    return true;
}

/* Follows split copies back to the instruction that made a value, or gives NULL. `*reg` is the
 * register that the next copy must write. LLVM does not reset it between values, so a second value
 * that comes from a copy normally fails; the weights depend on that. */
static const Instr *def_behind_copies(const Allocator *a, const Vreg *vreg, Slot def, Reg *reg)
{
    const Instr *instr = slot_instr(def);
    for (uint32_t hops = 0; instr && instr_is_full_copy(instr); hops++) {
        if (instr->operands[0].reg != *reg || hops > a->fn->instr_count)
            return NULL;
        *reg = instr->operands[1].reg;
        if (!reg_is_virtual(*reg) || vreg_of(a, *reg)->original != vreg->original)
            return NULL;
        const Range *source = &vreg_interval(vreg_of(a, *reg))->main;
        ValueId value = range_at_instr(source, instr_slot(instr)).in;
        instr = value == NO_VALUE ? NULL : slot_instr(source->values.items[value]);
    }
    return instr;
}

static bool find_remat_defs(Allocator *a, const Vreg *vreg, const Instr **defs)
{
    const Range *range = &vreg->interval->main;
    Reg written = vreg->reg;
    for (ValueId value = 0; value < range->values.count; value++) {
        if (!range->values.items[value])
            continue;
        defs[value] = def_behind_copies(a, vreg, range->values.items[value], &written);
        if (!defs[value] || !instr_is_rematerialisable(a, defs[value]))
            return false;
    }
    return true;
}

bool vreg_is_rematerialisable(Allocator *a, const Vreg *vreg)
{
    const Range *range = &vreg->interval->main;
    const Instr **defs = NEW_ARRAY(const Instr *, range->values.count);
    bool possible = find_remat_defs(a, vreg, defs);
    for (const Operand *op = vreg->mentions; op && possible; op = op->next_mention) {
        Slot slot = instr_slot(op->instr);
        ValueId value = operand_reads(op) ? range_value_at(range, slot) : NO_VALUE;
        possible = value == NO_VALUE || inputs_are_available(a, defs[value], slot);
    }
    free((void *)defs);
    return possible;
}

Instr *original_def_at(const Allocator *a, const Vreg *vreg, Slot slot)
{
    const Range *range = &vreg_interval(vreg_of(a, vreg->original))->main;
    ValueId value = range_value_at(range, slot);
    return value == NO_VALUE ? NULL : slot_instr(range->values.items[value]);
}

RematVerdict remat_verdict(Allocator *a, const Instr *def, Slot slot)
{
    if (!def)
        return REMAT_MERGED_VALUE;
    if (!instr_is_rematerialisable(a, def))
        return REMAT_WRONG_OPCODE;
    return inputs_are_available(a, def, slot) ? REMAT_POSSIBLE : REMAT_INPUTS_GONE;
}

/* The one operand through which the next instruction reads a wide scalar load, if it reads only
 * four or eight words of it. */
static Operand *narrow_use_of_load(const Instr *def, Instr *next)
{
    if (!instr_is(def, OP_S_LOAD_DWORDX8_IMM) && !instr_is(def, OP_S_LOAD_DWORDX16_IMM))
        return NULL;
    while (next && instr_is_debug(next))
        next = next->next;
    if (!next || instr_is_bundled(next))
        return NULL;
    Operand *use = NULL;
    FOR_OPERANDS (op, next) {
        if (op->reg != def->operands[0].reg || operand_is_def(op))
            continue;
        if (use)
            return NULL;
        use = op;
    }
    unsigned bits = use && use->subreg ? subreg_size_bits(use->subreg) : 0;
    return bits == 128 || bits == 256 ? use : NULL;
}

/* A memory operand spells its size as the first bracketed type: `(load (s512) from ...)`. */
static const MemoryAccess *resized_accesses(Function *fn, const Instr *load, unsigned bits)
{
    MemoryAccess *accesses =
        arena_copy(&fn->arena, load->memory, load->memory_count * sizeof *accesses);
    for (MemoryAccess *access = accesses; access < accesses + load->memory_count; access++) {
        const char *type = access->text ? strstr(access->text, "load (") : NULL;
        const char *rest = type ? strchr(type, ')') : NULL;
        access->bytes = bits / 8;
        if (rest)
            access->text = arena_format(&fn->arena, "%.*sload (s%u%s", (int)(type - access->text),
                                        access->text, bits, rest);
    }
    return accesses;
}

static void narrow_load(Allocator *a, Instr *load, Operand *use, Vreg *dest)
{
    enum {
        OFFSET_OPERAND = 2
    };
    unsigned bits = subreg_size_bits(use->subreg);
    load->opcode = opcode_known(bits == 128 ? OP_S_LOAD_DWORDX4_IMM : OP_S_LOAD_DWORDX8_IMM);
    load->operands[0].subreg = 0;
    load->operands[OFFSET_OPERAND].imm += subreg_offset_bits(use->subreg) / 8;
    load->operands[OFFSET_OPERAND].text = NULL;
    load->memory = resized_accesses(a->fn, load, bits);
    EDIT(a->fn, dest->rc, class_named(bits == 128 ? "sgpr_128" : "sgpr_256"));
    operand_set_reg(a->fn, use, dest->reg);
    EDIT(a->fn, use->subreg, 0);
}

Instr *remat_insert(Allocator *a, const Instr *def, Vreg *dest, Position where, Placement why)
{
    Instr *clone = instr_clone(a->fn, def);
    FOR_OPERANDS (op, clone) {
        if (op->reg == def->operands[0].reg) {
            op->reg = dest->reg;
            op->flags &= (uint16_t)~OPERAND_DEAD;
        }
    }
    Operand *use = narrow_use_of_load(def, where.before);
    if (use)
        narrow_load(a, clone, use, dest);
    code_insert(a, clone, ROLE_REMAT, where, why);
    return clone;
}
