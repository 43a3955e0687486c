#include "exec/saved_masks.h"

#include "analysis/words.h"
#include "exec/writes.h"

/* Spill lanes share a small table. A collision only forgets a mask. */
enum {
    LANE_TABLE_SIZE = 4096,
    LANES_PER_CARRIER = 64
};

struct SavedMasks {
    SavedMask *vregs, *slots;
    SavedMask sgprs[WORDS_PER_BANK];
    struct {
        Reg carrier;
        SavedMask mask;
    } lanes[LANE_TABLE_SIZE];
};

SavedMasks *saved_masks_new(Arena *arena, const Function *fn)
{
    SavedMasks *masks = ARENA_NEW(arena, SavedMasks);
    masks->vregs = ARENA_ARRAY(arena, SavedMask, fn->vregs.count);
    masks->slots = ARENA_ARRAY(arena, SavedMask, fn->frame.count);
    return masks;
}

static WordSpan scalar_words(Reg reg)
{
    WordSpan span = reg_is_physical(reg) ? words_of(reg) : (WordSpan){0};
    return word_bank(span.first) == BANK_SGPR ? span : (WordSpan){0};
}

SavedMask saved_mask_in(const SavedMasks *masks, Reg reg, const ExecRegion *current)
{
    SavedMask mask = {0};
    if (reg_is_virtual(reg))
        mask = masks->vregs[vreg_index(reg)];
    else if (scalar_words(reg).count)
        mask = masks->sgprs[scalar_words(reg).first];
    while (mask.save && region_depth(current) > region_depth(mask.region))
        current = current->parent;
    return current == mask.region ? mask : (SavedMask){0};
}

void saved_mask_put(SavedMasks *masks, Reg reg, SavedMask mask)
{
    if (reg_is_virtual(reg))
        masks->vregs[vreg_index(reg)] = mask;
    WordSpan span = scalar_words(reg);
    for (uint32_t i = 0; i < span.count; i++)
        masks->sgprs[span.first + i] = mask;
}

static SavedMask read_operand(const SavedMasks *masks, const Operand *op, const ExecRegion *current)
{
    if (reg_is_exec(op->reg))
        return (SavedMask){op->instr, current, true};
    return saved_mask_in(masks, op->reg, current);
}

/* A saved mask outranks exec: in `s = S_XOR exec, s`, exec is already the narrowed one. */
static unsigned source_rank(const Operand *op, SavedMask mask)
{
    if (!mask.save)
        return 0;
    if (reg_is_exec(op->reg))
        return 2;
    return mask.whole ? 3 + region_depth(mask.region) : 1;
}

/* The result of `a AND b` and the like belongs to the region that its sources come from. */
static SavedMask combine_sources(const SavedMasks *masks, const Instr *instr,
                                 const ExecRegion *current)
{
    const Operand *a = &instr->operands[1];
    const Operand *b = &instr->operands[2];
    SavedMask from_a = read_operand(masks, a, current);
    SavedMask from_b = read_operand(masks, b, current);
    /* A kill takes lanes out of a shader's live mask, which remains the mask to return to. */
    if (opcode_starts(instr, "S_ANDN2_B") && a->reg == instr->operands[0].reg && from_a.whole)
        return from_a;
    SavedMask result = source_rank(a, from_a) >= source_rank(b, from_b) ? from_a : from_b;
    result.whole = false;
    return result;
}

static bool is_mask_logic(const Instr *instr)
{
    return instr_has(instr, OPCODE_SALU) && instr->operand_count >= 3 &&
           (opcode_starts(instr, "S_AND_B") || opcode_starts(instr, "S_XOR_B") ||
            opcode_starts(instr, "S_OR_B") || opcode_starts(instr, "S_ANDN2_B"));
}

static bool names_lane(const Instr *instr, KnownOpcode pseudo, KnownOpcode real)
{
    return (instr_is(instr, pseudo) || instr_is(instr, real)) && instr->operand_count >= 3 &&
           instr->operands[2].kind == OPERAND_IMM;
}

static uint32_t lane_position(Reg carrier, const Instr *instr)
{
    uint32_t lane = (uint32_t)instr->operands[2].imm % LANES_PER_CARRIER;
    return (carrier * LANES_PER_CARRIER + lane) % LANE_TABLE_SIZE;
}

static SavedMask result_of(const SavedMasks *masks, const Instr *instr, const ExecRegion *current)
{
    if (instr->operand_count < 2)
        return (SavedMask){0};
    const Operand *source = &instr->operands[1];
    if (instr_is(instr, OP_COPY) || instr_is(instr, OP_S_MOV_B32) || instr_is(instr, OP_S_MOV_B64))
        return read_operand(masks, source, current);
    if (instr_has(instr, OPCODE_SGPR_SPILL) && instr_spill_slot(instr) != NO_FRAME_OBJECT)
        return masks->slots[instr_spill_slot(instr)];
    if (names_lane(instr, OP_SI_RESTORE_S32_FROM_VGPR, OP_V_READLANE_B32)) {
        uint32_t position = lane_position(source->reg, instr);
        if (masks->lanes[position].carrier == source->reg)
            return masks->lanes[position].mask;
    }
    return is_mask_logic(instr) ? combine_sources(masks, instr, current) : (SavedMask){0};
}

void saved_masks_follow(SavedMasks *masks, const Instr *instr, const ExecRegion *current)
{
    if (names_lane(instr, OP_SI_SPILL_S32_TO_VGPR, OP_V_WRITELANE_B32)) {
        Reg carrier = instr->operands[0].reg;
        uint32_t position = lane_position(carrier, instr);
        masks->lanes[position].carrier = carrier;
        masks->lanes[position].mask = read_operand(masks, &instr->operands[1], current);
        return;
    }
    int32_t slot = instr_spill_slot(instr);
    if (slot != NO_FRAME_OBJECT && !operand_is_def(&instr->operands[0])) {
        masks->slots[slot] = read_operand(masks, &instr->operands[0], current);
        return;
    }
    SavedMask result = result_of(masks, instr, current);
    /* Implicit defs are left alone: they mostly name a tuple of which only a part is written. */
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && !(op->flags & OPERAND_IMPLICIT))
            saved_mask_put(masks, op->reg, op == instr->operands ? result : (SavedMask){0});
}
