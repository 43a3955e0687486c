/* The interference graph and the control-flow graph. */
#include "base/memory.h"
#include "tests/views/open.h"
#include "tests/views/screen.h"
#include "views/model/flow.h"
#include "views/model/interference.h"

#define RING "samples/lessons/8-colouring.mir"

static unsigned check_colouring(const InterferenceGraph *graph)
{
    unsigned coloured_edges = 0;
    for (uint32_t a = 0; a < graph->count; a++) {
        for (uint32_t b = 0; b < graph->count; b++) {
            const Node *one = &graph->nodes[a];
            const Node *other = &graph->nodes[b];
            CHECK_INT(nodes_meet(graph, a, b), nodes_meet(graph, b, a));
            if (!nodes_meet(graph, a, b) || !one->phys || !other->phys ||
                one->words + other->words > 2)
                continue;
            CHECK(one->phys != other->phys);
            coloured_edges++;
        }
    }
    return coloured_edges;
}

TEST(neighbours_of_one_word_never_have_the_same_colour)
{
    Paths paths = files_matching("samples/lessons/*.mir");
    FOR_EACH (path, paths) {
        Replay *replay = open_replay(*path);
        unsigned edges = 0;
        for (StepId step = 0; step <= trace_last_step(replay->trace); step++) {
            InterferenceGraph graph;
            replay_seek(replay, step);
            interference_find(&graph, replay, BANK_VGPR, REG_NONE, MOST_NODES);
            CHECK(graph.is_whole);
            edges += check_colouring(&graph);
        }
        CHECK(edges > 0);
        close_replay(replay);
    }
}

TEST(the_ring_has_just_its_five_edges_and_follows_the_step)
{

    static const char *const rows[] = {"%a:v0 meets %b:v1 %e ", "%b:v1 meets %a:v0 %c:v0 ",
                                       "%c:v0 meets %b:v1 %d ", "%d meets %c:v0 %e ",
                                       "%e meets %a:v0 %d "};
    const char *shown = test_replace(screen_sized(RING, ":step 9<Enter>IO", "80x50"), "\n", " \n");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        CHECK_CONTAINS(shown, test_format("%s\n", rows[i]));
    CHECK_CONTAINS(screen(RING, ":step 9<Enter>I]"), "%d:v1 ●");
    CHECK_LACKS(output_of(REGSCOPE("screenshot", RING, "--keys=)IO", "--ascii")), "??");
}

TEST(a_register_that_the_code_itself_holds_is_a_node)
{
    const char *file =
        temp_file("fixed.mir", test_replace(read_file(RING), "2, %a,", "2, $vgpr0,"));
    CHECK_CONTAINS(screen_sized(file, ":step 6<Enter>IO", "80x50"), "v0 meets %a\n");
}

TEST(a_large_function_shows_the_selected_values_neighbours_and_says_so)
{
    CHECK_CONTAINS(screen(KERNEL, "I"), "290 values need VGPRs");
    CHECK_CONTAINS(screen(KERNEL, "eIO"), "%6 meets 231 values, such as:");
}

TEST(edges_of_the_flow_graph_never_share_a_track)
{
    Replay *replay = open_replay(KERNEL);
    FlowLayout layout;
    flow_lay_out(&layout, replay->fn);
    uint32_t edges = 0;
    FOR_BLOCKS (block, replay->fn)
        edges += block->successors.count;
    CHECK_INT(layout.edges.count, edges);
    FOR_EACH (a, layout.edges) {
        CHECK(a->route != ROUTE_NONE);
        FOR_EACH (b, layout.edges)
            if (a < b && a->track && a->route == b->route && a->track == b->track)
                CHECK(MAX(2 * a->from + 1, 2 * a->to) < MIN(2 * b->from + 1, 2 * b->to) ||
                      MAX(2 * b->from + 1, 2 * b->to) < MIN(2 * a->from + 1, 2 * a->to));
    }
    flow_layout_free(&layout);
    close_replay(replay);
}

TEST(an_edge_that_gets_no_track_is_named_instead)
{
    const char *body = "";
    for (int block = 0; block < 10; block++)
        body = test_format("%s  bb.%d:\n    S_CBRANCH_SCC1 %%bb.11, implicit undef $scc\n", body,
                           block);
    const char *file =
        temp_file("fan.mir", test_format("---\nname: f\nbody: |\n%s  bb.10:\n    S_NOP 0\n"
                                         "  bb.11:\n    S_ENDPGM 0\n...\n",
                                         body));
    CHECK_INT(count_occurrences(screen_sized(file, "FO", "100x50"), "→ bb.11"), 10 - MOST_TRACKS);
}

TEST(the_flow_graph_shows_where_a_value_is_live_and_where_it_waits_in_memory)
{
    const char *file = "samples/lessons/4-splitting.mir";
    CHECK_INT(count_occurrences(screen(file, ":%scale<Enter>FO"), "╥"), 3);
    const char *spilled = screen(file, "):%scale<Enter>FO");
    CHECK_INT(count_occurrences(spilled, "╥"), 2);
    CHECK_CONTAINS(spilled, "└─┬─ store ─");
    CHECK_CONTAINS(spilled, " reload, use ");
}

TEST(an_svg_has_a_real_line_for_each_edge_in_place_of_its_symbols)
{
    const char *svg = output_of(REGSCOPE("screenshot", RING, "--keys=IO", "--format=svg"));
    CHECK_INT(count_occurrences(svg, "<line "), 5);
    CHECK_LACKS(svg, "\\");
    CHECK_LACKS(output_of(REGSCOPE("screenshot", RING, "--keys=I3", "--format=svg")), "<line ");
}
