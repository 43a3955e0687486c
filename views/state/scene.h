/* What is being looked at. control/ changes it, and the panes are handed parts of it. */
#ifndef REGSCOPE_VIEWS_STATE_SCENE_H
#define REGSCOPE_VIEWS_STATE_SCENE_H

#include "lesson/lesson.h"
#include "views/model/replay.h"
#include "views/state/quiz.h"

typedef enum {
    SUBJECT_INSTR,
    SUBJECT_REGISTER,
    SUBJECT_CANDIDATE,
} Subject;

/* One selection for all panes. Whatever it names exists at the current step. */
typedef struct {
    const Block *block;
    const Instr *instr; /* NULL on the block's heading */
    Reg reg;            /* virtual, physical, or REG_NONE */
    Reg candidate;      /* a 32-bit register picked to ask why `reg` is not there; or REG_NONE */
    Subject subject;    /* the one of those that was picked last */
    Bank bank;
    uint32_t finding; /* one more than its position; 0 if none */
} Selection;

typedef struct {
    Replay *replay;
    Replay *rival;  /* the same function under another rule, at the same step; or NULL */
    StepId parting; /* the first step at which they differ, or 0 */
    Selection selection;
    Reg watched;
    bool plain; /* the beginner's view */
    Quiz quiz;
    Text covered;     /* what the screen said when the glossary was opened */
    bool by_cost;     /* the order in which spills are stepped to */
    bool by_register; /* values are not grouped by source line, even if they could be */
    bool shows_debug;
    Diag notes;
    const Lesson *lesson; /* or NULL */
    uint64_t version;     /* raised by every change of replay, step or selection */
    uint64_t epoch;       /* raised by every change of replay or step */
} Scene;

static inline uint32_t selection_row(const Selection *selection, const Replay *replay)
{
    return listing_row(&replay->listing, selection->block, selection->instr);
}

#endif
