#include "views/model/interference.h"

#include "analysis/intervals.h"
#include "analysis/reserved.h"
#include "base/memory.h"

#include <math.h>

static bool is_value_of(const Replay *replay, const Vreg *vreg, Bank bank)
{
    return vreg && vreg->rc && vreg_is_live(vreg) && !vreg->remat_source &&
           !range_is_empty(&vreg->interval->main) && replay_bank(replay, vreg->reg) == bank;
}

static const Range *range_of(const Replay *replay, Reg reg)
{
    return reg_is_virtual(reg) ? &replay_vreg(replay, reg)->interval->main
                               : replay_range(replay, reg);
}

static bool interfere(const Replay *replay, Reg a, Reg b)
{
    if (reg_is_virtual(a) && reg_is_virtual(b))
        return a != b && range_first_overlap(range_of(replay, a), range_of(replay, b));
    Reg value = reg_is_virtual(a) ? a : b;
    Reg fixed = reg_is_virtual(a) ? b : a;
    return reg_is_virtual(value) &&
           fixed_range_clash(range_of(replay, value), range_of(replay, fixed), value, fixed);
}

static void insert_node(InterferenceGraph *graph, const Replay *replay, Node node)
{
    Slot start = range_start(range_of(replay, node.reg));
    uint32_t at = graph->count++;
    for (; at && slot_before(start, range_start(range_of(replay, graph->nodes[at - 1].reg))); at--)
        graph->nodes[at] = graph->nodes[at - 1];
    graph->nodes[at] = node;
}

static void insert_value(InterferenceGraph *graph, const Replay *replay, const Vreg *vreg)
{
    insert_node(graph, replay,
                (Node){vreg->reg, vreg_location(vreg), .words = (vreg->rc->bits + 31U) / 32});
}

static void find_neighbourhood(InterferenceGraph *graph, const Replay *replay, Bank bank,
                               Reg centre, uint32_t most)
{
    if (!is_value_of(replay, replay_vreg(replay, centre), bank))
        return;
    insert_value(graph, replay, replay_vreg(replay, centre));
    FOR_EACH (vreg, replay->fn->vregs)
        if (is_value_of(replay, *vreg, bank) && interfere(replay, centre, (*vreg)->reg) &&
            ++graph->met < most)
            insert_value(graph, replay, *vreg);
}

/* A textbook calls these precoloured. Only those that get in a value's way are of interest. */
static void find_fixed(InterferenceGraph *graph, const Replay *replay, Bank bank, uint32_t most)
{
    for (unsigned index = 0; graph->count < most && phys_tuple(bank, index, 1); index++) {
        Reg phys = phys_tuple(bank, index, 1);
        bool usable = replay_range(replay, phys) && !reserved_for(replay_reserved(replay), phys);
        uint32_t at = 0;
        while (usable && at < graph->count && !interfere(replay, phys, graph->nodes[at].reg))
            at++;
        if (usable && at < graph->count)
            insert_node(graph, replay, (Node){phys, phys, .words = 1});
    }
}

static void lay_out(InterferenceGraph *graph)
{
    int right = ring_side(graph);
    int left = (int)graph->count - right;
    double tallest = MAX(right - 1, 1) / (double)MAX(right, 2);
    for (int i = 0; i < (int)graph->count; i++) {
        double y = i < right ? (2 * i + 1 - right) / (double)right
                             : (left - 1 - 2 * (i - right)) / (double)left;
        graph->nodes[i].x = cos(y * asin(1)) * (i < right ? 1 : -1);
        graph->nodes[i].y = y / tallest;
    }
}

void interference_find(InterferenceGraph *graph, const Replay *replay, Bank bank, Reg centre,
                       uint32_t most)
{
    *graph = (InterferenceGraph){0};
    most = MIN(most, MOST_NODES);
    FOR_EACH (vreg, replay->fn->vregs)
        if (is_value_of(replay, *vreg, bank) && ++graph->values <= most)
            insert_value(graph, replay, *vreg);
    graph->is_whole = graph->values <= most;
    if (!graph->is_whole) {
        graph->count = 0;
        find_neighbourhood(graph, replay, bank, centre, most);
    }
    find_fixed(graph, replay, bank, most);
    for (uint32_t a = 0; a < graph->count; a++)
        for (uint32_t b = 0; b < graph->count; b++)
            if (interfere(replay, graph->nodes[a].reg, graph->nodes[b].reg))
                graph->nodes[a].neighbours |= 1U << b;
    lay_out(graph);
}
