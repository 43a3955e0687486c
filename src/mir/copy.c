#include "mir/copy.h"

#include "mir/edit.h"

/* Gives a vector that was copied as a struct items of its own. */
#define UNSHARE(arena, vec)                                                                        \
    ((vec).items = arena_copy((arena), (vec).items, (vec).count * sizeof *(vec).items),            \
     (void)((vec).capacity = (vec).count))

static void copy_registers(Function *copy, const Function *fn)
{
    Arena *arena = &copy->arena;
    FOR_EACH (model, fn->vregs) {
        Vreg *vreg = arena_copy(arena, *model, sizeof *vreg);
        vreg->mentions = NULL;
        UNSHARE(arena, vreg->hints);
        vec_push_in(arena, copy->vregs, vreg);
    }
    FOR_EACH (object, fn->frame)
        vec_push_in(arena, copy->frame, arena_copy(arena, *object, sizeof **object));
    UNSHARE(arena, copy->info.wwm_reserved);
    UNSHARE(arena, copy->info.spill_phys_vgprs);
}

static void copy_block(Function *copy, Block *block, const Block *model)
{
    Arena *arena = &copy->arena;
    *block = *model;
    block->first = block->last = NULL;
    UNSHARE(arena, block->successors);
    UNSHARE(arena, block->predecessors);
    UNSHARE(arena, block->live_ins);
    FOR_EACH (edge, block->successors)
        edge->to = copy->blocks.items[edge->to->index];
    FOR_EACH (predecessor, block->predecessors)
        *predecessor = copy->blocks.items[(*predecessor)->index];
    FOR_INSTRS (original, model) {
        Instr *instr = arena_copy(arena, original, sizeof *original);
        instr->operands =
            arena_copy(arena, original->operands, original->operand_count * sizeof(Operand));
        FOR_OPERANDS (op, instr)
            op->instr = instr;
        instr_insert(copy, instr, block, NULL);
    }
}

Function *function_copy(const Function *fn)
{
    Function *copy = function_new(fn->name, strlen(fn->name));
    copy->where = fn->where;
    copy->source = fn->source;
    copy->subtarget = fn->subtarget;
    copy->attributes = fn->attributes;
    copy->budget = fn->budget;
    copy->info = fn->info;
    copy->numbered_apart = fn->numbered_apart;
    copy->instr_count = fn->instr_count;
    copy->next_vreg_label = fn->next_vreg_label;
    copy->next_frame_label = fn->next_frame_label;
    copy_registers(copy, fn);
    FOR_BLOCKS (block, fn)
        function_add_block(copy, block->label);
    FOR_BLOCKS (block, fn)
        copy_block(copy, copy->blocks.items[block->index], block);
    return copy;
}
