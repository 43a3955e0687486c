/* Debug instructions take no part in allocation, so they still name the registers of the input.
 * Each such operand is pointed at whichever piece of its register holds the value there.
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
    operand_set_reg(fn, op, REG_NONE);
    EDIT(fn, op->subreg, 0);
}

void rewrite_debug_operands(Allocator *a)
{
    Function *fn = a->fn;
    Kin *kin = find_kin(fn);
    FOR_BLOCKS (block, fn) {
        Slot at = block->start;
        FOR_INSTRS (instr, block) {
            if (instr->entry)
                at = slot_reg(instr_slot(instr));
            if (!instr_is_debug(instr))
                continue;
            FOR_OPERANDS (op, instr)
                if (reg_is_virtual(op->reg))
                    rewrite_operand(fn, kin, op, at);
        }
    }
    free(kin);
}
