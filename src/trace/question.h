/* A step as a question for a learner, put just before it is taken. The trace has the answer. */
#ifndef REGSCOPE_TRACE_QUESTION_H
#define REGSCOPE_TRACE_QUESTION_H

#include "trace/trace.h"

typedef enum {
    QUESTION_NONE,
    QUESTION_REGISTER, /* which one will the value get? */
    QUESTION_VICTIM,   /* whom will it evict? */
    QUESTION_RELOAD,   /* above which instruction will it be reloaded? */
} QuestionKind;

/* A reload, and the instruction that stands below its place until the step is taken. */
typedef struct {
    const Instr *reload, *below;
    bool replaces; /* `below` is a copy, which the reload takes the place of */
} ReloadPlace;

/* Zeroed, it is no question. */
typedef struct {
    QuestionKind kind;
    StepId step;
    Regs choices; /* of a register or a victim */
    VEC(ReloadPlace) places;
} Question;

typedef struct {
    Reg reg;
    const Instr *instr; /* for QUESTION_RELOAD */
} Guess;

/* Leaves the trace where it is. False if the step leaves nothing to guess. */
bool question_find(Question *question, Trace *trace, StepId step);
void question_free(Question *question);

/* The place that a guess names, or NULL. */
const ReloadPlace *question_place(const Question *question, Guess guess);
bool guess_is_right(const Question *question, const Trace *trace, Guess guess);

/* These append without a newline. The trace must be at the step before the question's. */
void explain_question(Text *out, const Trace *trace, const Question *question);
/* Whether the guess is right, and what speaks against it if it is not. */
void explain_guess(Text *out, const Trace *trace, const Question *question, Guess guess);

#endif
