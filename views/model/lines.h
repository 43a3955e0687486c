/* What ties a replay to the user's source: the line of each instruction and value, and the report
 * on its spills. It holds for all steps. */
#ifndef REGSCOPE_VIEWS_MODEL_LINES_H
#define REGSCOPE_VIEWS_MODEL_LINES_H

#include "spills/report.h"

typedef struct {
    SpillReport *report;       /* NULL until replay_explain */
    SourcePlace *instr_places; /* by Instr.id; NULL without line tables, as is the next */
    SourcePlace *value_places; /* by register index */
} SourceIndex;

struct Replay;

/* Whether it came from a compile or has line tables, so that its author may be the user. */
bool replay_is_kernel(const struct Replay *replay);
/* Fills Replay.source, unless that is done. It comes back to the current step. */
void replay_explain(struct Replay *replay);

/* Spill code has the line of the value that it moves, and hoisted code that of its uses. */
SourcePlace replay_instr_place(const struct Replay *replay, const Instr *instr);
SourcePlace replay_value_place(const struct Replay *replay, Reg reg);

typedef struct {
    uint32_t stores, reloads; /* in 32-bit words */
} Traffic;

/* Counts the instruction, if it is a store or a reload. */
void traffic_add(Traffic *traffic, const struct Replay *replay, const Instr *instr);

#endif
