/* The checker: finds code that an allocation made wrong. docs/checker.md describes its parts.
 *
 * It trusts nothing that the allocator believed: it reads only the code, and uses a trace only to
 * say which step inserted what. */
#ifndef REGSCOPE_CHECK_CHECK_H
#define REGSCOPE_CHECK_CHECK_H

#include "base/progress.h"
#include "trace/trace.h"

/* finding_kind_meaning says what each is. */
typedef enum {
    FINDING_EXEC_ZERO,
    FINDING_LOST_LANES,
    FINDING_CLOBBERED_LANES,
    FINDING_WRONG_VALUE,
    FINDING_RESERVED_CLOBBER,
    FINDING_INTERFERENCE,
    FINDING_OUT_OF_REGISTERS,
    FINDING_MISPLACED,
    FINDING_HIDDEN_RESTORE,
    FINDING_PLACEHOLDER,
    FINDING_WRONG_BANK,
    FINDING_UNCHECKED,
    FINDING_UNWRITTEN,
    FINDING_INCOMPLETE,
    FINDING_CRASH,
    FINDING_OVER_LIMIT, /* one that the user set; the check command makes these */
    FINDING_KIND_COUNT,
} FindingKind;

/* An instruction's part in a finding's story. */
typedef enum {
    PART_WRITE,        /* the write at fault */
    PART_MASK,         /* what set the mask that it ran under */
    PART_PROLOGUE_END, /* the first instruction that the prologue rule rejects */
    PART_RESTORE,      /* what turns the other lanes back on */
    PART_READ,         /* what needs the value */
    PART_DEFINITION,   /* what made the value that was needed */
    PART_INTERFERENCE, /* where a split's register is already taken */
    PART_COUNT,
} PartKind;

typedef struct {
    PartKind kind;
    const Instr *instr; /* of the allocated function */
    const Block *block;
    const char *text; /* a few words that introduce the instruction, such as "the store" */
    StepId step;      /* that inserted it; 0 if it was in the input, or without a trace */
    Round round;      /* of that step */
} FindingPart;

typedef struct {
    Severity severity;
    FindingKind kind;
    const Block *block;     /* NULL only if it concerns the whole function */
    const Instr *instr;     /* the one to point at, or NULL */
    const char *summary;    /* one line, without the block's name */
    const char *story;      /* sentences on one line; it does not quote the parts' instructions */
    VEC(FindingPart) parts; /* in the order of the story */
    uint64_t lanes;         /* those that a lane run saw go wrong, or 0 */
    StepId step;            /* the step to blame in a replay, or 0 */
    Round round;
} Finding;

/* Errors come first, then warnings and notes; each in the order of the code. */
typedef struct {
    Arena arena;
    VEC(Finding) list;
    uint32_t error_count, warning_count;
    bool alone; /* the code was judged without an input */
} Findings;

typedef struct {
    Function *after;        /* allocated, wholly or partly; it gets a Function.cfg if it has none */
    const Function *before; /* the same function before allocation, loaded apart; or NULL */
    const Trace *trace;     /* that made `after`, at its last step; or NULL */
    const PrologueRule *rule; /* to say what ended a prologue */
    const char *shortage;     /* a compiler's message that it ran out of registers here; or NULL */
    bool ends_dump; /* `after` is its function's last snapshot, which may be too early to judge */
    bool releases_differ; /* `before` and `after` were written by different releases of LLVM */
    Progress progress;    /* once it cancels, the findings are incomplete and must not be shown */
} CheckRequest;

/* Changes no code. The findings point into `after`, so they must not outlive it. */
Findings *check_function(const CheckRequest *request);
void findings_free(Findings *findings);

/* The finding's first part of that kind, or NULL. */
const FindingPart *finding_part(const Finding *finding, PartKind kind);

const char *finding_kind_name(FindingKind kind);    /* "exec-zero" */
const char *finding_kind_meaning(FindingKind kind); /* a sentence */
const char *part_kind_name(PartKind kind);          /* "prologue-end" */

/* Appends the story and then each part with its instruction, step and round, as lines that end
 * in a newline. The function must be at its last step. */
void finding_describe(Text *out, const Function *fn, const Finding *finding);
/* The same, for code whose text the user does not have. */
void finding_describe_without_lines(Text *out, const Function *fn, const Finding *finding);

#endif
