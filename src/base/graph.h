/* Strongly connected components of a graph whose nodes are numbered from 0. */
#ifndef REGSCOPE_BASE_GRAPH_H
#define REGSCOPE_BASE_GRAPH_H

#include "base/vec.h"

/* `edges` lists each node's successors. Returns each node's component, and sets `component_count`.
 * No edge leads to a component with a higher number. */
uint32_t *graph_components(Arena *arena, const Numbers *edges, uint32_t node_count,
                           uint32_t *component_count);

#endif
