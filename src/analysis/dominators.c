/* The dominator tree, by Lengauer and Tarjan's method. The simpler iterative one is quadratic on
 * the long chains of early exits that large kernels have. Blocks go by their walk numbers.
 * In LLVM: MachineDominatorTree. */
#include "analysis/cfg_parts.h"

#define NONE UINT32_MAX

typedef struct {
    uint32_t semi;      /* its semidominator */
    uint32_t dominator; /* provisional until the last pass */
    uint32_t ancestor;  /* in the forest of the blocks handled so far */
    uint32_t best;      /* the block with the lowest `semi` between it and `ancestor` */
    uint32_t waiting;   /* the first of the blocks whose semidominator it is */
    uint32_t next_waiting;
} Vertex;

/* The block with the lowest semidominator on the forest's path to `v`, which is compressed. */
static uint32_t lowest_on_path(Vertex *vertices, uint32_t *path, uint32_t v)
{
    if (vertices[v].ancestor == NONE)
        return v;
    uint32_t length = 0;
    for (uint32_t u = v; vertices[vertices[u].ancestor].ancestor != NONE; u = vertices[u].ancestor)
        path[length++] = u;
    while (length) {
        Vertex *vertex = &vertices[path[--length]];
        const Vertex *above = &vertices[vertex->ancestor];
        if (vertices[above->best].semi < vertices[vertex->best].semi)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
    return vertices[v].best;
}

static void find_dominators(const Cfg *cfg, const Walk *walk, Vertex *vertices, uint32_t *path)
{
    for (uint32_t w = walk->count - 1; w > 0; w--) {
        Vertex *vertex = &vertices[w];
        FOR_EACH (from, walk->blocks[w]->predecessors) {
            if (!cfg->blocks[(*from)->index].reachable)
                continue;
            uint32_t u = lowest_on_path(vertices, path, walk->numbers[(*from)->index]);
            if (vertices[u].semi < vertex->semi)
                vertex->semi = vertices[u].semi;
        }
        vertex->next_waiting = vertices[vertex->semi].waiting;
        vertices[vertex->semi].waiting = w;

        uint32_t parent = walk->parents[w];
        vertex->ancestor = parent;
        for (uint32_t v = vertices[parent].waiting; v != NONE; v = vertices[v].next_waiting) {
            uint32_t u = lowest_on_path(vertices, path, v);
            vertices[v].dominator = vertices[u].semi < vertices[v].semi ? u : parent;
        }
        vertices[parent].waiting = NONE;
    }
    for (uint32_t w = 1; w < walk->count; w++)
        if (vertices[w].dominator != vertices[w].semi)
            vertices[w].dominator = vertices[vertices[w].dominator].dominator;
}

/* A dominator has a lower number than what it dominates, so subtree sizes give the spans. */
static void number_tree(Cfg *cfg, const Walk *walk, const Vertex *vertices, Arena *scratch)
{
    uint32_t *descendants = ARENA_ARRAY(scratch, uint32_t, walk->count);
    uint32_t *placed = ARENA_ARRAY(scratch, uint32_t, walk->count);
    for (uint32_t w = walk->count - 1; w > 0; w--)
        descendants[vertices[w].dominator] += descendants[w] + 1;
    cfg->blocks[0].tree_leave = descendants[0];
    for (uint32_t w = 1; w < walk->count; w++) {
        uint32_t above = vertices[w].dominator;
        BlockFacts *facts = &cfg->blocks[walk->blocks[w]->index];
        facts->dominator = walk->blocks[above];
        const BlockFacts *parent = &cfg->blocks[facts->dominator->index];
        facts->tree_depth = parent->tree_depth + 1;
        facts->tree_enter = parent->tree_enter + 1 + placed[above];
        facts->tree_leave = facts->tree_enter + descendants[w];
        placed[above] += descendants[w] + 1;
    }
}

void dominators_compute(Cfg *cfg, const Walk *walk, Arena *scratch)
{
    Vertex *vertices = ARENA_ARRAY(scratch, Vertex, walk->count);
    for (uint32_t v = 0; v < walk->count; v++)
        vertices[v] = (Vertex){.semi = v, .best = v, .ancestor = NONE, .waiting = NONE};
    find_dominators(cfg, walk, vertices, ARENA_ARRAY(scratch, uint32_t, walk->count));
    number_tree(cfg, walk, vertices, scratch);
}

bool block_dominates(const Function *fn, const Block *a, const Block *b)
{
    const BlockFacts *above = block_facts(fn, a);
    const BlockFacts *below = block_facts(fn, b);
    return !below->reachable || (above->reachable && facts_dominate(above, below));
}

Block *common_dominator(const Function *fn, Block *a, Block *b)
{
    if (!block_facts(fn, a)->reachable || !block_facts(fn, b)->reachable)
        return NULL;
    bool a_is_higher = block_facts(fn, a)->tree_depth < block_facts(fn, b)->tree_depth;
    Block *common = a_is_higher ? a : b;
    const BlockFacts *other = block_facts(fn, a_is_higher ? b : a);
    while (!facts_dominate(block_facts(fn, common), other))
        common = block_facts(fn, common)->dominator;
    return common;
}
