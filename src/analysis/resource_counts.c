/* Counts registers as llc will at the end of its compile. A bank's count is one more than its
 * highest register, so this foresees what frame lowering does to the highest ones. */
#include "analysis/resource_counts.h"

#include "base/memory.h"
#include "mir/read/module.h"
#include "target/occupancy.h"

enum {
    MAX_BANK_SIZE = 1024,
    DESCRIPTOR_SGPRS = 4,
    RETURN_ADDRESS_SGPR = 30, /* and the next */
    STACK_POINTER_SGPR = 32,
    FRAME_POINTER_SGPR = 33,
    INIT_BUG_SGPRS = 96,
};

typedef struct {
    const Function *fn;
    bool used[BANK_COUNT][MAX_BANK_SIZE];
    bool clobbered[BANK_COUNT][MAX_BANK_SIZE]; /* by calls */
    RegMask last_mask;
    bool has_virtuals, calls, vcc, flat_scratch, uses_stack, copies_through_vgpr;
    uint32_t vgpr_spills, sgpr_spills;
} Census;

static void mark(Census *census, Reg phys, bool used)
{
    const PhysInfo *info = phys_info(phys);
    for (unsigned i = 0; info->bank < BANK_COUNT && i < phys_word_count(phys); i++)
        census->used[info->bank][info->index + i] = used;
}

static void note_mask(Census *census, RegMask mask)
{
    if (mask == census->last_mask)
        return;
    census->last_mask = mask;
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        for (unsigned i = 0; i < census->fn->budget.registers[bank]; i++)
            census->clobbered[bank][i] |= !regmask_preserves(mask, phys_tuple(bank, i, 1));
    census->vcc |= !regmask_preserves(mask, special_regs.vcc);
}

static void note_register(Census *census, Reg phys)
{
    mark(census, phys, true);
    if (phys_info(phys)->bank != BANK_SPECIAL)
        return;
    census->vcc |= phys_overlap(phys, special_regs.vcc);
    census->flat_scratch |= phys_overlap(phys, phys_by_name("flat_scr", strlen("flat_scr")));
}

static Bank bank_of(const Operand *op)
{
    return reg_is_physical(op->reg) ? phys_info(op->reg)->bank : BANK_SPECIAL;
}

static void note_spill(Census *census, const Instr *instr)
{
    const Operand *data = &instr->operands[0];
    census->uses_stack = true;
    census->copies_through_vgpr |= bank_of(data) == BANK_AGPR;
    if (!instr_has(instr, OPCODE_MAY_STORE) || !reg_is_physical(data->reg))
        return;
    if (instr_has(instr, OPCODE_SGPR_SPILL))
        census->sgpr_spills += phys_word_count(data->reg);
    else
        census->vgpr_spills += phys_word_count(data->reg);
}

/* LLVM 17 has no opcode for it, so there a program's own lane writes count too. */
static bool spills_to_lane(const Function *fn, const Instr *instr)
{
    return instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) ||
           (fn->budget.release == 17 && instr_is(instr, OP_V_WRITELANE_B32));
}

static void note_instr(Census *census, const Instr *instr)
{
    bool spill = instr_spill_slot(instr) != NO_FRAME_OBJECT;
    if (spill)
        note_spill(census, instr);
    census->sgpr_spills += spills_to_lane(census->fn, instr);
    census->calls |= instr_has(instr, OPCODE_CALL);
    if (instr_is_copy(instr) && instr->operand_count >= 2)
        census->copies_through_vgpr |=
            bank_of(&instr->operands[0]) == BANK_AGPR && bank_of(&instr->operands[1]) != BANK_VGPR;
    FOR_OPERANDS (op, instr) {
        census->has_virtuals |= reg_is_virtual(op->reg);
        census->uses_stack |= op->kind == OPERAND_FRAME;
        if (op->kind == OPERAND_REGMASK && op->mask)
            note_mask(census, op->mask);
        /* A spill names the stack pointer even in a kernel that will have none. */
        if (reg_is_physical(op->reg) && !(spill && op->reg == census->fn->info.stack_pointer))
            note_register(census, op->reg);
    }
}

static uint32_t bank_count(const Census *census, Bank bank)
{
    uint32_t count = MAX_BANK_SIZE;
    while (count && !census->used[bank][count - 1])
        count--;
    return count;
}

