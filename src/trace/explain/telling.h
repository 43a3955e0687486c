/* What the parts of an explanation share. Each `tell_` function appends whole paragraphs, or
 * nothing if the step has no such facts. */
#ifndef REGSCOPE_TRACE_EXPLAIN_TELLING_H
#define REGSCOPE_TRACE_EXPLAIN_TELLING_H

#include "trace/explain.h"
#include "trace/items.h"
#include "trace/note.h"

/* One step, being put into words. */
typedef struct {
    Text *out;
    const Trace *trace;
    const Function *fn;
    const ValueNames *names; /* or NULL */
    StepId id;
    const Step *step;
    Effects effects;
    struct {
        const Note *items;
        uint32_t count;
    } notes;
} Telling;

Telling telling_of(Text *out, const Trace *trace, StepId id);
/* The step's last note of that kind, or NULL. */
const Note *find_note(const Telling *t, NoteKind kind);
#define FOR_NOTES(note, t, wanted)                                                                 \
    FOR_EACH (note, (t)->notes)                                                                    \
        if (note->kind == (wanted))

void say(const Telling *t, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Words are returned by value, so that several can be arguments of one call. */
typedef RegName Word;
/* `%7` for a virtual register, and `v[2:3]` for a physical one. */
Word name_of(const Telling *t, Reg reg);
/* Three significant digits, and no exponent; `unknown` for NAN. */
Word figure(double value);
/* `weight 0.0123`, `weight unknown` or `unspillable`. */
Word weight_words(float weight);
/* `1 copy`, `2 copies`. */
Word counted(uint32_t count, const char *one, const char *many);
/* Appends the blocks in which the range is live, such as `bb.0 to bb.2 and bb.7`. */
void add_blocks_of(Text *out, const Function *fn, const Range *range);
/* Lists the registers of the step's effects of that kind, other than the step's own. */
void list_affected(Items *list, const Telling *t, EffectKind kind);

const char *remark_wording(RemarkKind kind);
/* The step's remarks, up to that many paragraphs. */
void tell_remarks(const Telling *t, uint32_t most);
void tell_plainly(const Telling *t);

/* The first paragraph: what was decided, and the figures that decided it. It reads nothing that
 * seeking changes, so a register's story can quote it. */
void tell_reason(const Telling *t);
/* That, or for a step without a reason of its own, such as a pass, its first remark. */
void tell_briefly(const Telling *t);
void tell_assignment_reason(const Telling *t);
void tell_eviction_reason(const Telling *t);
void tell_split_reason(const Telling *t);
void tell_spill_reason(const Telling *t);

/* The rest describe the function as the step left it. */
void tell_cascade(const Telling *t);
void tell_refusals(const Telling *t);
void tell_callee_saved(const Telling *t);
void tell_hints(const Telling *t);
void tell_scan(const Telling *t);
void tell_priority(const Telling *t);
void tell_queue_order(const Telling *t);
void tell_occupants_at_failure(const Telling *t);

void tell_region_searches(const Telling *t);
void tell_declined_splits(const Telling *t);
void tell_split_products(const Telling *t);
void tell_spill_details(const Telling *t);

void tell_placements(const Telling *t);
void tell_boundaries(const Telling *t);
void tell_side_effects(const Telling *t);

#endif
