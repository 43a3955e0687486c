/* After a seek to step N, from either side, the function is as the running allocator had it at N.
 * The expected states are taken during the run, so they owe nothing to the journal. */
#include "base/memory.h"
#include "tests/alloc/watch.h"
#include "tests/trace/fingerprint.h"

enum {
    SEED = 2026,
    JUMPS = 40,
    /* A fingerprint costs the function's size, so a large one has only some of its steps taken. */
    INSTRS_FOR_EVERY_STEP = 300,
    FAULTY_STEP = 5
};

typedef struct {
    StepId step;
    Fingerprint print;
} Moment;

typedef struct {
    uint64_t random;
    VEC(Moment) moments;          /* of the function in hand, by rising step */
    void (*plant)(Allocator *a);  /* a fault to make in FAULTY_STEP, or NULL */
    const char *first_difference; /* kept, not failed on, if a fault is planted */
} Seeker;

static void remember(Seeker *seeker, const Function *fn, StepId step)
{
    vec_push(seeker->moments, (Moment){step, fingerprint_of(fn)});
}

static void remember_input(void *context, Function *fn)
{
    remember(context, fn, 0);
}

static void remember_step(void *context, Allocator *a)
{
    Seeker *seeker = context;
    StepId step = trace_last_step(a->recorder.trace);
    if (seeker->plant && step == FAULTY_STEP)
        seeker->plant(a);
    if (test_random(&seeker->random) % (a->fn->instr_count + 1) <= INSTRS_FOR_EVERY_STEP)
        remember(seeker, a->fn, step);
}

static void seek_and_compare(Seeker *seeker, Trace *trace, const Moment *moment)
{
    StepId from = trace->position;
    trace_seek(trace, moment->step);
    Fingerprint print = fingerprint_of(trace->fn);
    const char *part = fingerprint_difference(&print, &moment->print);
    if (part && !seeker->plant)
        FAIL("@%s: seeking from step %u to %u gives other %s than the allocator had",
             trace->fn->name, from, moment->step, part);
    if (part && !seeker->first_difference)
        seeker->first_difference = part;
}

static void seek_everywhere(void *context, Trace *trace)
{
    Seeker *seeker = context;
    /* The last step also takes in the tidying that follows it. */
    StepId last = trace_last_step(trace);
    seeker->moments.count -= last > 0 && vec_last(seeker->moments).step == last;
    remember(seeker, trace->fn, last);

    FOR_EACH_REVERSE (moment, seeker->moments)
        seek_and_compare(seeker, trace, moment);
    FOR_EACH (moment, seeker->moments)
        seek_and_compare(seeker, trace, moment);
    for (unsigned jump = 0; jump < JUMPS; jump++) {
        trace_seek(trace, test_random(&seeker->random) % (last + 1));
        uint32_t pick = test_random(&seeker->random) % seeker->moments.count;
        seek_and_compare(seeker, trace, &seeker->moments.items[pick]);
    }
    vec_free(seeker->moments);
}

static Watcher watcher_for(Seeker *seeker)
{
    return (Watcher){remember_input, remember_step, seek_everywhere, seeker};
}

TEST_WITHIN(seek_gives_the_allocators_state_in_our_own_inputs, 600)
{
    Seeker seeker = {.random = SEED};
    Watcher watcher = watcher_for(&seeker);
    watch_our_inputs(&watcher);
}

TEST_WITHIN(seek_gives_the_allocators_state_in_llvms_tests, 600)
{
    Seeker seeker = {.random = SEED};
    Watcher watcher = watcher_for(&seeker);
    Coverage met = {0};
    watch_files(&watcher, shared_path("public/mir/*.mir"), 0, &met);
    CHECK(met.variants[STEP_SPLIT]);
}

/* ---- Planted faults. Most are a change that the journal is not told of. ---- */

static void change_an_operand(Allocator *a)
{
    vec_last(a->fn->blocks)->last->operands[0].imm++;
}

static void change_the_last_number(Allocator *a)
{
    ((Entry *)slot_entry(vec_last(a->fn->blocks)->end))->points[SLOT_DEAD].number += SLOT_SPACING;
}

static void change_a_live_in(Allocator *a)
{
    a->fn->blocks.items[0]->live_ins.items[0].lanes >>= 1;
}

static void change_a_register(Allocator *a)
{
    a->fn->vregs.items[0]->step++;
}

static void change_an_interval(Allocator *a)
{
    vec_push_in(&a->fn->arena, a->fn->vregs.items[0]->interval->main.values, NULL);
}

static void change_a_fixed_range(Allocator *a)
{
    a->fn->unit_ranges[unit_count - 1] = ARENA_NEW(&a->fn->arena, Range);
}

static void add_a_frame_object(Allocator *a)
{
    vec_push_in(&a->fn->arena, a->fn->frame, ARENA_NEW(&a->fn->arena, FrameObject));
}

static void change_the_info(Allocator *a)
{
    a->fn->info.stack_size++;
}

/* Every route to the step then agrees with every other, and both ends of the trace are right. */
static void end_the_step_too_early(Allocator *a)
{
    vec_last(a->recorder.trace->steps).journal_end--;
}

TEST(seek_test_catches_planted_faults)
{
    static const struct {
        void (*plant)(Allocator *a);
        const char *part;
    } faults[] = {
        {change_an_operand, "code"},           {change_the_last_number, "numbering"},
        {change_a_live_in, "live-ins"},        {change_a_register, "registers"},
        {change_an_interval, "intervals"},     {change_a_fixed_range, "fixed ranges"},
        {add_a_frame_object, "frame"},         {change_the_info, "function info"},
        {end_the_step_too_early, "registers"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Seeker seeker = {.random = SEED, .plant = faults[i].plant};
        Watcher watcher = watcher_for(&seeker);
        watch_files(&watcher, "samples/loop-split.mir", 0, &(Coverage){0});
        test_context("fault %zu", i);
        CHECK(seeker.first_difference);
        CHECK_STRING(seeker.first_difference, faults[i].part);
    }
}
