/* The facts that decided a step. They are kept as numbers, and put into words only when shown.
 * Costs are in executions for each call of the function. */
#ifndef REGSCOPE_TRACE_NOTE_H
#define REGSCOPE_TRACE_NOTE_H

#include "trace/trace.h"

/* In the order in which they are shown. */
typedef enum {
    NOTE_TEXT,     /* `text`, a finished paragraph; for steps that are few */
    NOTE_CULPRIT,  /* `instr` is where the registers ran out; the text names it */
    NOTE_EVICTION, /* with cascade `count`, breaking hints worth `reg`; the heaviest victim weighs
                      `amount`; `detail` if the register is a hint */
    NOTE_VICTIM,   /* `reg`, of weight `amount` and cascade `count`; `detail`: Grounds */
    NOTE_WINDOW,   /* `count` uses weigh `amount`, against `limit` in `phys` */
    NOTE_REGION_WINNER,   /* `phys` costs `amount`, and holds the value on `count` edge bundles */
    NOTE_REGION_BUDGET,   /* `detail`: RegionBudget, worth `amount`; `phys` is the hint, if any */
    NOTE_REGION_RIVAL,    /* the runner-up `phys` costs `amount` */
    NOTE_REGION_REJECTED, /* `count` registers for reason `detail`: Rejection */
    NOTE_SLOT,            /* frame object `count` */
    NOTE_SNIPPET,         /* `reg` is spilled along */
    NOTE_NO_REMAT,        /* `count` reads for reason `detail`: RematVerdict */
    NOTE_PLACED,          /* `instr` went where `detail`, a Placement, says; `count` is its block */
    NOTE_BOUNDARY,        /* `instr`, or the end of block `reg`, bounds a prologue of `count` */
    NOTE_HINT_MOVE,       /* from `phys`, taking the copies' cost from `limit` to `amount` */
    NOTE_SPLIT_DECLINED,  /* `detail`: Declined */
    NOTE_REFUSAL,         /* `count` registers for reason `detail`: Refusal. The closest was `phys`,
                             held by `reg` of weight `amount` and cascade `limit` */
    NOTE_CALLEE_SAVED,    /* `phys` would cost `limit` to save, and spilling `amount` */
    NOTE_HINT,            /* `phys` was tried first and met `reg`: a blocker, or REG_NONE */
    NOTE_SCAN,            /* the first `reg` of `order` met Trace.blockers from `count` on */
    NOTE_KIND_COUNT,
} NoteKind;

/* A blocker is a virtual register or one of these. */
enum {
    BLOCKER_NONE,
    BLOCKER_CALL,
    BLOCKER_FIXED,
    BLOCKER_TRIED_AS_HINT
};

typedef enum {
    GROUNDS_LIGHTER,
    GROUNDS_HINT,
    GROUNDS_URGENT
} Grounds;

typedef enum {
    REFUSAL_HEAVIER,
    REFUSAL_CASCADE,
    REFUSAL_DONE,
    REFUSAL_PINNED,
    REFUSAL_IMMOVABLE,
    REFUSAL_DEARER,
    REFUSAL_CROWDED,
    REFUSAL_FIXED,
    REFUSAL_COUNT,
} Refusal;

typedef enum {
    BUDGET_ISOLATION,
    BUDGET_COMPACT,
    BUDGET_HINT,
    BUDGET_CALLEE_SAVED
} RegionBudget;

typedef enum {
    REJECTED_NO_GAIN,
    REJECTED_DEARER,
    REJECTED_PROLOGUE,
    REJECTED_TOO_LARGE,
    REJECTION_COUNT,
} Rejection;

typedef enum {
    DECLINED_REGION,
    DECLINED_BLOCK,
    DECLINED_LOCAL_FEW_USES,
    DECLINED_LOCAL_NO_WINDOW,
    DECLINED_INSTRUCTION,
} Declined;

typedef enum {
    REMAT_POSSIBLE,
    REMAT_MERGED_VALUE,
    REMAT_WRONG_OPCODE,
    REMAT_INPUTS_GONE,
    REMAT_TIED,
    REMAT_VERDICT_COUNT,
} RematVerdict;

typedef enum {
    PLACED_ENTER_BEFORE_USE,
    PLACED_ENTER_AFTER_INTERFERENCE,
    PLACED_ENTER_AT_END,
    PLACED_LEAVE_AFTER_USE,
    PLACED_LEAVE_BEFORE_LAST_USE,
    PLACED_LEAVE_BEFORE,
    PLACED_LEAVE_AT_TOP,
    PLACED_COMMON_DOMINATOR,
    PLACED_BEFORE_USE,
    PLACED_AFTER_DEF,
    PLACED_FOLDED,
    PLACED_AFTER_SOURCE,
    PLACED_AT_TOP,
    PLACED_HOISTED,
    PLACED_BY_PASS, /* the pass's own text says why, so this is never noted */
} Placement;

typedef struct Note {
    uint8_t kind; /* NoteKind */
    uint8_t detail;
    Reg reg, phys;
    uint32_t count;
    float amount, limit;
    union {
        const char *text;
        const Instr *instr;
        const Reg *order;
    };
} Note;

#endif
