/* From the operands as written to an instruction as LLVM would hold it. The engine indexes operands
 * without looking, so this is where it is made sure that they are there. */
#include "mir/read/code.h"

static bool is_inline_asm(const Opcode *opcode)
{
    return opcode->known == OP_INLINEASM || opcode->known == OP_INLINEASM_BR;
}

/* Implicit operands go last, except in inline assembly. Returns the number of the others. */
static uint32_t order_operands(Code *code, const Opcode *opcode)
{
    Draft *drafts = code->drafts.items;
    if (is_inline_asm(opcode))
        return code->drafts.count;
    uint32_t explicit = 0;
    for (uint32_t i = 0; i < code->drafts.count; i++) {
        if (drafts[i].operand.flags & OPERAND_IMPLICIT)
            continue;
        if (i > explicit) {
            Draft moved = drafts[i];
            memmove(&drafts[explicit + 1], &drafts[explicit], (i - explicit) * sizeof *drafts);
            drafts[explicit] = moved;
        }
        explicit ++;
    }
    return explicit;
}

/* One letter for each leading operand: a `d`ef, a `u`se, an `i`mmediate or a `s`tack object. */
static const char *required_shape(const Opcode *opcode)
{
    if (opcode->flags & OPCODE_UNKNOWN)
        return "";
    if (opcode->flags & OPCODE_ANY_SPILL)
        return opcode->flags & OPCODE_MAY_STORE ? "us" : "ds";
    switch (opcode->known) {
    case OP_COPY:
    case OP_WWM_COPY:
        return "du";
    case OP_SI_SPILL_S32_TO_VGPR:
        return "duiu";
    case OP_SI_RESTORE_S32_FROM_VGPR:
        return "dui";
    case OP_S_LOAD_DWORDX4_IMM:
    case OP_S_LOAD_DWORDX8_IMM:
    case OP_S_LOAD_DWORDX16_IMM:
        return "du";
    default:
        return opcode->def_count ? "d" : "";
    }
}

/* What `op` should have been, or NULL if it fits. `op` is NULL if it is missing. */
static const char *misfit(char letter, const Operand *op)
{
    switch (letter) {
    case 'd':
        return op && op->reg && operand_is_def(op) ? NULL : "a register that it defines";
    case 'u':
        return op && op->reg && operand_is_use(op) ? NULL : "a register that it reads";
    case 'i':
        return op && op->kind == OPERAND_IMM ? NULL : "a number";
    default:
        return op && op->kind != OPERAND_REG ? NULL : "a stack object";
    }
}

static bool check_shape(Code *code, const Opcode *opcode, const Token *name, uint32_t explicit)
{
    const char *shape = required_shape(opcode);
    for (uint32_t i = 0; shape[i]; i++) {
        const Draft *draft = i < explicit ? &code->drafts.items[i] : NULL;
        const char *wanted = misfit(shape[i], draft ? &draft->operand : NULL);
        if (wanted)
            return reader_fail(code->reader, AT(draft ? draft->at : name->text),
                               "operand %u of %s must be %s", i, opcode->name, wanted);
    }
    return true;
}

/* Operand lists change between releases of LLVM. An instruction with too few for the tables is
 * treated like one of an unknown opcode. NULL after reporting an error. */
static const Opcode *fitting_opcode(Code *code, const Opcode *opcode, const Token *name,
                                    uint32_t explicit)
{
    if (!check_shape(code, opcode, name, explicit))
        return NULL;
    if (explicit >= opcode->operand_count ||
        opcode->flags & (OPCODE_DEBUG | OPCODE_LABEL | OPCODE_ANY_SPILL))
        return opcode;
    if (opcode->known != OP_OTHER) {
        reader_fail(code->reader, AT(name->text), "%s takes %u operands, not %u", opcode->name,
                    opcode->operand_count, explicit);
        return NULL;
    }
    reader_warn(code->reader, AT(name->text),
                "in LLVM 22 %s takes %u operands; assuming that this one has side effects",
                opcode->name, opcode->operand_count);
    return reader_invent_opcode(code->reader, name);
}

static bool has_implicit(const Code *code, Reg reg, unsigned def)
{
    FOR_EACH_REVERSE (draft, code->drafts) {
        const Operand *op = &draft->operand;
        if (reg_is_physical(op->reg) && (op->flags & OPERAND_DEF) == def &&
            (op->reg == reg || phys_overlap(op->reg, reg)))
            return true;
    }
    return false;
}

/* llc refuses an instruction without them, but an excerpt or a sketch may leave them out. */
static void add_implicit_operands(Code *code, const Opcode *opcode, const Token *name)
{
    if (opcode->flags & OPCODE_CALL)
        return;
    for (unsigned i = 0; i < opcode->implicit_def_count + opcode->implicit_use_count; i++) {
        Reg reg = opcode_implicit_register(opcode, i);
        unsigned def = i < opcode->implicit_def_count ? OPERAND_DEF : 0;
        if (!has_implicit(code, reg, def))
            vec_push(code->drafts,
                     (Draft){operand_reg(reg, 0, OPERAND_IMPLICIT | def), name->text, -1});
    }
}

static bool can_tie(const Instr *instr, int def, unsigned use)
{
    return def >= 0 && def < instr->operand_count && operand_is_def(&instr->operands[def]) &&
           operand_is_use(&instr->operands[use]);
}

static bool apply_constraints(Code *code, Instr *instr, uint32_t explicit)
{
    const Opcode *opcode = instr->opcode;
    for (unsigned i = 0; i < instr->operand_count; i++) {
        Operand *op = &instr->operands[i];
        const Draft *draft = &code->drafts.items[i];
        if (op->kind == OPERAND_BLOCK)
            vec_push(code->block_mentions, (BlockMention){op, draft->at});
        if (op->kind != OPERAND_REG)
            continue;
        bool declared = i < explicit && i < opcode->operand_count;
        if (declared && operand_is_def(op) && opcode_early_clobber(opcode, i))
            op->flags |= OPERAND_EARLY_CLOBBER;
        int def = draft->tied_def < 0 && declared ? opcode_tied_def(opcode, i) : draft->tied_def;
        if (can_tie(instr, def, i) && !instr->operands[def].tied)
            operands_tie(instr, (unsigned)def, i);
        else if (draft->tied_def >= 0)
            return reader_fail(code->reader, AT(draft->at),
                               "a use can only be tied to a def that has no other tie");
        /* The tables are those of wave64, and so is the spelling that llc reads. */
        if (i >= explicit && op->reg == special_regs.vcc && code->fn->subtarget.wave_size == 32)
            op->reg = special_regs.vcc_lo;
    }
    return true;
}

Instr *build_instr(Code *code, const Opcode *opcode, const Token *name)
{
    uint32_t explicit = order_operands(code, opcode);
    opcode = fitting_opcode(code, opcode, name, explicit);
    if (!opcode)
        return NULL;
    add_implicit_operands(code, opcode, name);
    code->operands.count = 0;
    vec_reserve(code->operands, code->drafts.count + 1);
    FOR_EACH (draft, code->drafts)
        code->operands.items[code->operands.count++] = draft->operand;
    Instr *instr = instr_new(code->fn, opcode, code->operands.items, code->operands.count);
    return apply_constraints(code, instr, explicit) ? instr : NULL;
}
