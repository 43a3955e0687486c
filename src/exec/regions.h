/* Which lanes are on: the nested regions in which exec differs from the function's own mask.
 *
 * Allocation does not change this structure, so one ExecMap serves every step of a trace. It can be
 * built from virtual or physical code; where there is a choice, build it at step 0. */
#ifndef REGSCOPE_EXEC_REGIONS_H
#define REGSCOPE_EXEC_REGIONS_H

#include "mir/function.h"

typedef enum {
    REGION_IF,
    REGION_ELSE,
    REGION_LOOP,      /* lanes leave it one by one */
    REGION_WATERFALL, /* a loop with one trip for each distinct value of an operand */
    REGION_TRIP,      /* within a waterfall: the lanes that share this trip's value */
    REGION_WWM,       /* all lanes are on */
    REGION_WQM,       /* helper lanes fill up each quad */
    REGION_INVERTED,  /* exec is inverted, to write the lanes that are off */
} RegionKind;

/* A region and its ancestors are the stack of saved masks. An instruction here may be absent at
 * the current step; its `block` is then NULL. */
typedef struct ExecRegion {
    const struct ExecRegion *parent; /* NULL for an outermost one */
    RegionKind kind;
    uint32_t depth;       /* 1 for an outermost one */
    const Block *block;   /* where it opens */
    const Instr *save;    /* copies the outer mask aside; NULL if there is none, as for a loop */
    const Instr *narrow;  /* sets this region's mask; in a loop, turns finished lanes off */
    const Instr *restore; /* brings the outer mask back; NULL if nothing does */
} ExecRegion;

typedef enum {
    EXEC_ZERO_NEVER,     /* no branch says so */
    EXEC_ZERO_SOMETIMES, /* on some ways here, as at a join that S_CBRANCH_EXECZ skips to */
    EXEC_ZERO_ALWAYS,    /* as between a loop's exit and its restore */
} ExecZero;

/* The mask that an instruction runs under. */
typedef struct {
    const ExecRegion *region; /* the innermost one; NULL under the function's own mask */
    const Instr *bracket;     /* the allocator's own instruction that has all lanes on, or NULL */
    ExecZero zero;
    ExecZero zero_outside; /* what `zero` is again after `bracket` */
    bool before_restore;   /* in the window from the block's top to its exec restore */
    bool after_narrow;     /* in the window from a narrowing to the block's branch */
} ExecState;

typedef enum {
    EXEC_KEEPS,
    EXEC_NARROWS,  /* an if, an else, a loop's latch, a waterfall's trip or a kill */
    EXEC_RESTORES, /* lanes rejoin after an if, else, loop or waterfall */
    EXEC_SWITCHES, /* a restore and the else's narrowing in one, such as S_ANDN2_SAVEEXEC */
    EXEC_WIDENS,   /* enters WWM or WQM, or inverts exec for a moment */
    EXEC_RETURNS,  /* undoes that */
    EXEC_REPLACES, /* any other write */
} ExecChange;

typedef struct ExecMap ExecMap;

/* Needs Function.cfg. */
ExecMap *exec_map_new(const Function *fn);
void exec_map_free(ExecMap *map);

ExecState exec_at_top(const ExecMap *map, const Block *block);
/* For walking down a block: the state after `instr`, which runs under `state`. */
ExecState exec_after(const ExecMap *map, ExecState state, const Instr *instr);
/* What `instr` runs under. It walks down from the block's top. */
ExecState exec_at(const ExecMap *map, const Instr *instr);

ExecChange exec_change(const ExecMap *map, const Instr *instr);
/* The restore that ends the block's first window, or NULL. */
const Instr *exec_block_restore(const ExecMap *map, const Block *block);

/* The register from which the restore takes the saved mask at this step, or REG_NONE. */
Reg region_saved_mask(const ExecRegion *region);
const char *region_kind_name(RegionKind kind); /* "waterfall" */

#endif
