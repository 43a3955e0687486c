#include "views/model/pairing.h"

typedef struct {
    const Row *at, *end;
} Rows;

static Rows block_rows(const Replay *replay, uint32_t block)
{
    const Listing *listing = &replay->listing;
    return (Rows){listing->rows.items + listing->block_rows.items[block],
                  listing->rows.items + listing->block_rows.items[block + 1]};
}

/* The input's instructions have the same ids in both, which rise along a block. */
static bool is_from_input(const Row *row)
{
    return row->kind == ROW_INSTR && !row->instr->step;
}

static bool alike(const Row *a, const Row *b)
{
    if (a->kind != b->kind || is_from_input(a) != is_from_input(b))
        return false;
    if (is_from_input(a))
        return a->instr->id == b->instr->id;
    return a->kind != ROW_INSTR || a->instr->opcode == b->instr->opcode;
}

/* Of two rows that are not alike, whether the left one goes first, beside a gap. */
static bool left_goes_alone(Rows left, Rows right)
{
    enum {
        LOOKAHEAD = 8
    };
    if (is_from_input(left.at) && is_from_input(right.at))
        return left.at->instr->id < right.at->instr->id;
    if (is_from_input(left.at) || is_from_input(right.at))
        return is_from_input(right.at);
    for (const Row *row = right.at; row < right.end && row - right.at < LOOKAHEAD; row++) {
        if (is_from_input(row))
            break;
        if (alike(left.at, row))
            return false;
    }
    return true;
}

static void pair_block(Pairing *pairing, Rows left, Rows right)
{
    while (left.at < left.end || right.at < right.end) {
        Pair pair = {0};
        if (left.at < left.end && right.at < right.end && alike(left.at, right.at))
            pair = (Pair){left.at++, right.at++};
        else if (right.at == right.end || (left.at < left.end && left_goes_alone(left, right)))
            pair.left = left.at++;
        else
            pair.right = right.at++;
        vec_push(*pairing, pair);
    }
}

void pairing_build(Pairing *pairing, const Replay *left, const Replay *right)
{
    pairing->count = 0;
    for (uint32_t block = 0; block < left->fn->blocks.count; block++)
        pair_block(pairing, block_rows(left, block), block_rows(right, block));
}
