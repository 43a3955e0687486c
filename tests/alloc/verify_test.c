#include "tests/alloc/verify.h"

#include "alloc/matrix.h"
#include "base/memory.h"
#include "tests/alloc/watch.h"

static void verify_step(void *context, Allocator *a)
{
    (void)context;
    const char *fault = verify_intervals(a->fn);
    fault = fault ? fault : verify_matrix(a);
    const Trace *trace = a->recorder.trace;
    if (fault)
        FAIL("@%s after step %u (%s %s): %s", a->fn->name, trace_last_step(trace),
             step_kind_name(vec_last(trace->steps).kind),
             step_variant_name(&vec_last(trace->steps)), fault);
}

TEST_WITHIN(intervals_and_matrix_are_right_after_every_step, 600)
{
    watch_our_inputs(&(Watcher){.after_step = verify_step});
}

/* ---- Planted faults, in samples/loop-split.mir once its counter, %4, has a register ---- */

enum {
    POINTER = 1, /* assigned before the counter, and live throughout */
    PRODUCT = 3, /* live from bb.0, round the loop of bb.1, and into bb.2 */
    COUNTER = 4
};

static Vreg *numbered(const Allocator *a, unsigned number)
{
    return a->fn->vregs.items[number];
}

static Range *main_range(const Allocator *a, unsigned number)
{
    return &numbered(a, number)->interval->main;
}

static void end_before_the_last_read(Allocator *a)
{
    vec_last(main_range(a, PRODUCT)->segments).end = a->fn->blocks.items[2]->start;
}

static void end_after_the_last_read(Allocator *a)
{
    Segment *last = &vec_last(main_range(a, PRODUCT)->segments);
    last->end = slot_reg(slot_entry(last->end)->next->points);
}

static void stop_short_of_the_loop(Allocator *a)
{
    Segment *first = main_range(a, PRODUCT)->segments.items;
    first->end = slot_dead(first->start);
}

static void swap_two_segments(Allocator *a)
{
    Segment *segments = main_range(a, PRODUCT)->segments.items;
    Segment first = segments[0];
    segments[0] = segments[1];
    segments[1] = first;
}

static void rename_a_def_behind_its_interval(Allocator *a)
{
    Instr *def = slot_instr(range_start(main_range(a, PRODUCT)));
    operand_set_reg(a->fn, &def->operands[0], numbered(a, 0)->reg);
}

static void drop_an_operand_list(Allocator *a)
{
    numbered(a, PRODUCT)->mentions = NULL;
}

static void insert_without_a_number(Allocator *a)
{
    Block *block = a->fn->blocks.items[0];
    instr_insert(a->fn, instr_new(a->fn, opcode_known(OP_KILL), NULL, 0), block, NULL);
}

static void unassign_behind_the_matrix(Allocator *a)
{
    numbered(a, COUNTER)->fate = FATE_WAITING;
}

static void move_behind_the_matrix(Allocator *a)
{
    numbered(a, COUNTER)->phys++;
}

static void assign_a_taken_register(Allocator *a)
{
    Reg taken = phys_part(numbered(a, POINTER)->phys, subreg_of_words(0, 1));
    matrix_unassign(a, numbered(a, COUNTER));
    matrix_assign(a, numbered(a, COUNTER), taken);
}

typedef struct {
    void (*plant)(Allocator *a);
    const char *complaint;
} Fault;

/* The allocator cannot go on from a broken state, so each fault gets a process of its own. */
static void plant_and_verify(void *context, Allocator *a)
{
    const Fault *fault = context;
    if (!vreg_is_assigned(numbered(a, COUNTER)))
        return;
    verify_step(NULL, a);
    fault->plant(a);
    const char *complaint = verify_intervals(a->fn);
    complaint = complaint ? complaint : verify_matrix(a);
    CHECK(complaint);
    CHECK_CONTAINS(complaint, fault->complaint);
    _Exit(EXIT_SUCCESS);
}

#define FAULT_TEST(plant, complaint)                                                               \
    TEST(verifier_catches_##plant)                                                                 \
    {                                                                                              \
        Watcher watcher = {.after_step = plant_and_verify, .context = &(Fault){plant, complaint}}; \
        watch_files(&watcher, "samples/loop-split.mir", 0, &(Coverage){0});                        \
        FAIL("the fault was never planted");                                                       \
    }

FAULT_TEST(end_before_the_last_read, "%3: not live for the read")
FAULT_TEST(end_after_the_last_read, "%3: a segment ends without a read")
FAULT_TEST(stop_short_of_the_loop, "%3: a predecessor does not supply the value")
FAULT_TEST(swap_two_segments, "%3: a segment out of order")
FAULT_TEST(rename_a_def_behind_its_interval, "%0: no value for the def")
FAULT_TEST(drop_an_operand_list, "%3: its operand list differs from the code")
FAULT_TEST(insert_without_a_number, "an instruction without its slot")
FAULT_TEST(unassign_behind_the_matrix, "%4: the matrix has it where it is not")
FAULT_TEST(move_behind_the_matrix, "%4: assigned, but not in the matrix")
FAULT_TEST(assign_a_taken_register, "%4: assigned, but not in the matrix")
