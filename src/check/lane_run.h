/* The lane run: the input and the allocated code execute side by side, one wave each, and every
 * anchor must read the same in both. */
#ifndef REGSCOPE_CHECK_LANE_RUN_H
#define REGSCOPE_CHECK_LANE_RUN_H

#include "check/checker.h"
#include "check/wave.h"

/* An operand that differs in lanes that are on. */
typedef struct {
    OperationId op;
    Cell cell;
    uint64_t lanes;
    uint32_t time, input_time; /* each wave's write_count */
    Tokens wanted;
} Witness;

typedef struct {
    Checker *c;
    Wave wanted, found;
    const uint32_t *distances; /* by Block.index: the fewest edges to an end of the function */
    const bool *ends_loop;     /* by operation of the input: it can send all lanes out of a loop */
    const Logic *logics;       /* by operation of the input */
    const Instr **exec_branches; /* by Block.index */
    bool has_helpers;            /* the function turns on whole quads */
    uint32_t *entries;           /* by Block.index, over all runs */
    bool *witnessed;             /* by operation: each is a witness only once */
    uint64_t work;               /* operations executed, over all runs */

    /* The current run. */
    uint32_t seed, clock;
    uint32_t *visits; /* by Block.index */
    Numbers path;
    VEC(Witness) witnesses;
    Numbers passed; /* the windows that it passed with lanes off */
    Numbers open;   /* those whose restore it has not reached yet */
    uint64_t open_exec;
    bool stopped; /* the two waves' masks differ, so nothing more can be compared */
} LaneRun;

LaneRun lane_run_new(Checker *c);
void lane_run_free(LaneRun *run);
/* False if the run did not reach an end of the function. */
bool lane_run_once(LaneRun *run, uint32_t seed);
/* Repeats the last run and logs one lane of each wave. */
void lane_run_watch(LaneRun *run, WaveLog *wanted, WaveLog *found);

#endif
