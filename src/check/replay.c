/* The faults that only a replay's trace can tell of, since they need not show in the code. */
#include "check/checker.h"
#include "trace/explain.h"
#include "trace/note.h"

enum {
    MOST_FAILURES_SHOWN = 3 /* a budget that is too small fails again at each like instruction */
};

static const Instr *failure_culprit(const Trace *trace, StepId step)
{
    const Instr *culprit = NULL;
    for (uint32_t i = trace->steps.items[step - 1].notes_end;
         i < trace->steps.items[step].notes_end; i++) {
        const Note *note = &trace->notes.items[i];
        if (note->kind == NOTE_CULPRIT)
            culprit = note->culprit;
    }
    return culprit && culprit->block ? culprit : NULL;
}

static void report_failure(Checker *c, StepId step)
{
    const Trace *trace = c->request->trace;
    Text reasons = {0};
    const Instr *culprit = failure_culprit(trace, step);
    explain_shortage(&reasons, trace, step);
    if (!finding_exists(c, FINDING_OUT_OF_REGISTERS, culprit)) {
        Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_OUT_OF_REGISTERS, culprit,
                                       "the allocator ran out of registers for %s",
                                       reg_name(c->fn, trace->steps.items[step].reg).text);
        finding_blame(c, finding, step);
        finding_tell(c, finding, "%s", text_string(&reasons));
        finding_add_part(c, finding, PART_READ, culprit, "the instruction");
    }
    text_free(&reasons);
}

/* The replay's code says nothing of a compile that ran out where the replay does not. */
static bool report_shortage(Checker *c)
{
    Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_OUT_OF_REGISTERS, NULL,
                                   "the compiler ran out of registers");
    finding_tell(c, finding, "It says: %s. regscope's replay does not run out.",
                 c->request->shortage);
    return false;
}

static void report_broken_split(Checker *c, const struct BrokenSplit *split)
{
    const Trace *trace = c->request->trace;
    const Instr *instr =
        split->interfering && split->interfering->block ? split->interfering : NULL;
    Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_INTERFERENCE, instr,
                                   "the split of %s breaks LLVM's \"Interference\" assertion",
                                   reg_name(c->fn, trace->steps.items[split->step].reg).text);
    finding->block = split->block;
    finding_blame(c, finding, split->step);
    finding_tell(c, finding,
                 "The value has to leave its register before the first instruction that needs "
                 "that register. Rule %s counts that instruction as prologue, so the copy goes "
                 "below it. A build with assertions stops here.",
                 prologue_rule_name(trace->rule));
    finding_add_part(c, finding, PART_INTERFERENCE, instr, "the register is taken");
}

bool check_trace(Checker *c)
{
    const Trace *trace = c->request->trace;
    if (c->request->shortage && !(trace && trace->failures.count))
        return report_shortage(c);
    if (!trace || trace->adopted)
        return true;
    bool has_code = !trace->is_logged || check_log(c);
    FOR_EACH (split, trace->broken_splits)
        if (!trace->is_logged)
            report_broken_split(c, split);
    uint32_t first = c->findings->list.count;
    uint32_t told = 0;
    while (told < trace->failures.count && c->findings->list.count < first + MOST_FAILURES_SHOWN)
        report_failure(c, trace->failures.items[told++]);
    if (told < trace->failures.count)
        finding_tell(c, &vec_last(c->findings->list), "It then ran out %u more time%s.",
                     trace->failures.count - told, plural(trace->failures.count - told));
    return has_code && !trace->failures.count;
}
