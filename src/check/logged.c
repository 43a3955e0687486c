/* What only a debug log can tell: that the compiler crashed, and what the log leaves out. */
#include "check/checker.h"
#include "trace/explain.h"

static void report_assertion(Checker *c, const BrokenSplit *split)
{
    const Trace *trace = c->request->trace;
    Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_INTERFERENCE, split->interfering,
                                   "the split of %s breaks LLVM's \"Interference\" assertion",
                                   reg_name(c->fn, trace->steps.items[split->step].reg).text);
    finding->block = split->block;
    finding_blame(c, finding, split->step);
    Text story = {0};
    explain_assertion(&story, trace, split->step);
    finding_tell(c, finding, "%s", text_string(&story));
    text_free(&story);
    finding_add_part(c, finding, PART_INTERFERENCE, split->interfering, "the register is taken");
    finding_add_part(c, finding, PART_WRITE, split->copy, "the copy");
}

static void report_crash(Checker *c)
{
    const Trace *trace = c->request->trace;
    Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_CRASH, NULL,
                                   "the compiler crashed %s register allocation",
                                   trace->is_cut ? "during" : "after");
    Text title = {0};
    explain_title(&title, trace, trace_last_step(trace));
    finding_tell(c, finding, "The log's last step is: %s. The compiler says: %s",
                 text_string(&title), trace->crash);
    text_free(&title);
    if (trace->is_cut)
        finding_blame(c, finding, trace_last_step(trace));
}

static void report_gap(Checker *c, const char *summary, const char *story)
{
    finding_tell(c, finding_add(c, SEVERITY_WARNING, FINDING_INCOMPLETE, NULL, "%s", summary), "%s",
                 story);
}

static void report_gaps(Checker *c)
{
    const Trace *trace = c->request->trace;
    if (trace->starts_late)
        report_gap(c, "the log starts after allocation has begun",
                   "What was decided before its first listing of the code is judged alone.");
    if (trace->lacks_others)
        report_gap(c, "the log has only a part of another function",
                   "That function is not checked at all.");
    if (trace->has_gaps)
        report_gap(c, "some of the log's instructions could not be read",
                   "The code lacks them, so its values are not checked.");
    if (trace->is_cut && !trace->crash && !trace->failures.count)
        report_gap(c, "the log ends before allocation does",
                   trace->ends_in_edit || trace_is_approximate(trace)
                       ? "It stops where the code is not all known, so none of that is checked."
                       : "Only the steps so far are checked.");
    else if (trace->own_rewriter)
        report_gap(c, "the log ends before its last rewriter does",
                   "regscope applied the assignments itself, so what the compiler did after its "
                   "last decision is not checked.");
}

bool check_log(Checker *c)
{
    const Trace *trace = c->request->trace;
    FOR_EACH (split, trace->broken_splits)
        report_assertion(c, split);
    if (trace->crash && !trace->broken_splits.count && !trace->failures.count)
        report_crash(c);
    report_gaps(c);
    bool is_known = !(trace->is_cut || trace->own_rewriter) || !trace_is_approximate(trace);
    return is_known && !trace->ends_in_edit && !trace->has_gaps;
}
