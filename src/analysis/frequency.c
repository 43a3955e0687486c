/* Block frequencies. One unit of mass flows through each loop, innermost first; the loop is then
 * folded into a single node of its parent. Unfolding multiplies the shares out again.
 * Blocks go by their ranks, and a folded region by the rank of its first header.
 * In LLVM: MachineBlockFrequencyInfo and BlockFrequencyInfoImpl. */
#include "analysis/cfg_parts.h"

#include "analysis/mass.h"
#include "base/graph.h"
#include "base/memory.h"
#include "base/partition.h"

enum {
    ENDLESS_LOOP_LOG_SCALE = 12, /* a loop without a way out counts as 4096 trips */
    HOTTEST_LOG_FREQUENCY = 54,
};

typedef struct {
    uint32_t rank;
    struct Region *folded; /* what the node stands for; NULL if it is a plain block */
    Mass mass;
} Member;

/* A loop, a cycle with several entries, or the function. */
typedef struct Region {
    Numbers nodes;         /* the headers by rank, then the rest by rank */
    uint32_t header_count; /* 0 for the function */
    MassShares exits;
    Real scale;      /* trips for each entry; after unfolding, for each call of the function */
    Member *members; /* the nodes as they were when it was folded */
} Region;

typedef struct {
    const Region *home; /* the last region to be solved with it as a node */
    uint32_t position;  /* among the nodes there */
    Region *folded;
    Mass mass, back;
} Node;

typedef struct {
    const Cfg *cfg;
    Arena *arena;
    Node *nodes;
    uint32_t *folding; /* a partition of the ranks, led by the nodes that stand for them */
    MassShares shares;
    VEC(Region *) solved; /* inner ones first */
} Solver;

static void add_share(Solver *solver, uint32_t rank, uint64_t weight)
{
    MassShare share = {partition_leader(solver->folding, rank), weight};
    vec_push_in(solver->arena, solver->shares, share);
}

/* Sets `shares` to the node's weighted successors. */
static void list_successors(Solver *solver, uint32_t rank)
{
    solver->shares.count = 0;
    const Region *folded = solver->nodes[rank].folded;
    if (folded) {
        FOR_EACH (exit, folded->exits)
            add_share(solver, exit->target, exit->amount);
        return;
    }
    FOR_EACH (edge, solver->cfg->reverse_post_order.items[rank]->successors)
        add_share(solver, solver->cfg->blocks[edge->to->index].rank, edge->probability);
}

/* False if mass would flow to a node that has had its turn: the region is irreducible. */
static bool pass_mass_on(Solver *solver, Region *region, uint32_t rank)
{
    const Node *from = &solver->nodes[rank];
    list_successors(solver, rank);
    mass_share(from->mass, &solver->shares);
    FOR_EACH (share, solver->shares) {
        Node *to = &solver->nodes[share->target];
        if (to->home != region)
            vec_push_in(solver->arena, region->exits, *share);
        else if (to->position < region->header_count)
            to->back = frequency_add(to->back, share->amount);
        else if (to->position > from->position)
            to->mass = frequency_add(to->mass, share->amount);
        else
            return false;
    }
    return true;
}

/* Equally, or in proportion to the mass that came back to each. */
static void share_among_headers(Solver *solver, const Region *region, bool by_back_mass)
{
    solver->shares.count = 0;
    for (uint32_t i = 0; i < region->header_count; i++) {
        uint32_t rank = region->nodes.items[i];
        uint64_t weight = by_back_mass ? solver->nodes[rank].back : 1;
        if (weight)
            add_share(solver, rank, weight);
    }
    mass_share(MASS_FULL, &solver->shares);
    FOR_EACH (share, solver->shares)
        solver->nodes[share->target].mass = share->amount;
}

static bool flow_through(Solver *solver, Region *region)
{
    region->exits.count = 0;
    for (uint32_t i = 0; i < region->nodes.count; i++) {
        Node *node = &solver->nodes[region->nodes.items[i]];
        *node = (Node){.home = region, .position = i, .folded = node->folded};
    }
    solver->nodes[region->nodes.items[0]].mass = MASS_FULL;
    share_among_headers(solver, region, false);
    FOR_EACH (rank, region->nodes)
        if (!pass_mass_on(solver, region, *rank))
            return false;
    share_among_headers(solver, region, true);
    return true;
}

static void fold(Solver *solver, Region *region)
{
    uint32_t leader = region->nodes.items[0];
    Mass back = 0;
    region->members = ARENA_ARRAY(solver->arena, Member, region->nodes.count);
    for (uint32_t i = 0; i < region->nodes.count; i++) {
        uint32_t rank = region->nodes.items[i];
        const Node *node = &solver->nodes[rank];
        region->members[i] = (Member){rank, node->folded, node->mass};
        back = frequency_add(back, node->back);
        solver->folding[rank] = leader;
    }
    region->scale = back == MASS_FULL
                        ? real_power_of_two(ENDLESS_LOOP_LOG_SCALE)
                        : real_divide(real_power_of_two(0), real_of_mass(MASS_FULL - back));
    solver->nodes[leader].folded = region;
    vec_push_in(solver->arena, solver->solved, region);
}

