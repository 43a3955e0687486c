/* An interpreter that runs a function as one wave would, keeping each lane's values apart.
 *
 * It does no arithmetic, except on lane masks, which decide what each write reaches. Any other
 * result is a token: a hash that identifies one execution of one instruction. Copies, stores and
 * reloads move tokens unchanged. So if a wave of the input and a wave of the allocated code read
 * different tokens in a lane, the allocation is wrong, whatever the program computes.
 *
 * check/code.h defines cells (registers and slots), and moves, pure operations and anchors. */
#ifndef REGSCOPE_CHECK_WAVE_H
#define REGSCOPE_CHECK_WAVE_H

#include "check/meaning.h"

enum {
    MOST_LANES = 64
};

/* The contents of one cell. A scalar register has the same token in every lane. */
typedef struct {
    uint32_t in[MOST_LANES];
} Tokens;

/* To find the cause of a wrong read, a run is repeated with one lane watched. This is one write to
 * one cell, as that lane saw it. */
typedef struct {
    OperationId op;
    Cell cell;
    uint32_t old, value; /* `value` is what the lane got, or would have got had it been on */
    uint32_t inputs;     /* the tokens that a pure operation read end here in WaveLog.inputs */
    bool reached;        /* the write was made in this lane */
    bool asleep;         /* the program has this lane off, whatever exec is for the moment */
    bool helper;         /* the lane was among Wave.helpers */
    bool exec_zero;
    OperationId mask; /* Wave.mask_op at the time */
} LoggedWrite;

typedef struct {
    unsigned lane;
    VEC(LoggedWrite) writes;
    Numbers inputs;
} WaveLog;

typedef struct {
    const Code *code;
    const uint64_t *blanks; /* as in Checker */
    Tokens *cells;
    uint64_t *defined; /* by Cell: the lanes that hold a value; the others match anything */
    uint64_t *whole;   /* by Cell: those that were last written with all lanes on */
    uint32_t *settled; /* by Cell: the bits of a scalar that follow from constants and exec alone */
    uint64_t all, exec;
    /* The lanes that the program's control flow has on. Exec is wider in whole-wave code. */
    uint64_t awake;
    uint64_t dozing; /* the lanes that the last change of `awake` turned off */
    /* A pixel shader's lanes that only feed derivatives. They are turned off even for code on their
     * own path, so a write that misses them makes their value undefined, not merely old. */
    uint64_t helpers;
    OperationId mask_op;  /* the last to change `awake`, or NO_OPERATION */
    Tokens selector;      /* exec, as all ones or all zeros in each lane */
    uint32_t write_count; /* so far in this run, which is the same with and without a log */
    WaveLog *log;         /* NULL unless a lane is watched */
} Wave;

/* The made-up result of an anchor, such as a load or a compare. The wave of the input and that of
 * the allocated code are given the same one, so they take the same branches. */
typedef struct {
    uint32_t token;
    bool is_mask; /* its scalar results are `mask` */
    Mask mask;
    uint64_t exec;
} Outcome;

Wave wave_new(const Code *code, const uint64_t *blanks);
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
