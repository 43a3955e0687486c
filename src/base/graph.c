/* Tarjan's method, with the walk's stack kept in the nodes. */
#include "base/graph.h"

#include "base/memory.h"

#define NONE UINT32_MAX

typedef struct {
    uint32_t arrival; /* from 1; 0 until it is reached */
    uint32_t lowest;  /* the earliest arrival among the open nodes that it reaches */
    uint32_t parent, edges_taken;
} Visit;

typedef struct {
    Visit *visits;
    uint32_t *components;
    uint32_t *open; /* reached, but not yet in a component */
    uint32_t open_count, arrivals, component_count;
} Search;

static void arrive(Search *search, uint32_t node, uint32_t parent)
{
    search->arrivals++;
    search->visits[node] = (Visit){search->arrivals, search->arrivals, parent, 0};
    search->components[node] = NONE;
    search->open[search->open_count++] = node;
}

static void leave(Search *search, uint32_t node)
{
    const Visit *visit = &search->visits[node];
    if (visit->lowest < visit->arrival) {
        Visit *parent = &search->visits[visit->parent];
        parent->lowest = MIN(parent->lowest, visit->lowest);
        return;
    }
    while (search->components[node] == NONE)
        search->components[search->open[--search->open_count]] = search->component_count;
    search->component_count++;
}

static void search_from(Search *search, const Numbers *edges, uint32_t node)
{
    arrive(search, node, NONE);
    while (node != NONE) {
        Visit *visit = &search->visits[node];
        if (visit->edges_taken == edges[node].count) {
            leave(search, node);
            node = visit->parent;
            continue;
        }
        uint32_t next = edges[node].items[visit->edges_taken++];
        if (!search->visits[next].arrival) {
            arrive(search, next, node);
            node = next;
        } else if (search->components[next] == NONE) {
            visit->lowest = MIN(visit->lowest, search->visits[next].arrival);
        }
    }
}

uint32_t *graph_components(Arena *arena, const Numbers *edges, uint32_t node_count,
                           uint32_t *component_count)
{
    Search search = {.visits = ARENA_ARRAY(arena, Visit, node_count),
                     .components = ARENA_ARRAY(arena, uint32_t, node_count),
                     .open = ARENA_ARRAY(arena, uint32_t, node_count)};
    for (uint32_t node = 0; node < node_count; node++)
        if (!search.visits[node].arrival)
            search_from(&search, edges, node);
    *component_count = search.component_count;
    return search.components;
}
