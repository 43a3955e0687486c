#include "views/model/listing.h"

#include "views/model/replay.h"

static void add_instr(Listing *listing, const Replay *replay, const Instr *instr)
{
    bool hidden = instr_is_debug(instr) && !replay->shows_debug;
    listing->instr_rows.items[instr->id] = listing->rows.count - hidden;
    if (hidden)
        return;
    vec_push(listing->rows, (Row){instr->block, instr, ROW_INSTR});
    if (replay_finding_at(replay, instr))
        vec_push(listing->rows, (Row){instr->block, instr, ROW_FINDING});
}

/* An empty prologue is worth a row only where it leaves an exec restore outside. In assembly
 * the instructions that a rule speaks of are gone. */
static void add_block(Listing *listing, const Replay *replay, const Block *block)
{
    const Instr *end = prologue_end(replay->setup.rule, replay->fn, block, REG_NONE);
    bool marked = (end != block->first || replay->restoring_blocks[block->index]) &&
                  function_input_kind(replay->fn) != INPUT_ASSEMBLY;
    vec_push(listing->block_rows, listing->rows.count);
    vec_push(listing->rows, (Row){block, NULL, ROW_HEADING});
    FOR_INSTRS (instr, block) {
        if (marked && instr == end)
            vec_push(listing->rows, (Row){block, instr, ROW_BOUNDARY});
        add_instr(listing, replay, instr);
    }
    if (marked && !end)
        vec_push(listing->rows, (Row){block, NULL, ROW_BOUNDARY});
}

void listing_build(Listing *listing, const Replay *replay)
{
    listing->rows.count = 0;
    listing->block_rows.count = 0;
    while (listing->instr_rows.count < replay->instr_limit)
        vec_push(listing->instr_rows, 0);
    FOR_BLOCKS (block, replay->fn)
        add_block(listing, replay, block);
    vec_push(listing->block_rows, listing->rows.count);
}

void listing_free(Listing *listing)
{
    vec_free(listing->rows);
    vec_free(listing->block_rows);
    vec_free(listing->instr_rows);
}

uint32_t listing_row(const Listing *listing, const Block *block, const Instr *instr)
{
    return instr ? listing->instr_rows.items[instr->id] : listing->block_rows.items[block->index];
}

uint32_t listing_row_at(const Listing *listing, Slot slot)
{
    const Entry *entry = slot_entry(slot);
    if (!entry->block)
        return listing->rows.count - 1;
    while (!entry->instr && entry->points != entry->block->start)
        entry = entry->prev;
    return listing_row(listing, entry->block, entry->instr);
}

Slot row_slot(const Row *row)
{
    if (row->kind == ROW_HEADING)
        return row->block->start;
    const Instr *instr = row->kind == ROW_FINDING ? row->instr->next : row->instr;
    while (instr && !instr->entry)
        instr = instr->next;
    return instr ? instr_slot(instr) : slot_previous(row->block->end);
}

uint32_t listing_row_by_number(const Listing *listing, uint32_t number)
{
    uint32_t low = 0;
    uint32_t high = listing->rows.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (row_slot(&listing->rows.items[middle])->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool operand_concerns(const Operand *op, Reg reg)
{
    if (op->kind != OPERAND_REG || !reg)
        return false;
    if (reg_is_virtual(reg))
        return op->reg == reg || op->was == reg;
    return reg_is_physical(op->reg) && phys_overlap(op->reg, reg);
}
