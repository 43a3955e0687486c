/* A listing of code from the log, and making the importer's code equal to it. */
#ifndef REGSCOPE_LOG_PRINTOUT_H
#define REGSCOPE_LOG_PRINTOUT_H

#include "log/importer.h"
#include "log/listed.h"

typedef struct {
    Lines text;
    Lines result;    /* as the rewriter leaves it; empty elsewhere */
    uint32_t number; /* or NO_NUMBER */
    bool bundled;    /* with the one before */
    Instr *instr;    /* the importer's, once the listing has been taken; or NULL */
} ListedInstr;

typedef struct {
    Block *block;
    uint32_t number;
    Lines lines; /* up to the next block */
    Lines live_ins;
    uint32_t first, end; /* positions in Printout.instrs */
    uint32_t results;    /* how many of those have one */
} ListedBlock;

/* A zeroed one is empty. */
typedef struct {
    VEC(ListedBlock) blocks;
    VEC(ListedInstr) instrs;
    Lines lines;
    bool is_whole;
} Printout;

/* What taking a listing changed, other than flags. */
typedef struct {
    uint32_t inserted, removed, altered;
    uint32_t roles; /* a bit for each InstrRole that was inserted */
} Changes;

/* Replaces the contents of `printout`. Returns whether it has all blocks, in their order. */
bool printout_read(Importer *im, Printout *printout, Lines part, Lister lister);
void printout_free(Printout *printout);

/* Keeps the instructions that are still there, so that each keeps its story.
 * With `has_holes`, the multiples of 16 that it passes over become holes. */
void printout_take(Importer *im, Printout *printout, bool has_holes, Changes *changes);
/* Makes a step of the changes, if there are any. */
void step_of_changes(Importer *im, const Changes *changes, Lines lines);

/* In renumber.c. Gives the instructions entries, with the listing's numbers. */
void printout_renumber(Importer *im, const Printout *printout, bool has_holes);

#endif
