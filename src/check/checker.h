/* What the parts of the checker share while they work on one function. */
#ifndef REGSCOPE_CHECK_CHECKER_H
#define REGSCOPE_CHECK_CHECKER_H

#include "check/check.h"
#include "check/filling.h"
#include "exec/regions.h"

typedef enum {
    WINDOW_SUSPECT,  /* its result is needed under a wider mask */
    WINDOW_UNNEEDED, /* no lane that it misses reads the result */
    WINDOW_IN_PLACE, /* the lanes that it misses have the value already, or need none */
    WINDOW_SURVIVED, /* lane runs passed it with lanes off, and saw no harm */
    WINDOW_HARMFUL,  /* a lane run saw a wrong value come of it */
} WindowVerdict;

/* Masked writes that lie on the path of lanes that are off: between a block's top and its exec
 * restore, or between a narrowing and its branch. */
typedef struct {
    const Block *block;
    Numbers writes;       /* operations; not empty */
    const Instr *restore; /* NULL for a window after a narrowing */
    const Instr *narrow;  /* what turned the lanes off, if that is known */
    const Instr *rejoin;  /* of a window after a narrowing without a branch: the region's restore */
    bool unlabelled;      /* it lies somewhere between `narrow` and `restore`, in one block */
    bool exec_zero;       /* no lane at all is on */
    bool passed_with_lanes_off;
    WindowVerdict verdict;
    OperationId write, read; /* the write at fault and what needs it, if it is needed */
    uint64_t lanes;
} Window;

#define NO_WINDOW UINT32_MAX

/* A wrong value on a path that perhaps no lane takes: a warning until a lane run reads it. */
typedef struct {
    uint32_t finding; /* a position in Findings.list */
    OperationId read;
} Doubt;

/* A write in a waterfall's header over a value that the header reads again on its next trip. */
typedef struct {
    OperationId write, narrow, read;
    const Span *span; /* of the write */
} HeaderClobber;

typedef struct {
    const CheckRequest *request;
    const Function *fn; /* the allocated one */
    Findings *findings;
    Arena arena;
    Pace pace;
    ExecMap *exec;
    const Code *code, *input; /* `input` is NULL if there is none to compare with */
    const Flow *flow, *input_flow;
    const Filling *fillings;
    /* By span of `code` and of `input`: the cells of a pure operation's read that the input never
     * defines, as bits. NULL if there are none. */
    uint64_t *blanks, *input_blanks;
    OperationId *partners; /* by operation of `code`: the input's anchor, or NO_OPERATION */
    VEC(Doubt) doubts;
    VEC(HeaderClobber) header_clobbers;
    VEC(Window) windows;
    uint32_t *window_of; /* by operation of `code`; NULL if there are no windows */
} Checker;

/* Checker.fillings, which are found on first use. */
const Filling *checker_fillings(Checker *c);

/* ---- The parts, in the order in which they run ---- */

void check_frame(Checker *c);
void check_reserved(Checker *c);
/* False if the allocator ran out of registers, after which its code means little. */
bool check_trace(Checker *c);
/* The same for a debug log, whose last code may not be known. */
bool check_log(Checker *c);
void windows_find(Checker *c);
void waterfalls_find(Checker *c);
/* Fills Checker.partners, or refuses the input. */
void pair_anchors(Checker *c);
/* Says why the code is no allocation of the input, and drops Checker.input. */
void refuse_input(Checker *c, const Block *block, const Instr *instr, const char *reason);
/* False if it found a value that is wrong beyond doubt. */
bool check_values(Checker *c);
void check_lanes(Checker *c);
void values_settle_doubts(Checker *c);
/* These two stand in for the last three where there is no input. */
void waterfalls_report(Checker *c);
void check_unwritten(Checker *c);
/* For check_unwritten, if it finds nothing itself. */
void check_marks(Checker *c);
void windows_report(Checker *c);
void check_coverage(Checker *c);

/* The clobber that `write` makes, or NULL. */
const HeaderClobber *header_clobber_by(const Checker *c, OperationId write);
/* Adds a finding unless that header has one. `lanes` are those that a lane run saw go wrong. */
void report_header_clobber(Checker *c, const HeaderClobber *clobber, uint64_t lanes);

/* ---- Findings ---- */

/* The result is valid until the next one is added. `instr` may be NULL. */
Finding *finding_add(Checker *c, Severity severity, FindingKind kind, const Instr *instr,
                     const char *format, ...) __attribute__((format(printf, 5, 6)));
/* Appends a sentence to the story, and gives it its capital. */
void finding_tell(Checker *c, Finding *finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Does nothing if `instr` is NULL. `text` must be static. */
void finding_add_part(Checker *c, Finding *finding, PartKind kind, const Instr *instr,
                      const char *text);
void finding_blame(Checker *c, Finding *finding, StepId step);
/* Whether a finding of this kind points at `instr` already. */
bool finding_exists(const Checker *c, FindingKind kind, const Instr *instr);
/* Tells which lanes a lane run saw go wrong. */
void finding_tell_lanes(Checker *c, Finding *finding, uint64_t lanes);
void findings_finish(Findings *findings);

/* Whether the steps of the request's trace account for all of the code. */
static inline bool checker_knows_steps(const Checker *c)
{
    return c->request->trace && !c->request->trace->adopted && !c->request->trace->starts_late;
}

#endif
