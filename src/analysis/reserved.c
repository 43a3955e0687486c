#include "analysis/reserved.h"

#include <string.h>

enum {
    STACK_ALIGNMENT = 16,
    BASE_POINTER_SGPR = 34
};

/* The first purpose found for a unit stands. */
static void reserve(uint8_t *reserved, Reg phys, Reservation purpose)
{
    if (!reg_is_physical(phys))
        return;
    FOR_UNITS (unit, phys)
        if (!reserved[unit])
            reserved[unit] = (uint8_t)purpose;
}

static bool realigns_stack(const Function *fn)
{
    /* These start with an empty stack, which is aligned for anything. */
    if (fn->info.is_entry || fn->info.is_chain)
        return false;
    return fn->info.max_alignment > STACK_ALIGNMENT ||
           attribute_value(&fn->attributes, "stackrealign") ||
           attribute_value(&fn->attributes, "alignstack");
}

static bool is_hardware(Reg phys)
{
    const SpecialRegs *s = &special_regs;
    return phys != s->vcc_lo && phys != s->vcc_hi && phys != s->scc &&
           phys != s->private_rsrc_reg && phys != s->sp_reg && phys != s->fp_reg;
}

static Reg agpr_copy_register(const Function *fn)
{
    /* Only gfx908 cannot copy one AGPR to another directly. */
    if (!fn->subtarget.has_agprs || fn->subtarget.unified_vector_file)
        return REG_NONE;
    if (fn->info.vgpr_for_agpr_copy)
        return fn->info.vgpr_for_agpr_copy;
    return phys_tuple(BANK_VGPR, fn->budget.registers[BANK_VGPR] - 1, 1);
}

static void reserve_for_purposes(uint8_t *reserved, const Function *fn)
{
    const FunctionInfo *info = &fn->info;
    reserve(reserved, info->scratch_rsrc, RESERVED_SCRATCH_RSRC);
    reserve(reserved, info->stack_pointer, RESERVED_STACK_POINTER);
    reserve(reserved, info->frame_pointer, RESERVED_FRAME_POINTER);
    if (realigns_stack(fn))
        reserve(reserved, phys_tuple(BANK_SGPR, BASE_POINTER_SGPR, 1), RESERVED_BASE_POINTER);
    reserve(reserved, info->long_branch, RESERVED_LONG_BRANCH);
    reserve(reserved, info->sgpr_for_exec_copy, RESERVED_EXEC_COPY);
    reserve(reserved, agpr_copy_register(fn), RESERVED_AGPR_COPY);
    FOR_EACH (phys, info->wwm_reserved) {
        bool holds_saves = numbers_find(&info->spill_phys_vgprs, *phys) >= 0;
        reserve(reserved, *phys, holds_saves ? RESERVED_SPILL_PHYS_VGPR : RESERVED_WWM);
    }
}

static Reservation reserved_by_place(const Function *fn, Reg word)
{
    const PhysInfo *info = phys_info(word);
    const Regs *pool = &fn->info.wwm_pool;
    if (info->bank == BANK_SPECIAL)
        return is_hardware(word) ? RESERVED_HARDWARE : RESERVED_NOT;
    if (info->index >= fn->budget.registers[info->bank])
        return RESERVED_OVER_BUDGET;
    if (info->bank == BANK_VGPR && pool->count && numbers_find(pool, word) < 0)
        return RESERVED_OUTSIDE_WWM_POOL;
    return RESERVED_NOT;
}

const uint8_t *reserved_compute(Arena *arena, const Function *fn)
{
    uint8_t *reserved = ARENA_ARRAY(arena, uint8_t, unit_count);
    reserve_for_purposes(reserved, fn);
    for (Unit unit = 0; unit < unit_count; unit++)
        if (!reserved[unit])
            reserved[unit] = (uint8_t)reserved_by_place(fn, unit_register(unit));
    return reserved;
}

Reservation reserved_for(const uint8_t *reserved, Reg phys)
{
    FOR_UNITS (unit, phys)
        if (reserved[unit])
            return reserved[unit];
    return RESERVED_NOT;
}

const char *reservation_text(Reservation reservation)
{
    static const char *const texts[] = {
        [RESERVED_NOT] = "not reserved",
        [RESERVED_HARDWARE] = "a hardware register",
        [RESERVED_OVER_BUDGET] = "beyond the budget",
        [RESERVED_SCRATCH_RSRC] = "the scratch descriptor",
        [RESERVED_STACK_POINTER] = "the stack pointer",
        [RESERVED_FRAME_POINTER] = "the frame pointer",
        [RESERVED_BASE_POINTER] = "the base pointer",
        [RESERVED_LONG_BRANCH] = "the target of long branches",
        [RESERVED_EXEC_COPY] = "the saved exec mask of whole-wave code",
        [RESERVED_AGPR_COPY] = "the go-between for AGPR copies",
        [RESERVED_WWM] = "a whole-wave value (wwmReservedRegs)",
        [RESERVED_SPILL_PHYS_VGPR] = "the lanes of callee-saved SGPRs (spillPhysVGPRs)",
        [RESERVED_OUTSIDE_WWM_POOL] = "outside the whole-wave pool",
    };
    return texts[reservation];
}

bool function_has_frame_pointer(const Function *fn)
{
    const FunctionInfo *info = &fn->info;
    if (info->has_calls && !info->is_entry && !info->is_chain)
        return info->stack_size != 0;
    const char *kept = attribute_value(&fn->attributes, "frame-pointer");
    if (kept &&
        (strcmp(kept, "all") == 0 || (strncmp(kept, "non-leaf", 8) == 0 && info->has_calls)))
        return true;
    return info->has_var_sized_objects || info->frame_address_taken || realigns_stack(fn);
}
