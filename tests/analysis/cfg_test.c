#include "analysis/cfg.h"

#include "tests/harness/test.h"

static Function *new_graph(uint32_t block_count)
{
    Function *fn = function_new("graph", strlen("graph"));
    for (uint32_t i = 0; i < block_count; i++)
        function_add_block(fn, i);
    return fn;
}

static void add_edge(Function *fn, uint32_t from, uint32_t to, uint32_t weight, uint32_t total)
{
    function_add_edge(fn, fn->blocks.items[from], fn->blocks.items[to],
                      probability_of(weight, total));
}

/* Mostly a chain, with jumps both ways, so that many are irreducible. `mir` gets the same graph. */
static Function *random_graph(uint64_t *state, uint32_t number, Text *mir)
{
    uint32_t count = 2 + test_random(state) % 24;
    uint32_t jumpiness = 2 + test_random(state) % 6;
    Function *fn = new_graph(count);
    text_format(mir, "---\nname: f%u\nbody: |\n", number);
    for (uint32_t from = 0; from < count; from++) {
        Numbers targets = {0};
        if (from + 1 < count && test_random(state) % 12)
            numbers_add_once(&targets, from + 1);
        while (test_random(state) % 12 < jumpiness)
            numbers_add_once(&targets, 1 + test_random(state) % (count - 1));
        uint32_t weights[32];
        uint32_t total = 0;
        for (uint32_t i = 0; i < targets.count; i++)
            total += weights[i] = 1 + test_random(state) % (test_random(state) % 2 ? 4 : 100000);
        text_format(mir, "  bb.%u:\n    successors:", from);
        for (uint32_t i = 0; i < targets.count; i++) {
            add_edge(fn, from, targets.items[i], weights[i], total);
            text_format(mir, "%s %%bb.%u(%u)", i ? "," : "", targets.items[i], weights[i]);
        }
        text_add(mir, targets.count ? "\n    S_SETPC_B64 undef $vcc\n" : "\n    S_ENDPGM 0\n");
        vec_free(targets);
    }
    text_add(mir, "...\n");
    fn->cfg = cfg_build(fn);
    return fn;
}

/* The blocks that `from` reaches without entering `avoided`, which may be NULL, as a bit mask. */
static uint32_t reached_from(const Block *from, const Block *avoided, uint32_t reached)
{
    if (from == avoided || reached >> from->index & 1)
        return reached;
    reached |= 1U << from->index;
    FOR_EACH (edge, from->successors)
        reached = reached_from(edge->to, avoided, reached);
    return reached;
}

static bool dominates_by_definition(const Function *fn, const Block *a, const Block *b)
{
    return !(reached_from(fn->blocks.items[0], a, 0) >> b->index & 1);
}

static bool in_loop_by_definition(const Function *fn, const Block *header, const Block *block)
{
    FOR_EACH (latch, header->predecessors)
        if (block_facts(fn, *latch)->reachable && block_facts(fn, block)->reachable &&
            dominates_by_definition(fn, header, *latch) &&
            (block == header || reached_from(block, header, 0) >> (*latch)->index & 1))
            return true;
    return false;
}

static void check_against_definitions(const Function *fn)
{
    FOR_BLOCKS (a, fn) {
        const Loop *loop = block_facts(fn, a)->loop;
        bool is_header = loop && loop->header == a;
        CHECK_INT(is_header, in_loop_by_definition(fn, a, a));
        FOR_BLOCKS (b, fn) {
            CHECK_INT(block_dominates(fn, a, b), dominates_by_definition(fn, a, b));
            if (is_header)
                CHECK_INT(loop_contains(fn, loop, b), in_loop_by_definition(fn, a, b));
            const Block *common = common_dominator(fn, a, b);
            FOR_BLOCKS (c, fn)
                if (common)
                    CHECK_INT(block_dominates(fn, c, common),
                              block_dominates(fn, c, a) && block_dominates(fn, c, b));
        }
    }
}

TEST(dominators_and_loops_meet_their_definitions)
{
    uint64_t state = 1;
    Text mir = {0};
    for (uint32_t i = 0; i < 300; i++) {
        test_context("graph %u", i);
        Function *fn = random_graph(&state, i, &mir);
        check_against_definitions(fn);
        function_free(fn);
    }
    text_free(&mir);
}