/* The edges among the region's nodes, by position, without those into its header. */
static Numbers *inner_edges(Solver *solver, const Region *region)
{
    Numbers *edges = ARENA_ARRAY(solver->arena, Numbers, region->nodes.count);
    for (uint32_t i = 0; i < region->nodes.count; i++) {
        list_successors(solver, region->nodes.items[i]);
        FOR_EACH (share, solver->shares) {
            const Node *to = &solver->nodes[share->target];
            if (to->home == region && to->position >= region->header_count)
                vec_push_in(solver->arena, edges[i], to->position);
        }
    }
    return edges;
}

/* A cycle's headers are its entries, and the targets of backward edges from its other nodes. */
static bool *find_headers(Arena *arena, const Numbers *edges, const uint32_t *components,
                          uint32_t count)
{
    bool *is_entry = ARENA_ARRAY(arena, bool, count);
    for (uint32_t from = 0; from < count; from++)
        FOR_EACH (to, edges[from])
            is_entry[*to] |= components[*to] != components[from];
    bool *is_header = arena_copy(arena, is_entry, count * sizeof *is_entry);
    for (uint32_t from = 0; from < count; from++)
        FOR_EACH (to, edges[from])
            is_header[*to] |= *to < from && !is_entry[from];
    return is_header;
}

/* Folds each cycle among the nodes of an irreducible region, as a loop with several headers. */
static void fold_cycles(Solver *solver, Region *region)
{
    uint32_t count = region->nodes.count;
    uint32_t cycle_count = 0;
    const Numbers *edges = inner_edges(solver, region);
    const uint32_t *components = graph_components(solver->arena, edges, count, &cycle_count);
    const bool *is_header = find_headers(solver->arena, edges, components, count);

    Region *cycles = ARENA_ARRAY(solver->arena, Region, cycle_count);
    for (uint32_t i = 0; i < count; i++)
        if (is_header[i]) {
            vec_push_in(solver->arena, cycles[components[i]].nodes, region->nodes.items[i]);
            cycles[components[i]].header_count++;
        }
    for (uint32_t i = 0; i < count; i++)
        if (!is_header[i])
            vec_push_in(solver->arena, cycles[components[i]].nodes, region->nodes.items[i]);
    for (Region *cycle = cycles; cycle < cycles + cycle_count; cycle++)
        if (cycle->nodes.count > 1) {
            flow_through(solver, cycle);
            fold(solver, cycle);
        }

    uint32_t kept = 0;
    FOR_EACH (rank, region->nodes)
        if (solver->folding[*rank] == *rank)
            region->nodes.items[kept++] = *rank;
    region->nodes.count = kept;
}

static void solve(Solver *solver, Region *region)
{
    if (!flow_through(solver, region)) {
        fold_cycles(solver, region);
        flow_through(solver, region);
    }
    fold(solver, region);
}

/* Regions are indexed by the rank of the loop's header; the function comes after them all. */
static Region *region_of(const Solver *solver, Region *regions, const Loop *loop)
{
    const Cfg *cfg = solver->cfg;
    return &regions[loop ? cfg->blocks[loop->header->index].rank : cfg->reverse_post_order.count];
}

static void solve_all(Solver *solver)
{
    const Cfg *cfg = solver->cfg;
    uint32_t count = cfg->reverse_post_order.count;
    Region *regions = ARENA_ARRAY(solver->arena, Region, count + 1);
    for (uint32_t rank = 0; rank < count; rank++) {
        const Block *block = cfg->reverse_post_order.items[rank];
        const Loop *loop = cfg->blocks[block->index].loop;
        Region *region = region_of(solver, regions, loop);
        vec_push_in(solver->arena, region->nodes, rank);
        if (loop && loop->header == block) {
            region->header_count = 1;
            Region *outer = region_of(solver, regions, loop->parent);
            vec_push_in(solver->arena, outer->nodes, rank);
        }
    }
    FOR_EACH_REVERSE (loop, cfg->loops)
        solve(solver, region_of(solver, regions, *loop));
    solve(solver, region_of(solver, regions, NULL));
}

/* Each block's runs for one call of the function, by rank. */
static Real *unfold(const Solver *solver)
{
    Real *runs = ARENA_ARRAY(solver->arena, Real, solver->cfg->reverse_post_order.count);
    FOR_EACH_REVERSE (entry, solver->solved) {
        const Region *region = *entry;
        for (uint32_t i = 0; i < region->nodes.count; i++) {
            const Member *member = &region->members[i];
            Real share = real_of_mass(member->mass);
            if (member->folded)
                member->folded->scale =
                    real_multiply(real_multiply(region->scale, member->folded->scale), share);
            else
                runs[member->rank] = real_multiply(region->scale, share);
        }
    }
    return runs;
}

void frequencies_compute(Cfg *cfg, Arena *scratch)
{
    uint32_t count = cfg->reverse_post_order.count;
    Solver solver = {.cfg = cfg,
                     .arena = scratch,
                     .nodes = ARENA_ARRAY(scratch, Node, count),
                     .folding = partition_new(scratch, count)};
    solve_all(&solver);
    const Real *runs = unfold(&solver);

    Real hottest = runs[0];
    for (uint32_t rank = 1; rank < count; rank++)
        hottest = real_max(hottest, runs[rank]);
    Real factor = real_divide(real_power_of_two(HOTTEST_LOG_FREQUENCY), hottest);
    for (uint32_t rank = 0; rank < count; rank++) {
        Frequency frequency = real_floor(real_multiply(runs[rank], factor));
        cfg->blocks[cfg->reverse_post_order.items[rank]->index].frequency = MAX(frequency, 1);
    }
}
