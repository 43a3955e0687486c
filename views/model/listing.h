/* The function at one step as numbered rows, which is how the panes scroll through code. */
#ifndef REGSCOPE_VIEWS_MODEL_LISTING_H
#define REGSCOPE_VIEWS_MODEL_LISTING_H

#include "check/check.h"
#include "exec/regions.h"

typedef enum {
    ROW_HEADING,
    ROW_INSTR,
    ROW_BOUNDARY, /* where the prologue ends: above `instr`, or at the block's end */
    ROW_FINDING,  /* below `instr`, which it is about */
} RowKind;

typedef struct {
    const Block *block;
    const Instr *instr;
    RowKind kind;
} Row;

typedef struct {
    VEC(Row) rows;
    Numbers block_rows; /* by Block.index: its heading, and then one past the last row */
    Numbers instr_rows; /* by Instr.id; meaningful only for instructions that are in the function */
} Listing;

struct Replay;

void listing_build(Listing *listing, const struct Replay *replay);
void listing_free(Listing *listing);

/* The row of `instr`, or that of the block's heading if it is NULL. A hidden debug instruction has
 * the row above it. */
uint32_t listing_row(const Listing *listing, const Block *block, const Instr *instr);
/* The row of the instruction at `slot`, or of the nearest one above it in its block. */
uint32_t listing_row_at(const Listing *listing, Slot slot);
/* The first row at or after slot number `number`; the last row if there is none. */
uint32_t listing_row_by_number(const Listing *listing, uint32_t number);

/* A point at which what is live is what passes through the top of the row. */
Slot row_slot(const Row *row);
/* Whether an operand names `reg`, named it before rewriting, or overlaps it. */
bool operand_concerns(const Operand *op, Reg reg);

#endif
