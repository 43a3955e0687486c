/* Why a function spills, or what else holds its occupancy down: for the `spills` command and for
 * the explorer. docs/spills.md and pressure.md say how each part is found. */
#ifndef REGSCOPE_SPILLS_REPORT_H
#define REGSCOPE_SPILLS_REPORT_H

#include "replay/source.h"
#include "spills/accesses.h"
#include "spills/passes.h"
#include "spills/values.h"

/* The spilled values of one source line; without line tables, of one opcode in one block. */
typedef struct {
    bool is_scalar;
    ValueStory story;         /* of the first; its `def` is NULL for spills of no value */
    const char *where;        /* `attention.hip:51`, `bb.0`, or what is saved if that is no value */
    const char *text;         /* the line itself, or the opcode; maybe empty */
    Regs values;              /* registers of the input */
    Words names;              /* of their variables */
    const char *variables;    /* the first few of those, as a list; maybe empty */
    uint32_t stores, reloads; /* in 32-bit words */
    double cost;
    const SpillAccess *costliest;
} Blame;

/* Live values of one source line. */
typedef struct {
    ValueStory story; /* of the first */
    uint32_t words;
} Holder;

typedef struct {
    uint32_t words;
    VEC(Holder) holders; /* largest first */
} Crowd;

/* The point at which a bank is shortest of registers. */
typedef struct {
    Bank bank;
    const Instr *at; /* of SpillReport.input; NULL if this was not looked for */
    uint32_t live, usable;
    uint32_t in_tuples, widest;
    Crowd crowds[VALUE_KIND_COUNT]; /* what is live there, by kind */

    const Instr *call; /* that leaves least room for what is live across it; or NULL */
    Crowd across_call;
    uint32_t kept_by_call;
} Squeeze;

#define CAUSE_KINDS(X)                                                                             \
    X(UNOPTIMISED, "unoptimised")                                                                  \
    X(PASS, "pass")                                                                                \
    X(CALL, "call")                                                                                \
    X(AGPR_SHARE, "agpr-share")                                                                    \
    X(GROUP_SIZE, "default-group-size")                                                            \
    X(HOISTED, "hoisted")                                                                          \
    X(INVARIANT, "invariant")                                                                      \
    X(CARRIED, "accumulators")                                                                     \
    X(BYSTANDER, "live-through-loop")                                                              \
    X(LOADED, "loads")                                                                             \
    X(COMPUTED, "temporaries")                                                                     \
    X(FRAGMENTATION, "fragmentation")                                                              \
    X(ALLOCATOR, "allocator")                                                                      \
    X(CALLEE_SAVED, "callee-saved")                                                                \
    X(CALLEE_SCRATCH, "callee-scratch")                                                            \
    X(PRIVATE_ARRAY, "private-array")                                                              \
    X(LDS, "lds")                                                                                  \
    X(REGISTERS, "registers")                                                                      \
    X(HARMLESS_CALL, "harmless-call")

#define CAUSE_ENUMERATOR(kind, name) CAUSE_##kind,
typedef enum {
    CAUSE_KINDS(CAUSE_ENUMERATOR)
} CauseKind;

typedef struct {
    CauseKind kind;
    Bank bank;
    SourcePlace place; /* the line to look at, if there is one */
    const char *text;
} Cause;

typedef enum {
    TRIAL_NONE,
    TRIAL_COMPILED,
    TRIAL_REPLAYED, /* by regscope's allocator, from the same code */
} TrialKind;

typedef struct {
    const char *text;
    Attribute attribute; /* that carries it out, if it has a key */
    const char *flag;    /* or LLVM's flag that does; or NULL */
    bool tests_cause;    /* if it does not help, `cause` is none */
    CauseKind cause;

    TrialKind trial;
    Resources result;
    const char
        *outcome; /* the result in a sentence, or why there is none; NULL until it is tried */
} Suggestion;

typedef struct {
    Arena arena;
    const char *name;
    const char *source_name;      /* if `name` is mangled and this is known; or NULL */
    bool is_unused_copy;          /* see module_is_unused_copy */
    const Allocation *allocation; /* NULL in a report on remarks, whose `input` has no code */
    Function *input;              /* an analysed copy of Allocation.input; or NULL */
    Values *values;               /* of `input` */
    SourceFiles files;
    SourcePlace place; /* of the function */
    Resources resources;
    uint32_t peak[BANK_COUNT]; /* of `input` */

    SpillAccesses accesses;
    double costs[2]; /* of all vector accesses, and of all scalar ones */
    Squeeze vectors, scalars;

    /* Each of these is one or more sentences. */
    const char *headline, *occupancy, *budget, *origin;
    const char *limitation; /* what cannot be told from this input; or NULL */

    VEC(Blame) blames; /* costliest first */
    VEC(Cause) causes; /* chief first */
    VEC(Suggestion) suggestions;
} SpillReport;

/* The allocation has run with KEEP_INPUT, is analysed, and is at its last step. It must outlive the
 * report. */
SpillReport *spill_report_new(const Allocation *allocation);
void spill_report_free(SpillReport *report);
bool resources_have_spills(const Resources *resources);

/* Whether spill_report_measure has anything to find out. */
bool spill_report_can_measure(const SpillReport *report);
/* Runs the compiler again, to look for a pass to blame and to try each suggestion. */
void spill_report_measure(SpillReport *report);

typedef struct {
    char text[8];
} Share;

/* Of the cost of its bank's spill code, such as `38%`. */
Share blame_share(const SpillReport *report, const Blame *blame);

const char *cause_kind_name(CauseKind kind);

#endif
