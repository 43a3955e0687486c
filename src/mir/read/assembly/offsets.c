/* Constant propagation over a few registers. */
#include "mir/read/assembly/offsets.h"

#include "base/memory.h"

enum {
    FIRST_FRAME_SGPR = 32,
    LAST_FRAME_SGPR = 34,
    /* Past either of these, a value is known only in the block that sets it. */
    MOST_VALUES = 1 << 22,
    MOST_SWEEPS = 16,
};

static const Address varying = {BASE_VARIES, 0};

bool is_frame_register(Reg reg)
{
    if (!reg_is_physical(reg))
        return false;
    const PhysInfo *info = phys_info(reg);
    return info->bank == BANK_SGPR && info->index >= FIRST_FRAME_SGPR &&
           info->index <= LAST_FRAME_SGPR;
}

void offsets_follow(Offsets *offsets, Reg reg)
{
    if (!reg || map_get(&offsets->positions, reg))
        return;
    vec_push(offsets->followed, reg);
    *map_at(&offsets->positions, reg) = offsets->followed.count;
}

static Address unknown_value(Reg reg)
{
    return is_frame_register(reg) ? (Address){reg, 0} : varying;
}

Address offsets_value(const Offsets *offsets, const Operand *op)
{
    if (!op->reg)
        return (Address){REG_NONE, op->kind == OPERAND_IMM ? (uint32_t)op->imm : 0};
    uint32_t place = map_get(&offsets->positions, op->reg);
    return place ? offsets->now[place - 1] : unknown_value(op->reg);
}

static bool is_named(const Instr *instr, const char *prefix)
{
    return strncmp(instr->opcode->name, prefix, strlen(prefix)) == 0;
}

/* Of its first operand, if it moves a value or adds a constant to one. */
static Address result_of(const Offsets *offsets, const Instr *instr)
{
    const Operand *operands = instr->operands;
    if (instr->operand_count < 2 || operands[1].kind == OPERAND_OTHER)
        return varying;
    Address value = offsets_value(offsets, &operands[1]);
    if (is_named(instr, "S_MOV_B32") || is_named(instr, "V_MOV_B32_e"))
        return value;
    if (is_named(instr, "S_MOVK_I32"))
        return (Address){value.base, (uint32_t)(int16_t)value.offset};
    uint32_t added = 0;
    bool has_constant = instr->operand_count >= 3 && operands[2].kind == OPERAND_IMM;
    if (is_named(instr, "S_ADDK_") && operands[1].kind == OPERAND_IMM) {
        added = (uint32_t)(int16_t)value.offset;
        value = offsets_value(offsets, operands);
    } else if (has_constant && (is_named(instr, "S_ADD_I32") || is_named(instr, "S_ADD_U32"))) {
        added = (uint32_t)operands[2].imm;
    } else if (has_constant && (is_named(instr, "S_SUB_I32") || is_named(instr, "S_SUB_U32"))) {
        added = 0 - (uint32_t)operands[2].imm;
    } else {
        return varying;
    }
    return value.base == BASE_VARIES ? varying : (Address){value.base, value.offset + added};
}

static void set_value(Offsets *offsets, Reg reg, Address value)
{
    uint32_t place = map_get(&offsets->positions, reg);
    if (place)
        offsets->now[place - 1] =
            is_frame_register(reg) && value.base != reg ? unknown_value(reg) : value;
}

void offsets_step(Offsets *offsets, const Instr *instr)
{
    Address result = result_of(offsets, instr);
    FOR_OPERANDS (op, instr) {
        if (op->kind == OPERAND_REGMASK && op->mask) {
            FOR_EACH (reg, offsets->followed)
                if (!regmask_preserves(op->mask, *reg) && !is_frame_register(*reg))
                    set_value(offsets, *reg, varying);
        } else if (operand_is_def(op) && op->reg) {
            bool is_result = op == instr->operands && phys_info(op->reg)->unit_count == 2;
            FOR_UNITS (unit, op->reg)
                set_value(offsets, unit_register(unit), is_result ? result : varying);
        }
    }
}

static Address *top_of(const Offsets *offsets, const Block *block)
{
    return &offsets->at_top[(size_t)block->index * offsets->followed.count];
}

void offsets_enter(Offsets *offsets, const Block *block)
{
    for (uint32_t i = 0; i < offsets->followed.count; i++) {
        Address value = offsets->at_top ? top_of(offsets, block)[i] : varying;
        offsets->now[i] =
            value.base == BASE_VARIES ? unknown_value(offsets->followed.items[i]) : value;
    }
}

/* Whether that changed what is known at the top of `to`. */
static bool flow_into(Offsets *offsets, const Block *to, bool *reached)
{
    Address *top = top_of(offsets, to);
    bool changed = !reached[to->index];
    for (uint32_t i = 0; i < offsets->followed.count; i++) {
        Address value = offsets->now[i];
        if (!reached[to->index]) {
            top[i] = value;
        } else if (top[i].base != BASE_VARIES &&
                   (top[i].base != value.base || top[i].offset != value.offset)) {
            top[i] = varying;
            changed = true;
        }
    }
    reached[to->index] = true;
    return changed;
}

/* Whether another sweep is needed. */
static bool sweep(Offsets *offsets, const Function *fn, bool *reached)
{
    bool again = false;
    FOR_BLOCKS (block, fn) {
        reached[block->index] |= !block->index || !block->predecessors.count;
        if (!reached[block->index])
            continue;
        offsets_enter(offsets, block);
        FOR_INSTRS (instr, block)
            offsets_step(offsets, instr);
        FOR_EACH (edge, block->successors)
            again |= flow_into(offsets, edge->to, reached) && edge->to->index <= block->index;
    }
    return again;
}

void offsets_solve(Offsets *offsets, const Function *fn)
{
    size_t count = (size_t)fn->blocks.count * offsets->followed.count;
    offsets->now = NEW_ARRAY(Address, offsets->followed.count + 1);
    if (!count || count > MOST_VALUES)
        return;
    offsets->at_top = NEW_ARRAY(Address, count);
    for (size_t i = 0; i < count; i++)
        offsets->at_top[i] = varying;
    bool *reached = NEW_ARRAY(bool, fn->blocks.count);
    bool unsettled = true;
    for (unsigned i = 0; unsettled && i < MOST_SWEEPS; i++)
        unsettled = sweep(offsets, fn, reached);
    free(reached);
    if (unsettled) {
        free(offsets->at_top);
        offsets->at_top = NULL;
    }
}

void offsets_free(Offsets *offsets)
{
    vec_free(offsets->followed);
    map_free(&offsets->positions);
    free(offsets->at_top);
    free(offsets->now);
}
