#include "mir/read/edges.h"

static const uint64_t certain = (uint64_t)1 << 31;

bool block_falls_through(const Block *block)
{
    const Instr *last = block->last;
    while (last && instr_is_debug(last))
        last = last->prev;
    return !last || !bundle_has(bundle_first(last), OPCODE_BARRIER);
}

/* A block's edges are added together, so an earlier one to `to` is that block's latest. */
static void add_once(Function *fn, Block *from, Block *to)
{
    if (!to->predecessors.count || vec_last(to->predecessors) != from)
        function_add_edge(fn, from, to, 0);
}

void edges_guess(Function *fn, Block *block, Block *next)
{
    FOR_BUNDLES (instr, block)
        FOR_OPERANDS (op, instr)
            if (op->kind == OPERAND_BLOCK && !instr_is(instr, OP_PHI) &&
                strcmp(instr->opcode->name, "G_PHI") != 0)
                add_once(fn, block, fn->blocks.items[op->imm]);
    if (next && block_falls_through(block))
        add_once(fn, block, next);
    /* Rounded down, unlike the shares of edges that are listed. */
    FOR_EACH (edge, block->successors)
        edge->probability = (uint32_t)(certain / block->successors.count);
}

void edges_normalise(Block *block)
{
    uint64_t sum = 0;
    FOR_EACH (edge, block->successors)
        sum += edge->probability;
    uint64_t whole = sum ? sum : block->successors.count;
    FOR_EACH (edge, block->successors) {
        uint64_t share = sum ? edge->probability : 1;
        edge->probability = (uint32_t)((share * certain + whole / 2) / whole);
    }
}

bool edges_are_probabilities(const Block *block)
{
    uint64_t sum = 0;
    FOR_EACH (edge, block->successors)
        sum += edge->probability;
    return sum + block->successors.count >= certain && sum <= certain + block->successors.count;
}
