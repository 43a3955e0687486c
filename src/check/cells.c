#include "check/cells.h"

#include "base/memory.h"
#include "check/slots.h"

enum {
    LARGEST_SLOT = 128 /* bytes */
};

static bool operand_is_half(const Function *fn, const Operand *op)
{
    if (reg_is_physical(op->reg))
        return phys_info(op->reg)->unit_count == 1 && phys_info(op->reg)->bank != BANK_SPECIAL;
    const RegClass *rc = function_vreg(fn, op->reg)->rc;
    return op->subreg ? subreg_size_bits(op->subreg) == 16 : rc && rc->bits == 16;
}

bool function_uses_halves(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (operand_is_register(op) && operand_is_half(fn, op))
                    return true;
    return false;
}

static uint32_t cells_for_bits(const Code *code, unsigned bits)
{
    return MAX(1, (bits + code->cell_bits - 1) / code->cell_bits);
}

/* Such as src_shared_base: it has two words, but units only for the first. */
static bool is_aperture(Reg phys)
{
    const PhysInfo *info = phys_info(phys);
    if (info->bank != BANK_SPECIAL || info->unit_count != 2)
        return false;
    const RegClass *rc = phys_base_class(phys);
    return rc && rc->bits == 64;
}

static Span physical_span(const Code *code, Reg phys)
{
    const PhysInfo *info = phys_info(phys);
    Span span = {.scalar = info->bank == BANK_SGPR || info->bank == BANK_SPECIAL};
    if (info->unit_count) {
        span.first = code->unit_cells[info->first_unit];
        span.count = code->unit_cells[info->first_unit + info->unit_count - 1] - span.first + 1;
    }
    if (is_aperture(phys))
        span.count *= 2;
    return span;
}

static Span virtual_span(const Code *code, const Operand *op)
{
    const Cell *cells = &code->vreg_cells[vreg_index(op->reg)];
    Span span = {.first = cells[0], .count = cells[1] - cells[0], .scalar = code->scalar[cells[0]]};
    if (op->subreg) {
        uint32_t skipped = MIN(subreg_offset_bits(op->subreg) / code->cell_bits, span.count);
        span.first += skipped;
        span.count = MIN(cells_for_bits(code, subreg_size_bits(op->subreg)), span.count - skipped);
    }
    return span;
}

/* Wave32 code names the 64-bit exec and vcc in implicit operands, but means their low halves. */
static Reg real_register(const Code *code, const Operand *op)
{
    if (code->fn->subtarget.wave_size != 32 || !(op->flags & OPERAND_IMPLICIT))
        return op->reg;
    if (op->reg == special_regs.exec)
        return special_regs.exec_lo;
    return op->reg == special_regs.vcc && !op->was ? special_regs.vcc_lo : op->reg;
}

Span operand_span(const Code *code, const Operand *op)
{
    Span span = reg_is_virtual(op->reg) ? virtual_span(code, op)
                                        : physical_span(code, real_register(code, op));
    span.position = (uint16_t)operand_position(op);
    span.undefined = !operand_is_def(op) && (op->flags & OPERAND_UNDEF);
    return span;
}

static void number_physical_cells(Arena *arena, Code *code)
{
    Cell *cells = ARENA_ARRAY(arena, Cell, unit_count);
    /* Room for the second word of each aperture, before the unit that follows it. */
    for (Reg phys = 1; phys < phys_count; phys++)
        if (is_aperture(phys))
            cells[phys_info(phys)->first_unit + 2] = cells_for_bits(code, 32);
    for (Unit unit = 1; unit < unit_count; unit++)
        cells[unit] += cells[unit - 1] +
                       (code->cell_bits == 16 || unit_register(unit) != unit_register(unit - 1));
    code->unit_cells = cells;
    code->physical_cells = code->cell_count = cells[unit_count - 1] + 1;
}

static void size_slot(Code *code, SlotAccess access)
{
    if (access.slot == NO_FRAME_OBJECT)
        return;
    uint32_t bytes = MAX(code->fn->frame.items[access.slot]->size, access.offset + access.bytes);
    Cell *size = &code->slot_cells[access.slot];
    *size = MAX(*size, cells_for_bits(code, 8 * MIN(MAX(bytes, 4), LARGEST_SLOT)));
    code->has_lowered_spills |= access.bytes != 0;
}

static void number_other_cells(Arena *arena, Code *code)
{
    const Function *fn = code->fn;
    code->vreg_cells = ARENA_ARRAY(arena, Cell, fn->vregs.count + 1);
    code->slot_cells = ARENA_ARRAY(arena, Cell, fn->frame.count + 1);
    /* Sizes first, and only of what the code still names: a replay leaves many spent registers. */
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            FOR_OPERANDS (op, instr) {
                if (!reg_is_virtual(op->reg))
                    continue;
                const RegClass *rc = function_vreg(fn, op->reg)->rc;
                code->vreg_cells[vreg_index(op->reg)] = cells_for_bits(code, rc ? rc->bits : 32);
            }
            size_slot(code, instr_slot_access(fn, instr));
        }
    }
    for (uint32_t i = 0; i <= fn->vregs.count + fn->frame.count + 1; i++) {
        Cell *entry = i <= fn->vregs.count ? &code->vreg_cells[i]
                                           : &code->slot_cells[i - fn->vregs.count - 1];
        uint32_t size = *entry;
        *entry = code->cell_count;
        code->cell_count += size;
    }
}

static void describe_cells(Arena *arena, Code *code)
{
    const Function *fn = code->fn;
    code->scalar = ARENA_ARRAY(arena, bool, code->cell_count);
    code->mentioned = ARENA_ARRAY(arena, bool, code->cell_count);
    code->in_tuple = ARENA_ARRAY(arena, bool, code->cell_count);
    for (Cell cell = code->physical_cells; cell < code->cell_count; cell++)
        code->mentioned[cell] = true;
    for (uint32_t i = 0; i < fn->vregs.count; i++) {
        for (Cell cell = code->vreg_cells[i]; cell < code->vreg_cells[i + 1]; cell++) {
            code->scalar[cell] = fn->vregs.items[i]->rc && class_is_scalar(fn->vregs.items[i]->rc);
            code->in_tuple[cell] = code->vreg_cells[i + 1] - code->vreg_cells[i] > 1;
        }
    }

    code->exec = physical_span(code, fn->subtarget.wave_size == 32 ? special_regs.exec_lo
                                                                   : special_regs.exec);
    code->exec.position = NO_POSITION;
    FOR_CELLS (cell, &code->exec)
        code->scalar[cell] = code->mentioned[cell] = true;
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            FOR_OPERANDS (op, instr) {
                if (!reg_is_physical(op->reg))
                    continue;
                Span span = physical_span(code, op->reg);
                FOR_CELLS (cell, &span) {
                    code->scalar[cell] = span.scalar;
                    code->mentioned[cell] = true;
                }
            }
        }
    }
}

void cells_number(Arena *arena, Code *code)
{
    number_physical_cells(arena, code);
    number_other_cells(arena, code);
    describe_cells(arena, code);
}
