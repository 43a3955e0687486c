/* Builds a trace, for the allocator or for anything else that edits a function step by step.
 *
 * Whatever is journalled or noted belongs to the open step. The reasons for a decision are found
 * before the decision, so a step gathers notes first and is named later. */
#ifndef REGSCOPE_TRACE_RECORD_H
#define REGSCOPE_TRACE_RECORD_H

#include "trace/note.h"

typedef struct {
    Trace *trace;
    Round round;
    Step open;
    bool named;
} Recorder;

/* Makes the trace with its step 0, and starts to journal the function. */
Recorder record_start(Function *fn, const PrologueRule *rule);
Trace *record_finish(Recorder *recorder);

/* Ends the open step if it has its name. */
void record_break(Recorder *recorder);
/* Does that, and names the step then open. `vreg` may be NULL. */
void record_step(Recorder *recorder, StepKind kind, unsigned variant, const Vreg *vreg, Reg phys);
void record_pass(Recorder *recorder, PassKind pass);

void record_effect(Recorder *recorder, Effect effect);
void record_note(Recorder *recorder, Note note);
void record_remark(Recorder *recorder, Remark remark);
/* A remark that has no figures. */
void record_plain(Recorder *recorder, RemarkKind kind);
/* A remark on `items`, a heap vector, which is then empty. Nothing if it has none. */
void record_list(Recorder *recorder, RemarkKind kind, Remarks *items);

#endif
