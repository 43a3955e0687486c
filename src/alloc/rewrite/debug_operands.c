/* Debug instructions take no part in allocation, so they still name the registers of the input.
 * Each such operand is pointed at whichever piece of its register holds the value there, or else
 * at its spill slot.
 * In LLVM: LiveDebugVariables. */
#include "alloc/rewrite/rewrite.h"
#include "base/memory.h"

/* The registers that were cut from one. */
typedef struct {
    const Vreg *first_child, *next_sibling;
} Kin;

static Kin *find_kin(const Function *fn)
{
    Kin *kin = NEW_ARRAY(Kin, fn->vregs.count);
    FOR_EACH (vreg, fn->vregs) {
        if (!(*vreg)->parent)
            continue;
        Kin *of_parent = &kin[vreg_index((*vreg)->parent)];
        kin[vreg_index((*vreg)->reg)].next_sibling = of_parent->first_child;
        of_parent->first_child = *vreg;
    }
    return kin;
}

/* The next descendant of `root` in depth-first order, or NULL. */
static const Vreg *next_piece(const Function *fn, const Kin *kin, const Vreg *root,
                              const Vreg *piece)
{
    if (kin[vreg_index(piece->reg)].first_child)
        return kin[vreg_index(piece->reg)].first_child;
    for (; piece != root; piece = function_vreg(fn, piece->parent))
        if (kin[vreg_index(piece->reg)].next_sibling)
            return kin[vreg_index(piece->reg)].next_sibling;
    return NULL;
}

/* `DBG_VALUE slot, 0` reads the slot's memory, and its expression then starts from the address. */
static bool point_at_slot(Function *fn, Operand *op, int32_t frame)
{
    static const char opening[] = "!DIExpression(";
    Instr *debug = op->instr;
    if (strcmp(debug->opcode->name, "DBG_VALUE") != 0 || debug->operand_count != 4 ||
        op != debug->operands || op[1].kind != OPERAND_REG || op[3].kind != OPERAND_OTHER ||
        !op[3].text || strncmp(op[3].text, opening, strlen(opening)) != 0)
        return false;
    Operand operands[] = {operand_frame(frame), operand_imm(0), op[2], op[3]};
    unsigned offset = op->subreg ? subreg_offset_bits(op->subreg) / 8 : 0;
    const char *rest = op[3].text + strlen(opening);
    if (offset)
        operands[3].text = arena_format(&fn->arena, "%sDW_OP_plus_uconst, %u%s%s", opening, offset,
                                        *rest == ')' ? "" : ", ", rest);
    instr_set_operands(fn, debug, operands, COUNT_OF(operands));
    return true;
}

/* May move the instruction's operands. */
static void rewrite_operand(Function *fn, const Kin *kin, Operand *op, Slot at)
{
    const Vreg *root = function_vreg(fn, op->reg);
    if (root->fate == FATE_WAITING && root->mentions)
        return;
    for (const Vreg *piece = root; piece; piece = next_piece(fn, kin, root, piece)) {
        if (vreg_is_assigned(piece) && range_live_at(&piece->interval->main, at)) {
            operand_set_phys(fn, op, piece->phys);
            return;
        }
    }
    for (const Vreg *piece = root; piece; piece = next_piece(fn, kin, root, piece)) {
        const FrameObject *slot =
            piece->frame == NO_FRAME_OBJECT ? NULL : fn->frame.items[piece->frame];
        if (slot && !slot->dead && range_live_at(&slot->lifetime, at) &&
            point_at_slot(fn, op, piece->frame))
            return;
    }
    operand_set_reg(fn, op, REG_NONE);
    EDIT(fn, op->subreg, 0);
}

void rewrite_debug_operands(Allocator *a)
{
    if (a->lacks_debug_instrs)
        return;
    Function *fn = a->fn;
    Kin *kin = NULL;
    FOR_BLOCKS (block, fn) {
        Slot at = block->start;
        FOR_INSTRS (instr, block) {
            if (instr->entry)
                at = slot_reg(instr_slot(instr));
            if (!instr_is_debug(instr))
                continue;
            kin = kin ? kin : find_kin(fn);
            for (unsigned i = 0; i < instr->operand_count; i++)
                if (reg_is_virtual(instr->operands[i].reg))
                    rewrite_operand(fn, kin, &instr->operands[i], at);
        }
    }
    a->lacks_debug_instrs = !kin;
    free(kin);
}
