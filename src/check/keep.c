/* A copy of a function's code, which costs far less than parsing its text again. */
#include "check/check.h"

static void keep_block(Function *kept, Block *block, const Block *model)
{
    Arena *arena = &kept->arena;
    FOR_EACH (edge, model->successors)
        function_add_edge(kept, block, kept->blocks.items[edge->to->index], edge->probability);
    FOR_INSTRS (original, model) {
        Instr *instr = arena_copy(arena, original, sizeof *original);
        instr->operands =
            arena_copy(arena, original->operands, original->operand_count * sizeof(Operand));
        FOR_OPERANDS (op, instr)
            op->instr = instr;
        instr->block = block;
        instr->entry = NULL;
        instr->prev = block->last;
        instr->next = NULL;
        *(block->last ? &block->last->next : &block->first) = instr;
        block->last = instr;
    }
}

Function *check_keep_input(const Function *fn)
{
    Function *kept = function_new(fn->name, strlen(fn->name));
    Arena *arena = &kept->arena;
    kept->source = fn->source;
    kept->subtarget = fn->subtarget;
    kept->instr_count = fn->instr_count;
    FOR_EACH (vreg, fn->vregs)
        vec_push_in(arena, kept->vregs, arena_copy(arena, *vreg, sizeof **vreg));
    FOR_EACH (object, fn->frame)
        vec_push_in(arena, kept->frame, arena_copy(arena, *object, sizeof **object));
    FOR_BLOCKS (block, fn)
        function_add_block(kept, block->label);
    FOR_BLOCKS (block, fn)
        keep_block(kept, kept->blocks.items[block->index], block);
    return kept;
}
