/* The interference graph and the control-flow graph. */
#include "views/html/recorder.h"
#include "views/model/flow.h"
#include "views/model/interference.h"

enum {
    NEIGHBOURHOOD = 12 /* nodes, where the whole graph has too many */
};

static void draft_node(Recorder *recorder, const Node *node, bool with_edges)
{
    draft_number(&recorder->tables, reg_is_virtual(node->reg)
                                        ? (int64_t)vreg_index(node->reg)
                                        : -1 - (int64_t)phys_info(node->reg)->index);
    if (with_edges)
        draft_number(&recorder->tables, (int32_t)node->neighbours);
}

void record_interference(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    Tables *tables = &recorder->tables;
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        InterferenceGraph graph;
        interference_find(&graph, replay, bank, REG_NONE, MOST_NODES);
        if (!graph.is_whole)
            interference_find(&graph, replay, bank, replay_step(replay)->reg, NEIGHBOURHOOD);
        draft_number(tables, graph.is_whole ? 0 : graph.values);
        draft_number(tables, graph.met);
        for (uint32_t i = 0; i < graph.count; i++)
            if (graph.is_whole || reg_is_virtual(graph.nodes[i].reg))
                draft_node(recorder, &graph.nodes[i], graph.is_whole);
        draft_store(tables, TABLE_INTERFERENCE, bank);
    }
}

static void draft_region(Recorder *recorder, ExecState state)
{
    if (state.region)
        text_format(&recorder->words, "in %s", region_kind_name(state.region->kind));
    draft_number(&recorder->tables, take_words(recorder));
}

void record_blocks(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    FOR_BLOCKS (block, replay->fn) {
        BlockMask mask = flow_mask(replay, block);
        draft_region(recorder, mask.top);
        text_format(&recorder->words, "%s%s%s%s", mask.restores ? "restores" : "",
                    mask.restores && mask.narrows ? ", " : "", mask.narrows ? "narrows" : "",
                    mask.restores || mask.narrows ? " exec" : "");
        draft_number(&recorder->tables, take_words(recorder));
        draft_region(recorder, mask.bottom);
        draft_store(&recorder->tables, TABLE_BLOCKS, block->index);
    }
}

void record_uses(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    Reg reg = replay_step(replay)->reg;
    FOR_BLOCKS (block, replay->fn) {
        flow_describe_uses(&recorder->words, replay, replay_vreg(replay, reg) ? reg : REG_NONE,
                           block);
        if (recorder->words.count) {
            draft_number(&recorder->tables, block->index);
            draft_number(&recorder->tables, take_words(recorder));
        }
    }
    draft_store(&recorder->tables, TABLE_USES, 0);
}

json_t *describe_edges(const Function *fn)
{
    static const char *const routes[] = {[ROUTE_STRAIGHT] = "straight",
                                         [ROUTE_FORWARDS] = "forwards",
                                         [ROUTE_BACK] = "back",
                                         [ROUTE_NONE] = "none"};
    json_t *edges = json_array();
    FlowLayout layout;
    flow_lay_out(&layout, fn);
    FOR_EACH (edge, layout.edges)
        json_array_append_new(edges, json_pack("{si si ss si}", "from", (int)edge->from, "to",
                                               (int)edge->to, "route", routes[edge->route], "track",
                                               edge->track));
    flow_layout_free(&layout);
    return edges;
}
