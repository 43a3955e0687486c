/* One wave that executes a Code lane by lane.
 *
 * Only lane masks have real values. Any other value is a token that stands for one execution of
 * its definition, so that two waves can be compared without knowing what the program computes. */
#ifndef REGSCOPE_CHECK_WAVE_H
#define REGSCOPE_CHECK_WAVE_H

#include "check/meaning.h"

enum {
    MOST_LANES = 64
};

/* A scalar is kept in every lane. */
typedef struct {
    uint32_t in[MOST_LANES];
} Tokens;

/* One write to one cell, as the watched lane saw it. */
typedef struct {
    OperationId op;
    Cell cell;
    uint32_t old, value; /* `value` is what the lane got, or would have got had it been on */
    uint32_t inputs;     /* of a pure operation: the end of the tokens it read in WaveLog.inputs */
    bool reached;        /* the write was made in this lane */
    bool asleep;         /* the program has this lane off, whatever exec is for the moment */
    bool helper;         /* the lane is one, by then */
    bool exec_zero;
    OperationId mask; /* the last to set exec, whole-wave brackets aside; or NO_OPERATION */
} LoggedWrite;

typedef struct {
    unsigned lane;
    VEC(LoggedWrite) writes;
    Numbers inputs;
} WaveLog;

typedef struct {
    const Code *code;
    Tokens *cells;
    uint64_t *defined; /* by Cell: the lanes that hold a value; the others match anything */
    uint64_t *whole;   /* by Cell: those that were last written with all lanes on */
    uint32_t *settled; /* by Cell: the bits of a scalar that follow from constants and exec alone */
    uint64_t all, exec;
    uint64_t awake;  /* exec, or what it was before a widening */
    uint64_t dozing; /* the lanes that the last change of `awake` turned off */
    /* A pixel shader's lanes that only feed derivatives. They also sleep through code on their own
     * path, so a write that misses them leaves them no value. */
    uint64_t helpers;
    OperationId mask_op;
    Tokens selector;      /* exec, as all ones or all zeros in each lane */
    uint32_t write_count; /* so far in this run, which is the same with and without a log */
    WaveLog *log;         /* NULL unless a lane is watched */
} Wave;

/* What an anchor computes. Both waves get the same, so they always take the same way. */
typedef struct {
    uint32_t token;
    bool is_mask; /* its scalar results are `mask` */
    Mask mask;
    uint64_t exec;
} Outcome;

Wave wave_new(const Code *code);
void wave_free(Wave *wave);
void wave_start(Wave *wave, uint64_t exec);

/* Any operation but an anchor. */
void wave_execute(Wave *wave, OperationId id);
void wave_execute_anchor(Wave *wave, OperationId id, const Outcome *outcome);

/* A scalar operand or a number, as a lane mask. */
Mask wave_mask_operand(const Wave *wave, const Operation *op, unsigned position);
/* The lanes of a read in which the program may rely on a value. */
uint64_t wave_reliable_lanes(const Wave *wave, const Span *read, Cell cell);
void wave_set_exec(Wave *wave, uint64_t exec);

#endif