TEST(frequencies_of_random_graphs_are_those_of_llc)
{
    enum {
        GRAPHS = 1000
    };
    const char *llc = require_tool("llc-22");
    uint64_t state = 2;
    Text mir = {0};
    Function *graphs[GRAPHS];
    for (uint32_t i = 0; i < GRAPHS; i++)
        graphs[i] = random_graph(&state, i, &mir);
    Run run = RUN(llc, "-mtriple=amdgcn", "-passes=print<machine-block-freq>", "-o", "/dev/null",
                  temp_file("graphs.mir", text_string(&mir)));
    CHECK_STATUS(run, 0);

    const char *at = run.err;
    for (uint32_t i = 0; i < GRAPHS; i++) {
        FOR_BLOCKS (block, graphs[i]) {
            test_context("graph %u, bb.%u", i, block->index);
            at = strstr(at, "int = ");
            CHECK(at);
            at += strlen("int = ");
            CHECK_INT(block_frequency(graphs[i], block), strtoull(at, NULL, 10));
        }
        function_free(graphs[i]);
    }
    text_free(&mir);
}

static const char *runs_per_call(const Function *fn)
{
    const char *runs = "";
    FOR_BLOCKS (block, fn)
        runs = test_format("%s %.3f", runs, frequency_relative(fn, block_frequency(fn, block)));
    return runs + 1;
}

TEST(nested_loops_multiply_their_trips)
{
    Function *fn = new_graph(6);
    add_edge(fn, 0, 1, 1, 1);
    add_edge(fn, 1, 2, 1, 1);
    add_edge(fn, 2, 2, 3, 4);
    add_edge(fn, 2, 3, 1, 4);
    add_edge(fn, 3, 1, 1, 2);
    add_edge(fn, 3, 4, 1, 2);
    fn->cfg = cfg_build(fn);
    CHECK_STRING(runs_per_call(fn), "1.000 2.000 8.000 2.000 1.000 0.000");
    const BlockFacts *facts = fn->cfg->blocks;
    CHECK_INT(facts[2].loop->depth, 2);
    CHECK(facts[2].loop->parent == facts[1].loop);
    CHECK(facts[2].exiting && facts[3].exiting && !facts[1].exiting);
    function_free(fn);
}

TEST(a_cycle_with_two_entries_is_no_loop_but_still_repeats)
{
    Function *fn = new_graph(4);
    for (uint32_t side = 1; side <= 2; side++) {
        add_edge(fn, 0, side, 1, 2);
        add_edge(fn, side, 3 - side, 3, 4);
        add_edge(fn, side, 3, 1, 4);
    }
    fn->cfg = cfg_build(fn);
    CHECK_INT(fn->cfg->loops.count, 0);
    CHECK_STRING(runs_per_call(fn), "1.000 2.000 2.000 1.000");
    function_free(fn);
}

TEST(an_endless_loop_counts_4096_trips)
{
    Function *fn = new_graph(2);
    add_edge(fn, 0, 1, 1, 1);
    add_edge(fn, 1, 1, 1, 1);
    fn->cfg = cfg_build(fn);
    CHECK_STRING(runs_per_call(fn), "1.000 4096.000");
    function_free(fn);
}

TEST(an_if_without_an_else_ties_four_borders_into_one_bundle)
{
    Function *fn = new_graph(3);
    add_edge(fn, 0, 1, 1, 2);
    add_edge(fn, 0, 2, 1, 2);
    add_edge(fn, 1, 2, 1, 1);
    const Cfg *cfg = cfg_build(fn);
    const char *borders = "";
    for (uint32_t i = 0; i < 3; i++)
        borders =
            test_format("%s%u%u", borders, cfg->blocks[i].entry_bundle, cfg->blocks[i].exit_bundle);
    CHECK_STRING(borders, "011112");
    CHECK_INT(cfg->bundles.count, 3);
    CHECK_INT(cfg->bundles.items[1].blocks.count, 3);
    function_free(fn);
}

/* Recursion would overflow the stack here, and anything quadratic would pass the time limit. */
TEST(a_long_chain_of_early_exits_in_an_irreducible_cycle_is_analysed)
{
    enum {
        LAST = 300000
    };
    Function *fn = new_graph(LAST + 1);
    add_edge(fn, 0, 1, 1, 2);
    add_edge(fn, 0, 2, 1, 2);
    for (uint32_t i = 1; i < LAST; i++) {
        add_edge(fn, i, i + 1 < LAST ? i + 1 : 1, 1, 2);
        add_edge(fn, i, LAST, 1, 2);
    }
    fn->cfg = cfg_build(fn);
    CHECK_INT(fn->cfg->blocks[LAST - 1].tree_depth, LAST - 2);
    CHECK(fn->cfg->blocks[LAST].dominator == fn->blocks.items[0]);
    function_free(fn);
}
