/* What changes when one function is allocated twice: under two prologue rules, by two compilers,
 * or from two inputs. A comparison outlives the allocations. */
#ifndef REGSCOPE_COMPARE_COMPARE_H
#define REGSCOPE_COMPARE_COMPARE_H

#include "compare/fault.h"
#include "replay/survey.h"

/* The two rules, applied to the same code. */
typedef struct {
    uint32_t block;         /* its label */
    StepId step;            /* the code is that after this step; 0 for the input */
    bool scalar;            /* it is the boundary for a scalar register, not a vector one */
    bool decisive;          /* the parting step places code differently in this block */
    uint32_t length[SIDES]; /* in instructions */
    const char *end[SIDES]; /* why it ends there */
} MovedBoundary;

typedef enum {
    COST_SPILLS, /* to memory, as are the reloads */
    COST_RELOADS,
    COST_LANE_WRITES, /* SGPR spills to VGPR lanes */
    COST_LANE_READS,
    COST_COPIES,
    COST_REMATS, /* counted only for rules: a compiler's code does not mark them */
    COST_COUNT,
} Cost;

/* The stages of a compile, in order. */
typedef enum {
    PARTS_NOWHERE,
    PARTS_IN_IR,    /* as instruction selection gets it */
    PARTS_IN_INPUT, /* the allocator's */
    PARTS_IN_BUDGET,
    PARTS_IN_SGPR_ROUND,
    PARTS_IN_VECTOR_ROUNDS,
    PARTS_AFTER_ALLOCATION, /* the allocated code is the same, but not the figures */
    PARTS_SOMEWHERE,        /* a side has only its last code */
} PartingStage;

/* A source line, with the most that is live at its instructions before allocation. */
typedef struct {
    const char *file;
    uint32_t number; /* 0 on a side that has no code for it */
    uint32_t peak[BANK_COUNT];
} LinePressure;

typedef struct {
    LinePressure sides[SIDES];
    const char *text; /* "" if the source cannot be read */
} ChangedLine;

typedef enum {
    ENDING_ALLOCATED,
    ENDING_RAN_OUT,   /* of registers */
    ENDING_CUT_SHORT, /* its compiler crashed or failed first */
    ENDING_ABSENT,    /* this side has no such function */
} SideEnding;

typedef struct {
    SideEnding ending;
    const char *name;           /* of the function */
    const char *origin;         /* as from origin_label */
    uint32_t costs[COST_COUNT]; /* instructions in the final code */
    Faults only_here; /* errors and warnings: fixed on the first side, new on the second */

    /* For two rules. */
    const char *decision; /* the parting step's title; NULL if the traces never part */
    const char *placing;  /* the first code that this step places differently; or NULL */

    /* For two compiles. */
    Budget budget;
    Resources resources;
    const char *occupancy;        /* in words */
    uint32_t peak[BANK_COUNT];    /* of pressure before allocation; 0 unless `has_costs` */
    const char *first_difference; /* its code where the two part; or NULL */
} ComparedSide;

typedef struct {
    Arena arena;
    Contrast contrast;
    ComparedSide sides[SIDES];
    Faults shared;  /* the errors that both sides have */
    bool has_costs; /* both were allocated here, to the end */

    /* For two rules. */
    StepId parting; /* as from compare_parting_step */
    Round round;    /* of that step */
    /* Each block once: in the input, or else in the last code that the two have in common.
     * Decisive ones come first. */
    VEC(MovedBoundary) boundaries;

    /* For two compiles. */
    PartingStage stage;
    const char *pass;       /* for PARTS_IN_INPUT, after compare_passes; or NULL */
    VEC(ChangedLine) lines; /* the greatest change first */
} AllocationComparison;

/* Runs and checks the allocations, which are just loaded; one may be NULL. NULL after reporting an
 * error. */
AllocationComparison *compare_allocations(Allocation *const allocations[SIDES], Contrast contrast,
                                          Diag *diag);
/* If they part in the machine code before allocation, compiles both again to name the pass. */
void compare_passes(AllocationComparison *comparison, Allocation *const allocations[SIDES]);
void allocation_comparison_free(AllocationComparison *comparison);

bool comparison_differs(const AllocationComparison *comparison);
bool comparison_has_findings(const AllocationComparison *comparison); /* that only one side has */
/* Whether the two sides end in the same way, as `ending`. */
bool comparison_ends(const AllocationComparison *comparison, SideEnding ending);

const char *cost_name(Cost cost);                    /* "lane writes" */
const char *parting_stage_name(PartingStage stage);  /* "sgpr-round"; NULL for PARTS_NOWHERE */
const char *parting_stage_words(PartingStage stage); /* "in the SGPR round" */

#endif
