/* A trace that no allocator made, and the three manners of telling it. */
#include "mir/edit.h"
#include "tests/harness/test.h"
#include "trace/explain/telling.h"
#include "trace/record.h"

#include <math.h>

static const char *told(const Trace *trace, StepId step, Manner manner, const ValueNames *names)
{
    Text text = {0};
    explain_step_as(&text, trace, step, manner, names);
    const char *kept = test_format("%s", text_string(&text));
    text_free(&text);
    return kept;
}

static const char *call_it_sum(const void *context, Reg reg)
{
    return reg == *(const Reg *)context ? "sum" : NULL;
}

TEST(a_trace_is_built_without_an_allocator)
{
    Function *fn = function_new("f", 1);
    Vreg *vreg = vreg_new(fn, class_named("vgpr_32"));
    vreg->weight = NAN;
    Recorder recorder = record_start(fn, NULL);
    record_step(&recorder, STEP_REQUEUE, 0, vreg, REG_NONE);
    record_remark(&recorder, REMARK(REMARK_QUEUE_FILLED, UNKNOWN_NUMBER));
    Trace *trace = record_finish(&recorder);

    CHECK_CONTAINS(told(trace, 1, TELL_BRIEFLY, NULL), "for %0 (weight unknown)");
    CHECK_LACKS(told(trace, 1, TELL_BRIEFLY, NULL), "registers enter");
    CHECK_CONTAINS(told(trace, 1, TELL_FULLY, NULL), "\nan unknown number of registers enter");
    CHECK_STRING(told(trace, 1, TELL_PLAINLY, &(ValueNames){call_it_sum, &vreg->reg}),
                 "No register is free for sum, so it waits until the other values have theirs.\n");
    trace_free(trace);
    function_free(fn);
}

TEST(every_remark_has_a_wording_with_closed_fields)
{
    for (RemarkKind kind = 0; kind < REMARK_KIND_COUNT; kind++) {
        test_context("remark %d", kind);
        const char *wording = remark_wording(kind);
        CHECK(wording);
        CHECK_INT(count_occurrences(wording, "{"), count_occurrences(wording, "}"));
    }
}