static bool is_free(const Census *census, Bank bank, unsigned index)
{
    return !census->used[bank][index] && !census->clobbered[bank][index];
}

/* The lowest free register below `end`, or else `end`. */
static unsigned lowest_free(const Census *census, Bank bank, unsigned end)
{
    unsigned index = 0;
    while (index < end && !is_free(census, bank, index))
        index++;
    return index;
}

/* They were taken from the top of the budget to keep out of the allocator's way. */
static void lower_whole_wave_vgprs(Census *census)
{
    const Function *fn = census->fn;
    for (unsigned index = fn->budget.registers[BANK_VGPR]; index--;) {
        if (!census->used[BANK_VGPR][index] ||
            numbers_find(&fn->info.wwm_reserved, phys_tuple(BANK_VGPR, index, 1)) < 0)
            continue;
        census->used[BANK_VGPR][index] = false;
        census->used[BANK_VGPR][lowest_free(census, BANK_VGPR, index)] = true;
    }
}

/* Returns how many it found. */
static unsigned take_free(Census *census, Bank bank, unsigned count)
{
    const Function *fn = census->fn;
    unsigned taken = 0;
    for (unsigned index = 0; taken < count && index < fn->budget.registers[bank]; index++) {
        Reg phys = phys_tuple(bank, index, 1);
        if (!is_free(census, bank, index) || phys == fn->info.vgpr_for_agpr_copy ||
            convention_saves(fn->attributes.convention, &fn->subtarget, phys))
            continue;
        census->used[bank][index] = true;
        taken++;
    }
    return taken;
}

/* Free registers of the other vector bank stand in for spill slots. Slots are merged first, which
 * this does not foresee, so it can take too many. */
static void spill_to_other_bank(Census *census)
{
    bool *seen = NEW_ARRAY(bool, census->fn->frame.count);
    FOR_BLOCKS (block, census->fn) {
        FOR_INSTRS (instr, block) {
            int32_t slot = instr_spill_slot(instr);
            if (slot == NO_FRAME_OBJECT || seen[slot] || !instr_has(instr, OPCODE_VECTOR_SPILL))
                continue;
            seen[slot] = true;
            take_free(census, bank_of(&instr->operands[0]) == BANK_AGPR ? BANK_VGPR : BANK_AGPR,
                      census->fn->frame.items[slot]->size / 4);
        }
    }
    free(seen);
}

static bool quad_is_free(const Census *census, unsigned first)
{
    for (unsigned i = 0; i < DESCRIPTOR_SGPRS; i++)
        if (!is_free(census, BANK_SGPR, first + i) ||
            phys_tuple(BANK_SGPR, first + i, 1) == census->fn->info.stack_pointer)
            return false;
    return true;
}

/* A kernel's scratch descriptor moves from the top of the budget to above its arguments. */
static void lower_scratch_descriptor(Census *census)
{
    const Function *fn = census->fn;
    Reg descriptor = fn->info.scratch_rsrc;
    if (!reg_is_physical(descriptor) || phys_info(descriptor)->bank != BANK_SGPR)
        return;
    unsigned reserved = phys_info(descriptor)->index;
    unsigned first = fn->attributes.preloaded_sgprs + DESCRIPTOR_SGPRS - 1;
    first -= first % DESCRIPTOR_SGPRS;
    while (first < reserved && !quad_is_free(census, first))
        first += DESCRIPTOR_SGPRS;
    mark(census, descriptor, false);
    mark(census, phys_tuple(BANK_SGPR, MIN(first, reserved), DESCRIPTOR_SGPRS), true);
}

static void add_kernel_prologue(Census *census)
{
    const Function *fn = census->fn;
    bool *sgprs = census->used[BANK_SGPR];
    if (occupancy_dynamic_block(&fn->subtarget, &fn->attributes, fn->budget.release))
        sgprs[FRAME_POINTER_SGPR] = true;
    sgprs[STACK_POINTER_SGPR] |= census->calls;
    if (!census->uses_stack && !census->calls)
        return;
    lower_scratch_descriptor(census);
    /* The last argument is the wave's offset in scratch memory. */
    unsigned arguments = fn->attributes.preloaded_sgprs;
    if (arguments && arguments <= MAX_BANK_SIZE && !fn->subtarget.architected_flat_scratch)
        sgprs[arguments - 1] = true;
    census->flat_scratch |= census->calls || fn->subtarget.flat_scratch;
}

