/* Reaching a step by any route gives the same state. */
#include "alloc/alloc.h"
#include "analysis/analyse.h"
#include "base/memory.h"
#include "mir/print/print.h"
#include "mir/range_print.h"
#include "tests/harness/test.h"

enum {
    MOST_CHECKPOINTS = 60, /* a long trace is looked at only so often, to bound the time */
    JUMPS = 60,
    SEED = 2026
};

static void describe_registers(Text *out, const Function *fn)
{
    FOR_EACH (entry, fn->vregs) {
        const Vreg *vreg = *entry;
        text_format(out, "%u %p %d %d %u %u %u %d %a ", vreg->reg, (const void *)vreg->rc,
                    vreg->fate, vreg->stage, vreg->cascade, vreg->priority, vreg->phys, vreg->frame,
                    vreg->weight);
        FOR_EACH (hint, vreg->hints)
            text_format(out, "%u ", *hint);
        if (vreg_is_live(vreg))
            interval_print(out, vreg->interval);
    }
}

static void describe_frame(Text *out, const Function *fn)
{
    FOR_EACH (entry, fn->frame) {
        const FrameObject *object = *entry;
        text_format(out, "%u %d %d ", object->size, object->dead, object->merged_into);
        FOR_EACH (segment, object->lifetime.segments)
            text_format(out, "%u-%u ", segment->start->number, segment->end->number);
        FOR_EACH (lane, object->lanes)
            text_format(out, "%u:%u ", lane->carrier, lane->lane);
    }
}

/* FNV-1a over the code, its numbering, the intervals, the assignments and the frame. */
static uint64_t state_hash(const Function *fn)
{
    Text text = {0};
    print_function(&text, fn);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            text_format(&text, "%u ", instr->entry ? instr_slot(instr)->number : 0);
    describe_registers(&text, fn);
    describe_frame(&text, fn);
    uint64_t hash = 14695981039346656037U;
    FOR_EACH (byte, text)
        hash = (hash ^ (unsigned char)*byte) * 1099511628211U;
    text_free(&text);
    return hash;
}

static void check_at(Trace *trace, StepId step, uint64_t expected, const char *route)
{
    StepId from = trace->position;
    trace_seek(trace, step);
    if (state_hash(trace->fn) != expected)
        FAIL("@%s differs at step %u, reached %s from %u", trace->fn->name, step, route, from);
}

/* The two ends are known without the journal: the input before allocation, and the result before
 * any seek. The steps between are first seen going back, then going forward, then at random. */
static void check_routes(Trace *trace, uint64_t input, uint64_t *random)
{
    StepId last = trace_last_step(trace);
    uint32_t count = MIN(last, MOST_CHECKPOINTS) + 1;
    StepId steps[MOST_CHECKPOINTS + 1];
    uint64_t hashes[MOST_CHECKPOINTS + 1];
    for (uint32_t i = count; i-- > 0;) {
        steps[i] = (StepId)((uint64_t)last * i / (count - 1));
        if (steps[i] != last)
            trace_seek(trace, steps[i]);
        hashes[i] = state_hash(trace->fn);
    }
    check_at(trace, 0, input, "by undoing everything");
    for (uint32_t i = 0; i < count; i++)
        check_at(trace, steps[i], hashes[i], "going forward");
    for (unsigned jump = 0; jump < JUMPS; jump++) {
        for (uint32_t detours = test_random(random) % 4; detours; detours--)
            trace_seek(trace, test_random(random) % (last + 1));
        uint32_t i = test_random(random) % count;
        check_at(trace, steps[i], hashes[i], "by a jump");
    }
}

/* Adds the kinds of step that it saw to `kinds`. */
static void check_file(const char *path, const LoadOptions *options, uint64_t *random,
                       unsigned *kinds)
{
    test_context("%s with --stress-regalloc=%u", path, options->budget.stress);
    Diag diag = {0};
    AllocOptions request = {.rule = prologue_rule_load(test_arena(), NULL, &diag)};
    Module *module = module_open(path, options, &diag);
    for (uint32_t i = 0; module && i < module_function_count(module); i++) {
        Function *fn = module_load(module, i, &diag);
        if (!fn)
            continue;
        function_analyse(fn);
        uint64_t input = state_hash(fn);
        Trace *trace = allocate(fn, &request, &diag);
        if (trace_last_step(trace) > 0)
            check_routes(trace, input, random);
        FOR_EACH (step, trace->steps)
            *kinds |= 1U << step->kind;
        trace_free(trace);
        function_free(fn);
    }
    if (module)
        module_free(module);
    diag_free(&diag);
}

static unsigned check_files(const char *pattern, unsigned stress)
{
    uint64_t random = SEED;
    unsigned kinds = 0;
    Paths paths = files_matching(pattern);
    FOR_EACH (path, paths)
        check_file(*path, &(LoadOptions){.budget.stress = stress}, &random, &kinds);
    return kinds;
}

TEST_WITHIN(seek_by_any_route_in_our_own_inputs, 600)
{
    unsigned kinds = check_files("tests/cli/data/*.mir", 0) | check_files("samples/*.mir", 0) |
                     check_files("samples/*.mir", 12);
    CHECK_INT(kinds, (1U << STEP_KIND_COUNT) - 1);
}

TEST_WITHIN(seek_by_any_route_in_llvms_tests, 600)
{
    CHECK(check_files(shared_path("public/mir/*.mir"), 0) & 1U << STEP_SPLIT);
}
