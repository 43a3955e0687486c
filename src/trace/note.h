/* The facts that decided a step. They are kept as numbers, and put into words only when shown.
 * Costs are in executions for each call of the function. A figure that the source of the trace
 * does not give is NAN or UNKNOWN_NUMBER, and a fact that it does not give has no note. */
#ifndef REGSCOPE_TRACE_NOTE_H
#define REGSCOPE_TRACE_NOTE_H

#include "trace/remark.h"
#include "trace/trace.h"

/* A blocker is a virtual register or one of these. */
enum {
    BLOCKER_NONE,
    BLOCKER_CALL,
    BLOCKER_FIXED,
    BLOCKER_TRIED_AS_HINT
};

/* Why a victim had to give way. */
typedef enum {
    GROUNDS_LIGHTER,
    GROUNDS_HINT,
    GROUNDS_URGENT
} Grounds;

/* Why a register could not be cleared. */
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

/* What a region split competes with. */
typedef enum {
    BUDGET_ISOLATION,
    BUDGET_COMPACT,
    BUDGET_HINT,
    BUDGET_CALLEE_SAVED
} RegionBudget;

/* Why a register got no region. */
typedef enum {
    REJECTED_NO_GAIN,
    REJECTED_DEARER,
    REJECTED_PROLOGUE,
    REJECTED_TOO_LARGE,
    REJECTION_COUNT,
} Rejection;

/* Why a kind of split was not made. */
typedef enum {
    DECLINED_REGION,
    DECLINED_BLOCK,
    DECLINED_LOCAL_FEW_USES,
    DECLINED_LOCAL_NO_WINDOW,
    DECLINED_INSTRUCTION,
} Declined;

/* Whether a value can be made again at a read, or why not. */
typedef enum {
    REMAT_POSSIBLE,
    REMAT_MERGED_VALUE,
    REMAT_WRONG_OPCODE,
    REMAT_INPUTS_GONE,
    REMAT_TIED,
    REMAT_VERDICT_COUNT,
} RematVerdict;

/* Why inserted code stands where it does. */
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

typedef struct {
    uint32_t cascade;      /* the evictor's, which its victims get */
    uint32_t broken_hints; /* what those are worth */
    float heaviest;        /* the weight of that victim */
    bool is_hint;          /* the cleared register is one of the evictor's hints */
} EvictionNote;

typedef struct {
    Reg reg;
    float weight;
    uint32_t cascade; /* before the eviction */
    Grounds grounds;
} VictimNote;

/* The registers that could not be cleared for one reason, with the closest as an example. */
typedef struct {
    Refusal reason;
    uint32_t count;
    Reg phys;
    Reg occupant; /* of `phys`; REG_NONE if the reason names none */
    float weight;
    uint32_t cascade;
} RefusalNote;

/* A walk along the allocation order, up to the first free register. */
typedef struct {
    const Reg *order;
    uint32_t taken;         /* how many were passed over */
    uint32_t first_blocker; /* where Trace.blockers lists what held each of them */
    Reg free;               /* REG_NONE if all were taken */
} ScanNote;

/* A hint that was tried before the allocation order. */
typedef struct {
    Reg phys, blocker;
} HintNote;

typedef struct {
    Reg from;
    Reg partner; /* whose register it moves to */
    float cost_before, cost_after;
} HintMoveNote;

/* The only free register is callee-saved, and so far unused. */
typedef struct {
    Reg phys;
    float saving_cost, spilling_cost;
} CalleeSavedNote;

/* The run of uses that a local split carves out. */
typedef struct {
    Reg phys;
    uint32_t uses;
    float weight;
    float heaviest; /* the weight of that occupant of `phys` */
} WindowNote;

/* The cost that a region must beat. It opens the notes of one search. */
typedef struct {
    RegionBudget kind;
    float cost;
    Reg hint; /* for BUDGET_HINT */
} BudgetNote;

typedef struct {
    Reg phys;
    float cost;
    uint32_t bundles; /* on which a winner holds the value */
} RegionNote;

typedef struct {
    Rejection reason;
    uint32_t count; /* of registers */
} RejectedNote;

typedef struct {
    RematVerdict reason;
    uint32_t reads;
} NoRematNote;

typedef struct {
    const Instr *instr;
    uint32_t block; /* its index; the instruction may be gone again */
    Placement why;
} PlacedNote;

/* A prologue that code at the top of a block had to stay below. */
typedef struct {
    const Instr *end; /* NULL for the block's end */
    uint32_t block;   /* its index */
    uint32_t length;
    bool scalar; /* the code is for a scalar register */
} BoundaryNote;

typedef enum {
    NOTE_REMARK,
    NOTE_CULPRIT,
    NOTE_EVICTION,
    NOTE_VICTIM,
    NOTE_REFUSAL,
    NOTE_SCAN,
    NOTE_HINT,
    NOTE_HINT_MOVE,
    NOTE_CALLEE_SAVED,
    NOTE_WINDOW,
    NOTE_REGION_BUDGET,
    NOTE_REGION_WINNER,
    NOTE_REGION_RIVAL,
    NOTE_REGION_REJECTED,
    NOTE_SPLIT_DECLINED,
    NOTE_SLOT,
    NOTE_SNIPPET,
    NOTE_NO_REMAT,
    NOTE_PLACED,
    NOTE_BOUNDARY,
} NoteKind;

/* Each kind has the member of its name. */
typedef struct Note {
    NoteKind kind;
    union {
        const Remark *remark;
        const Instr *culprit; /* where the registers ran out */
        EvictionNote eviction;
        VictimNote victim;
        RefusalNote refusal;
        ScanNote scan;
        HintNote hint;
        HintMoveNote hint_move;
        CalleeSavedNote callee_saved;
        WindowNote window;
        BudgetNote budget;
        RegionNote winner, rival;
        RejectedNote rejected;
        Declined declined;
        int32_t slot; /* a position in Function.frame */
        Reg snippet;  /* spilled along with the step's register */
        NoRematNote no_remat;
        PlacedNote placed;
        BoundaryNote boundary;
    };
} Note;

#endif
