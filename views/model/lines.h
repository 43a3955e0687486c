/* What ties a replay to the user's source: the line of each instruction and value, and the report
 * on its spills. It holds for all steps. */
#ifndef REGSCOPE_VIEWS_MODEL_LINES_H
#define REGSCOPE_VIEWS_MODEL_LINES_H

#include "spills/report.h"

typedef struct {
    uint32_t stores, reloads; /* in 32-bit words */
} Traffic;

typedef struct {
    Traffic *block_traffic;    /* by Block.index, at the last step; NULL if there is none */
    SpillReport *report;       /* NULL until replay_explain */
    SourcePlace *instr_places; /* by Instr.id; NULL without line tables, as is the next */
    SourcePlace *value_places; /* by register index */
} SourceIndex;

struct Replay;

/* Whether it came from a compile or has line tables, so that its author may be the user. */
bool replay_is_kernel(const struct Replay *replay);
/* Fills the rest of Replay.source, unless that is done. It comes back to the current step. */
void replay_explain(struct Replay *replay);

/* Spill code has the line of the value that it moves, and hoisted code that of its uses. */
SourcePlace replay_instr_place(const struct Replay *replay, const Instr *instr);
SourcePlace replay_value_place(const struct Replay *replay, Reg reg);

void traffic_add(Traffic *traffic, const SpillAccess *access);
/* Fills SourceIndex.block_traffic. The replay is at its last step. */
void replay_count_traffic(struct Replay *replay);
bool instr_moves_spill(const Instr *instr);

#endif