/* The VGPRs that it uses but must preserve, apart from whole-wave ones. */
static unsigned saved_vgprs(const Census *census)
{
    const Function *fn = census->fn;
    unsigned count = 0;
    for (unsigned index = bank_count(census, BANK_VGPR); index--;) {
        Reg phys = phys_tuple(BANK_VGPR, index, 1);
        count += census->used[BANK_VGPR][index] && !reg_is_wwm(fn, phys) &&
                 convention_saves(fn->attributes.convention, &fn->subtarget, phys);
    }
    return count;
}

static void add_callable_prologue(Census *census)
{
    bool *sgprs = census->used[BANK_SGPR];
    unsigned saves = saved_vgprs(census);
    census->uses_stack |= take_free(census, BANK_AGPR, saves) < saves;
    sgprs[RETURN_ADDRESS_SGPR + 1] = true;
    sgprs[STACK_POINTER_SGPR] |= census->uses_stack || census->fn->info.wwm_reserved.count;
    sgprs[FRAME_POINTER_SGPR] |= census->fn->info.has_calls;
}

static void lower_frame(Census *census)
{
    const Function *fn = census->fn;
    lower_whole_wave_vgprs(census);
    if (fn->subtarget.has_agprs)
        spill_to_other_bank(census);
    if (census->copies_through_vgpr && reg_is_physical(fn->info.vgpr_for_agpr_copy)) {
        unsigned reserved = phys_info(fn->info.vgpr_for_agpr_copy)->index;
        census->used[BANK_VGPR][lowest_free(census, BANK_VGPR, reserved)] = true;
    }
    if (function_is_entry(fn))
        add_kernel_prologue(census);
    else
        add_callable_prologue(census);
    /* Flat instructions all name the base, but only need it if scratch memory is set up. */
    census->flat_scratch &=
        budget_initialises_flat_scratch(&fn->subtarget, &fn->attributes, fn->budget.release);
}

static uint32_t total_sgprs(const Census *census)
{
    const Subtarget *subtarget = &census->fn->subtarget;
    if (subtarget->sgpr_init_bug && function_is_entry(census->fn))
        return INIT_BUG_SGPRS;
    return bank_count(census, BANK_SGPR) +
           occupancy_extra_sgprs(subtarget, census->vcc, census->flat_scratch);
}

/* Assembly and dumps give only code, unless the caller has added the rest. */
static uint32_t lds_bytes(const Function *fn)
{
    InputKind kind = function_input_kind(fn);
    bool only_code = (kind == INPUT_ASSEMBLY || kind == INPUT_DUMP) && !fn->attributes.count;
    return only_code && !fn->info.lds_size ? FIGURE_UNKNOWN : fn->info.lds_size;
}

Resources resource_counts(const Function *fn)
{
    Census census = {.fn = fn};
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (!instr_is_debug(instr))
                note_instr(&census, instr);
    const uint32_t unknown = FIGURE_UNKNOWN;
    Resources counts = {.vgprs = unknown,
                        .agprs = unknown,
                        .sgprs = unknown,
                        .vgpr_spills = unknown,
                        .sgpr_spills = unknown,
                        .scratch_bytes = unknown,
                        .lds_bytes = lds_bytes(fn),
                        .occupancy = unknown};
    if (census.has_virtuals)
        return counts;
    /* In assembly the frame is already lowered, and a spill to a register looks like any move. */
    if (function_input_kind(fn) != INPUT_ASSEMBLY) {
        lower_frame(&census);
        counts.vgpr_spills = census.vgpr_spills;
        counts.sgpr_spills = census.sgpr_spills;
        if (!census.uses_stack && !census.calls && function_is_entry(fn))
            counts.scratch_bytes = 0;
    }
    counts.vgprs = bank_count(&census, BANK_VGPR);
    counts.agprs = bank_count(&census, BANK_AGPR);
    counts.sgprs = total_sgprs(&census);
    counts.registers_at_least = census.calls || function_is_cut(fn);
    return counts;
}
