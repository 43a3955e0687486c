/* The queries read only the state, so they are checked against what the allocator did next. */
#include "alloc/alloc.h"
#include "mir/read/module.h"
#include "tests/harness/test.h"
#include "trace/explain/telling.h"
#include "trace/query.h"

typedef struct {
    unsigned selections;
    unsigned kinds; /* a bit for each ObstacleKind met */
} Coverage;

static bool has_obstacle(const Obstacles *obstacles, Reg blocker)
{
    FOR_EACH (obstacle, *obstacles)
        if (blocker == BLOCKER_CALL    ? obstacle->kind == OBSTACLE_CALL
            : blocker == BLOCKER_FIXED ? obstacle->kind == OBSTACLE_FIXED
                                       : obstacle->reg == blocker)
            return true;
    return false;
}

/* The trace stands just before the step. */
static void check_selection(const Trace *trace, const Step *step, const ScanNote *scan,
                            Coverage *coverage)
{
    Regs queue = {0};
    Obstacles obstacles = {0};
    query_queue(trace->fn, &queue);
    CHECK(queue.count && queue.items[0] == step->reg);
    for (uint32_t i = 0; i < scan->taken; i++) {
        Reg blocker = trace->blockers.items[scan->first_blocker + i];
        query_obstacles(trace->fn, step->reg, scan->order[i], &obstacles);
        CHECK(blocker == BLOCKER_TRIED_AS_HINT ? obstacles.count > 0
                                               : has_obstacle(&obstacles, blocker));
        FOR_EACH (obstacle, obstacles)
            coverage->kinds |= 1U << obstacle->kind;
    }
    if (scan->free) {
        query_obstacles(trace->fn, step->reg, scan->free, &obstacles);
        CHECK_INT(obstacles.count, 0);
    }
    coverage->selections++;
    vec_free(queue);
    vec_free(obstacles);
}

typedef struct {
    Diag diag;
    Module *module;
    Trace *trace;
} Replay;

static Replay replay_open(const char *path)
{
    Replay replay = {0};
    replay.module = module_open(path, &(LoadOptions){0}, &replay.diag);
    CHECK(replay.module);
    AllocOptions options = {.rule = prologue_rule_load(test_arena(), NULL, &replay.diag)};
    replay.trace = allocate(module_load(replay.module, 0, &replay.diag), &options, &replay.diag);
    return replay;
}

static void replay_close(Replay *replay)
{
    Function *fn = replay->trace->fn;
    trace_free(replay->trace);
    function_free(fn);
    module_free(replay->module);
    diag_free(&replay->diag);
}

static void check_file(const char *path, Coverage *coverage)
{
    Replay replay = replay_open(path);
    for (StepId id = 1; id <= trace_last_step(replay.trace); id++) {
        Telling telling = telling_of(NULL, replay.trace, id);
        const Note *note = find_note(&telling, NOTE_SCAN);
        test_context("%s, step %u", path, id);
        trace_seek(replay.trace, id - 1);
        if (note)
            check_selection(replay.trace, telling.step, &note->scan, coverage);
    }
    replay_close(&replay);
}

TEST(queries_foresee_each_selection_and_its_blockers)
{
    Coverage coverage = {0};
    check_file("samples/nbody.mir", &coverage);
    check_file("tests/passes/data/callee-saves.mir", &coverage);
    CHECK(coverage.selections > 300);
    CHECK_INT(coverage.kinds, 1U << OBSTACLE_CALL | 1U << OBSTACLE_FIXED | 1U << OBSTACLE_VIRTUAL);
}

static ObstacleKind first_obstacle(const Function *fn, const char *name, Reg phys)
{
    Obstacles obstacles = {0};
    query_obstacles(fn, function_find_vreg(fn, name), phys, &obstacles);
    CHECK(obstacles.count);
    ObstacleKind kind = obstacles.items[0].kind;
    vec_free(obstacles);
    return kind;
}

TEST(a_register_that_is_never_tried_says_why)
{
    Replay replay = replay_open("tests/passes/data/slot-colouring.mir");
    const Function *fn = replay.trace->fn;
    trace_seek(replay.trace, 0);
    CHECK_INT(first_obstacle(fn, "%0", phys_tuple(BANK_VGPR, 0, 1)), OBSTACLE_CLASS);
    CHECK_INT(first_obstacle(fn, "%0", phys_tuple(BANK_SGPR, 32, 1)), OBSTACLE_RESERVED);
    CHECK_INT(first_obstacle(fn, "%0", phys_tuple(BANK_SGPR, 1, 1)), OBSTACLE_STRESS);
    replay_close(&replay);
}
