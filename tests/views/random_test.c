/* Random input must never crash or hang the explorer. `make sanitize` gives this its teeth. */
#include "base/memory.h"
#include "lesson/course.h"
#include "tests/views/screen.h"
#include "views/explorer.h"
#include "views/state/keymap.h"

static const char *const phrases[] = {
    ":debug on<Enter>",
    ":define spill\n",
    ":guess v1\n",
    "a}",
    ":vgprs 3\n",
    ":vgprs 0\n",
    ":vgprs auto\n",
    ":vgprs 9\n",
    ":sgprs 14\n",
    ":agprs 2\n",
    ":rule llvm17\n",
    ":rule pr225433\n",
    ":compare llvm17\n",
    ":compare llvm22\n",
    ":%3\n",
    ":%96\n",
    ":bb.1\n",
    ":%stack.0\n",
    ":v[2:3]\n",
    ":vcc\n",
    ":why v1\n",
    ":why s6\n",
    ":why a0\n",
    ":112r\n",
    ":12\n",
    ":line 30\n",
    ":row 9\n",
    ":pass 1\n",
    ":allocate\n",
    ":llc\n",
    ":colouring off\n",
    ":theme light\n",
    "/v_\n",
    "/%1\n",
    "/世界é\n",
    ":fu\t\t\n",
};

static int below(uint64_t *seed, int limit)
{
    return (int)(test_random(seed) % (uint32_t)limit);
}

static Input random_key(uint64_t *seed)
{
    const Binding *binding = &bindings[below(seed, (int)binding_count)];
    bool quits = binding->action == ACTION_QUIT || binding->action == ACTION_CLOSE;
    return (Input){.key = quits ? INPUT_ESCAPE : binding->keys[0]};
}

/* Most sizes are small, since those are quick and have the most corners. */
static void add_random_inputs(Inputs *inputs, uint64_t *seed, const Grid *grid)
{
    int kind = below(seed, 100);
    if (kind < 2)
        vec_push(*inputs, (Input){INPUT_RESIZE, 50 + below(seed, 50), 12 + below(seed, 18)});
    else if (kind < 3 && below(seed, 2))
        vec_push(*inputs, (Input){INPUT_RESIZE, below(seed, 260), below(seed, 75)});
    else if (kind < 15)
        vec_push(*inputs, (Input){(Key)(INPUT_CLICK + below(seed, 4)), below(seed, grid->width + 2),
                                  below(seed, grid->height + 2)});
    else if (kind < 18)
        inputs_parse(phrases[below(seed, COUNT_OF(phrases))], inputs, NULL);
    else if (kind < 22)
        vec_push(*inputs, (Input){.key = below(seed, 2) ? INPUT_TICK : INPUT_ENTER});
    else if (kind < 28)
        vec_push(*inputs, (Input){.key = INPUT_ESCAPE});
    else
        vec_push(*inputs, random_key(seed));
}

static void check_printable(const Grid *grid)
{
    FOR_EACH (cell, grid->cells)
        CHECK(cell->symbol >= ' ' || (!cell->symbol && cell[-1].symbol > 0x7f));
}

/* A frame is drawn after most inputs but not all, as when keys come faster than redraws. */
static void hammer(const char *path, uint64_t seed, int count)
{
    Diag diag = {0};
    Build *build = build_open_chosen(ways_find(path, &(CompileOptions){0}, &diag), 0, &diag);
    CHECK(build);
    Course course = course_builtin(test_arena());
    Lesson *lesson = seed % 2 ? lesson_load(course.items[0].path, true, &diag) : NULL;
    Files files = {0};
    ExplorerOptions options = {
        .setup = setup_for_build((Setup){0}, build),
        .function = -1,
        .command_line = (const char *const[]){"regscope", path, NULL},
        .lesson = lesson,
        .files = &files,
    };
    Explorer *ex = explorer_new(&options, &diag);
    CHECK(ex);
    explorer_start(ex, 80, 24);
    const Grid *grid = explorer_draw(ex);
    Inputs inputs = {0};
    for (int done = 0; done < count; inputs.count = 0) {
        add_random_inputs(&inputs, &seed, grid);
        FOR_EACH (input, inputs) {
            test_context("%s, input %d", path, ++done);
            explorer_handle(ex, *input);
        }
        if (below(&seed, 4))
            check_printable(grid = explorer_draw(ex));
    }
    vec_free(inputs);
    explorer_free(ex);
    files_free(&files);
    lesson_free(lesson);
    build_free(build);
}

/* REGSCOPE_RANDOM_INPUTS makes the run longer or shorter. */
TEST_WITHIN(explorer_survives_random_input, 3600)
{
    static const char *const files[] = {
        EVICT,
        LOOP_SPLIT,
        DIVERGENT,
        MISCOMPILE,
        "samples/lessons/5-tuples.mir",
        "samples/lessons/6-sgpr-spills.mir",
        "tests/passes/data/debug-values.mir",
        "tests/cli/data/two.mir",
        "tests/cli/data/too-few.mir",
        "tests/views/data/passes.dump",
        "tests/views/data/excerpt.s",
        "samples/crash.log",
        "tests/log/data/b_mask_reload_O0.llc21.log.xz",
    };
    const char *wanted = getenv("REGSCOPE_RANDOM_INPUTS");
    int total = wanted ? (int)strtol(wanted, NULL, 10) : 26000;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        hammer(files[i], i + 1, total / (int)COUNT_OF(files));
}
