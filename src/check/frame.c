/* Checks of the registers that `machineFunctionInfo` sets aside. */
#include "analysis/reserved.h"
#include "check/checker.h"
#include "mir/read/module.h"

static void check_bank(Checker *c, const Regs *regs, const char *key)
{
    FOR_EACH (phys, *regs) {
        if (!reg_is_physical(*phys))
            continue;
        Bank bank = phys_info(*phys)->bank;
        /* Whole-wave values may be kept in AGPRs, but lanes can only be written in VGPRs. */
        if (bank == BANK_VGPR || (bank == BANK_AGPR && regs == &c->fn->info.wwm_reserved))
            continue;
        Finding *finding =
            finding_add(c, SEVERITY_WARNING, FINDING_WRONG_BANK, NULL,
                        "%s lists %s, which is not a VGPR", key, phys_name(*phys).text);
        finding_tell(c, finding,
                     "LLVM accepts any register there, and then saves and restores it as a "
                     "vector register.");
    }
}

static const Instr *first_memory_spill(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (instr_has(instr, OPCODE_VECTOR_SPILL | OPCODE_WWM_SPILL))
                return instr;
    return NULL;
}

static void report_placeholder(Checker *c, const Instr *spill, Reg placeholder, const char *key)
{
    Finding *finding = finding_add(c, SEVERITY_WARNING, FINDING_PLACEHOLDER, spill,
                                   "spill code needs %s, which is still the placeholder %s", key,
                                   phys_name(placeholder).text);
    finding_tell(c, finding,
                 "LLVM's verifier will reject the spill code once it is expanded. Give %s a real "
                 "register in machineFunctionInfo.",
                 key);
    finding_add_part(c, finding, PART_READ, spill, "the first to need it");
}

static void check_exec_copy(Checker *c)
{
    FOR_BLOCKS (block, c->fn) {
        FOR_INSTRS (instr, block) {
            if (!instr_is(instr, OP_S_OR_SAVEEXEC_B32) && !instr_is(instr, OP_S_OR_SAVEEXEC_B64))
                continue;
            if (instr->operand_count && instr->operands[0].reg == REG_NONE) {
                report_placeholder(c, instr, REG_NONE, "sgprForEXECCopy");
                return;
            }
        }
    }
}

void check_frame(Checker *c)
{
    const Function *fn = c->fn;
    check_bank(c, &fn->info.spill_phys_vgprs, "spillPhysVGPRs");
    check_bank(c, &fn->info.wwm_reserved, "wwmReservedRegs");

    check_exec_copy(c);

    /* Only MIR files carry machineFunctionInfo. */
    InputKind kind = function_input_kind(fn);
    bool has_info = (kind == INPUT_MIR || kind == INPUT_IR) && !function_is_cut(fn);
    const Instr *spill = has_info ? first_memory_spill(fn) : NULL;
    if (!spill)
        return;
    if (fn->info.scratch_rsrc == special_regs.private_rsrc_reg && !fn->subtarget.flat_scratch &&
        !fn->subtarget.architected_flat_scratch)
        report_placeholder(c, spill, special_regs.private_rsrc_reg, "scratchRSrcReg");
    FOR_OPERANDS (op, spill)
        if (op->reg == special_regs.sp_reg && !(op->flags & OPERAND_IMPLICIT))
            report_placeholder(c, spill, special_regs.sp_reg, "stackPtrOffsetReg");
}

static bool input_writes(const Checker *c, const Block *block, Cell cell)
{
    FOR_OPERATIONS (id, c->input, block)
        if (operation_writes_cell(c->input, code_operation(c->input, id), cell))
            return true;
    return false;
}

/* Programs do write these registers: to pass the descriptor to a callee, to move the stack
 * pointer, or for the purpose that they are reserved for. */
static bool is_clobber(const Checker *c, const Operation *op, const Span *write,
                       Reservation purpose, bool spills_remain)
{
    const Operand *def = &op->instr->operands[write->position];
    if (def->was || (def->flags & OPERAND_RENAMABLE))
        return true;
    if (purpose != RESERVED_SCRATCH_RSRC && purpose != RESERVED_STACK_POINTER)
        return false;
    /* LLVM 19 and earlier may put the saved exec mask where a kernel's descriptor is for now. */
    if (def->reg == c->fn->info.sgpr_for_exec_copy)
        return false;
    if (c->input)
        return !input_writes(c, op->block, write->first);
    bool passes_it_on = op->kind == DOES_MOVE && def->reg == c->fn->info.scratch_rsrc;
    return purpose == RESERVED_SCRATCH_RSRC && spills_remain && !passes_it_on;
}

static Reservation purpose_of(const uint8_t *reserved, Reg phys)
{
    FOR_UNITS (unit, phys)
        if (reserved[unit] >= RESERVED_SCRATCH_RSRC && reserved[unit] <= RESERVED_AGPR_COPY)
            return reserved[unit];
    return RESERVED_NOT;
}

void check_reserved(Checker *c)
{
    if (function_input_kind(c->fn) == INPUT_ASSEMBLY)
        return;
    const uint8_t *reserved = reserved_compute(&c->arena, c->fn);
    bool spills_remain = first_memory_spill(c->fn) != NULL;
    bool reported[RESERVED_AGPR_COPY + 1] = {
        [RESERVED_NOT] = true,
        /* Unless the file names it, it is only our guess from the budget. */
        [RESERVED_AGPR_COPY] = !c->fn->info.vgpr_for_agpr_copy,
    };
    FOR_EACH (op, c->code->operations) {
        FOR_WRITES (write, c->code, op) {
            Reg reg = write->position == NO_POSITION ? REG_NONE
                                                     : op->instr->operands[write->position].reg;
            Reservation purpose = reg_is_physical(reg) ? purpose_of(reserved, reg) : RESERVED_NOT;
            if (reported[purpose] || op->kind == DOES_UNDEFINE ||
                !is_clobber(c, op, write, purpose, spills_remain))
                continue;
            reported[purpose] = true;
            Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_RESERVED_CLOBBER, op->instr,
                                           "%s to %s overwrites %s", operation_noun(op),
                                           phys_name(reg).text, reservation_text(purpose));
            finding_tell(c, finding,
                         "Code that is generated after allocation relies on that register, so no "
                         "value may be allocated to it.");
            finding_add_part(c, finding, PART_WRITE, op->instr, operation_noun(op));
        }
    }
}
