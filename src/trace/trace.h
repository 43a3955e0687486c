/* A recorded allocation. Seeking changes the function in place to its state after a step. */
#ifndef REGSCOPE_TRACE_TRACE_H
#define REGSCOPE_TRACE_TRACE_H

#include "exec/prologue.h"
#include "mir/function.h"

typedef enum {
    ROUND_NONE,
    ROUND_SGPR,
    ROUND_WWM,
    ROUND_VGPR
} Round;

enum {
    ROUND_COUNT = ROUND_VGPR + 1
};

/* How a round of the replay compares with the same round of the user's compiler. */
typedef enum {
    FIDELITY_OWN,       /* there is no compiler to compare with */
    FIDELITY_EXACT,     /* its steps are the compiler's */
    FIDELITY_UNSURE,    /* it ends in the compiler's code, but maybe by other steps */
    FIDELITY_DIFFERENT, /* it ends in other code */
} Fidelity;

typedef enum {
    STEP_INPUT,    /* step 0: nothing has happened */
    STEP_ROUND,    /* a round starts: weights are computed and the queue is filled */
    STEP_ASSIGN,   /* `reg` takes `phys` */
    STEP_EVICT,    /* `reg` pushes others out of `phys`; the next step assigns it */
    STEP_REQUEUE,  /* `reg` waits for smaller registers before it is split */
    STEP_SPLIT,    /* `reg` is replaced by its products */
    STEP_SPILL,    /* `reg` is replaced by stores, reloads and remats */
    STEP_RECOLOUR, /* `reg` moves others, or is moved, to reach `phys` */
    STEP_FAIL,     /* no register is left for `reg` */
    STEP_PASS,     /* work on the whole function, between or after the rounds */
    STEP_RELOAD,   /* the fast allocator takes `phys` from `reg`, which is reloaded later */
    STEP_KIND_COUNT,
} StepKind;

typedef enum {
    SPLIT_REGION,
    SPLIT_BLOCK,
    SPLIT_LOCAL,
    SPLIT_INSTRUCTION
} SplitKind;

typedef enum {
    RECOLOUR_HINT,      /* a move that makes copies vanish */
    RECOLOUR_TRY,       /* last chance: the occupants of `phys` are lifted out */
    RECOLOUR_SUCCEEDED, /* they all found other places */
    RECOLOUR_UNDONE,    /* they did not, and go back */
    RECOLOUR_IMAGE,     /* image addresses are made consecutive */
    RECOLOUR_MFMA,      /* an MFMA chain moves to AGPRs */
    RECOLOUR_UNLOGGED,  /* a move for which the log gives no reason */
} RecolourKind;

typedef enum {
    PASS_HOIST_SPILLS,
    PASS_REWRITE,
    PASS_COLOUR_SLOTS,
    PASS_LOWER_SGPR_SPILLS,
    PASS_PREALLOCATE_WWM,
    PASS_LOWER_WWM_COPIES,
    PASS_RESERVE_WWM,
    PASS_UNSPILL,
    PASS_ADOPT,        /* the compiler's code replaces the replay's */
    PASS_UNLOGGED,     /* what a debug log's next listing shows, but none of its lines */
    PASS_FINISH_BLOCK, /* the fast allocator reloads what enters a block */
} PassKind;

typedef struct {
    uint8_t kind;    /* StepKind */
    uint8_t variant; /* SplitKind, RecolourKind or PassKind */
    uint8_t round;   /* Round; a pass belongs to the round before it */
    uint8_t stage;   /* of `reg` when it was taken from the queue, as are the next two */
    uint32_t priority;
    float weight;
    Reg reg, phys;
    /* Each step's share of a list runs from the previous step's end to its own. */
    uint32_t journal_end, effects_end, notes_end;
} Step;

typedef enum {
    EFFECT_ASSIGNED,   /* `reg` entered `phys` */
    EFFECT_UNASSIGNED, /* `reg` left `phys` */
    EFFECT_PRODUCT,    /* `reg` is a product of this split or spill */
    EFFECT_INSERTED,   /* `instr` is new */
    EFFECT_REMOVED,    /* `instr` is gone */
} EffectKind;

/* Something a step did, in the order of doing. */
typedef struct {
    uint8_t kind; /* EffectKind */
    Reg reg;
    union {
        Reg phys;
        const Instr *instr;
    };
} Effect;

/* A split that breaks LLVM's "Interference" assertion. */
typedef struct BrokenSplit {
    StepId step;
    const Block *block;
    const Instr *interfering; /* the prologue instruction at which the register is taken */
    const Instr *copy;        /* that lands behind it; only from a log */
} BrokenSplit;

typedef struct Trace {
    Function *fn; /* in the state after step `position` */
    const PrologueRule *rule;
    VEC(Step) steps; /* the last is steps.count - 1 */
    VEC(Effect) effects;
    VEC(struct Note) notes; /* why; see trace/note.h */
    Regs blockers;          /* the lists that NOTE_SCAN refers to */
    Numbers failures;       /* the steps that ran out of registers */
    VEC(BrokenSplit) broken_splits;
    uint8_t fidelity[ROUND_COUNT]; /* Fidelity */
    bool adopted; /* the last code is the compiler's, and not what the other steps made */

    /* Only for the steps of a debug log. */
    bool is_logged;
    bool is_fast;      /* of the fast allocator, whose assignments last for a part of a block */
    bool starts_late;  /* its first code is partly allocated */
    bool is_cut;       /* its last code is not wholly allocated */
    bool ends_in_edit; /* its last step is a split or spill that is half done */
    bool lacks_others; /* it is the last of a log that has only a part of some other function */
    bool own_rewriter; /* its last step applies the assignments, where the log has ended */
    bool has_gaps;     /* the code lacks instructions that could not be read */
    const char *crash; /* the compiler's last words, or NULL */

    StepId position;
    Journal journal;
} Trace;

void trace_seek(Trace *trace, StepId step);
/* Leaves the function as it is at the current step, and does not free it. */
void trace_free(Trace *trace);

static inline StepId trace_last_step(const Trace *trace)
{
    return trace->steps.count - 1;
}

/* Whether its last code is what was left after the registers ran out. */
static inline bool trace_ran_out(const Trace *trace)
{
    return trace->failures.count && !trace->adopted;
}

/* Whether it stands for a compile that may have taken another step. */
bool step_is_approximate(const Trace *trace, StepId step);
bool trace_is_approximate(const Trace *trace);

typedef struct {
    const Effect *items;
    uint32_t count;
} Effects;

Effects step_effects(const Trace *trace, StepId step);

const char *round_name(Round round);             /* "sgpr" */
const char *step_kind_name(StepKind kind);       /* "evict" */
const char *step_variant_name(const Step *step); /* "region", "rewrite"; "" if it has none */
const char *stage_name(Stage stage);
const char *fate_name(Fate fate);
const char *role_name(InstrRole role); /* "reload" */

#endif
