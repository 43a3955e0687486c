/* What a reduction keeps, and how a candidate is put to the test. */
#ifndef REGSCOPE_REDUCE_LEAD_H
#define REGSCOPE_REDUCE_LEAD_H

#include "reduce/draft.h"
#include "reduce/reduce.h"

/* From the least to the most worth a test. */
typedef enum {
    SYMPTOM_NONE,
    SYMPTOM_CODE, /* the two sides make different code */
    SYMPTOM_COST, /* one has more spill code and copies */
    SYMPTOM_SHORTAGE,
    SYMPTOM_CRASH,
    SYMPTOM_ERROR,
} SymptomKind;

/* What tells one cause of an error from another, and does not change as the code shrinks. */
typedef struct {
    FindingKind kind;
    bool is_inserted;   /* the write at fault is a copy, spill code or a constant */
    bool is_read_there; /* the instruction that needs the value names the register of that write */
    int region;         /* the RegionKind that the write is in, or -1 */
    const char *prologue_end; /* the opcode above the restore; or "" */
} Signature;

typedef struct {
    SymptomKind kind;
    unsigned bad; /* the side that shows it */
    bool has_finding;
    Signature finding;
    const char *complaint;     /* of a crash */
    uint32_t tolerated[SIDES]; /* a bit for each FindingKind of the errors that it began with */
} Symptom;

typedef struct {
    const PrologueRule *rule;
    const char *llc;  /* NULL if the replay alone decides */
    const char *name; /* for the user: the compiler with its version, or else the rule */
    unsigned release;
} Side;

/* A function as a file of its own, without a RUN line. */
typedef struct {
    Text text;
    unsigned stress;
    bool has_table;
    uint32_t instrs, blocks;
    uint64_t size; /* what a reduction makes smaller */
} Candidate;

struct Lead {
    Arena arena;
    const char *file, *function;
    Symptom symptom;
    Side sides[SIDES];
    unsigned side_count;
    LoadOptions target;
    Words flags; /* the user's own, for llc */
    bool keep_sgpr_slots;
    bool replays_bad_side_only; /* as the replay is no model of the other compiler */
    bool verifies;              /* llc runs with -verify-machineinstrs */
    Candidate first;
    StepId steps; /* of the user's own allocation */
};

static inline bool symptom_is_assertion(const Symptom *symptom)
{
    return symptom->has_finding && symptom->finding.kind == FINDING_INTERFERENCE;
}

static inline bool symptom_is_wrong_code(const Symptom *symptom)
{
    return symptom->kind == SYMPTOM_ERROR && !symptom_is_assertion(symptom);
}

/* ---- candidate.c ---- */

/* Frees the draft. */
Candidate candidate_of(Draft *draft);
Candidate candidate_copy(const Candidate *candidate);
/* NULL if it cannot be read. */
Build *candidate_open(const Lead *lead, const Candidate *candidate, unsigned side);
/* The flags of the RUN line, in `arena`. */
Words candidate_flags(Arena *arena, const Lead *lead, const Candidate *candidate, unsigned side);

typedef enum {
    BY_REPLAY,
    BY_LLC
} Judge;

/* What one side makes of a candidate. */
typedef struct {
    Build *input, *output;
    Allocation *allocation; /* checked; NULL if there is no code */
    Text complaint;         /* llc's, if it failed */
    bool is_short;          /* llc ran out of registers */
} Outcome;

Outcome outcome_of(const Lead *lead, const Candidate *candidate, unsigned side, Judge judge);
/* Appends the code as llc prints it. */
void outcome_print(Text *out, const Outcome *outcome);
void outcome_free(Outcome *outcome);

/* ---- symptom.c ---- */

/* What the user's own allocations show. `complaints` are those of compilers that crashed, or NULL.
 */
Symptom symptom_find(Arena *arena, Allocation *const *allocations, const char *const *complaints,
                     unsigned side_count);
/* The error of the bad side's allocation that is the symptom, or NULL. */
const Finding *symptom_error(const Symptom *symptom, const Allocation *allocation);
bool candidate_shows_symptom(const Lead *lead, const Candidate *candidate, Judge judge);
/* Whether it computes a value from no register, so that the allocator may put it anywhere. */
bool instr_is_constant(const Instr *instr);
/* The write at fault, or NULL. */
const Instr *finding_write(const Finding *finding);

#endif
