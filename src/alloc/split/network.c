#include "alloc/split/network.h"

#include "base/memory.h"

enum {
    CROWDED_BUNDLE = 100, /* blocks; a bundle with more leans to the stack from the start */
    UPDATES_PER_BUNDLE = 10,
};

typedef enum {
    ON_STACK = -1,
    UNDECIDED,
    IN_REGISTER
} Choice;

typedef struct {
    Frequency weight;
    uint32_t to;
} Link;

typedef struct {
    Frequency register_pull, stack_pull;
    VEC(Link) links;
    Choice choice;
    bool active, waiting;
} Node;

struct Network {
    Arena *arena;
    const Cfg *cfg;
    Node *nodes;
    Frequency margin; /* by which one pull must exceed the other */
    Numbers active, waiting, fresh;
};

Network *network_new(Arena *arena, const Function *fn)
{
    Network *network = ARENA_NEW(arena, Network);
    Frequency entry = entry_frequency(fn);
    network->arena = arena;
    network->cfg = fn->cfg;
    network->nodes = ARENA_ARRAY(arena, Node, fn->cfg->bundles.count);
    network->margin = MAX(1, (entry >> 13) + (entry >> 12 & 1));
    return network;
}

void network_clear(Network *network)
{
    FOR_EACH (bundle, network->active) {
        Node *node = &network->nodes[*bundle];
        node->active = node->waiting = false;
        node->choice = UNDECIDED;
    }
    network->active.count = network->waiting.count = 0;
}

static inline void await_update(Network *network, uint32_t bundle)
{
    if (!network->nodes[bundle].waiting)
        vec_push_in(network->arena, network->waiting, bundle);
    network->nodes[bundle].waiting = true;
}

static inline Node *touch(Network *network, uint32_t bundle)
{
    Node *node = &network->nodes[bundle];
    await_update(network, bundle);
    if (node->active)
        return node;
    vec_push_in(network->arena, network->active, bundle);
    bool crowded = network->cfg->bundles.items[bundle].blocks.count > CROWDED_BUNDLE;
    node->active = true;
    node->links.count = 0;
    node->register_pull = 0;
    node->stack_pull = crowded ? network->cfg->blocks[0].frequency / 16 : 0;
    return node;
}

static void pull(Network *network, uint32_t bundle, Wish wish, Frequency strength)
{
    if (wish == WISH_NONE)
        return;
    Node *node = touch(network, bundle);
    if (wish == WISH_REGISTER)
        node->register_pull = frequency_add(node->register_pull, strength);
    else
        node->stack_pull =
            wish == WISH_STACK ? frequency_add(node->stack_pull, strength) : UINT64_MAX;
}

void network_constrain(Network *network, Borders borders)
{
    const BlockFacts *facts = &network->cfg->blocks[borders.block];
    pull(network, facts->entry_bundle, borders.entry, facts->frequency);
    pull(network, facts->exit_bundle, borders.exit, facts->frequency);
}

static inline void add_link(Network *network, uint32_t from, uint32_t to, Frequency weight)
{
    Node *node = touch(network, from);
    FOR_EACH (link, node->links) {
        if (link->to == to) {
            link->weight = frequency_add(link->weight, weight);
            return;
        }
    }
    vec_push_in(network->arena, node->links, (Link){weight, to});
}

void network_link(Network *network, uint32_t block)
{
    const BlockFacts *facts = &network->cfg->blocks[block];
    if (facts->entry_bundle == facts->exit_bundle)
        return;
    add_link(network, facts->entry_bundle, facts->exit_bundle, facts->frequency);
    add_link(network, facts->exit_bundle, facts->entry_bundle, facts->frequency);
}

static Choice weigh(const Network *network, const Node *node)
{
    Frequency for_register = node->register_pull;
    Frequency for_stack = node->stack_pull;
    FOR_EACH (link, node->links) {
        Choice choice = network->nodes[link->to].choice;
        if (choice == IN_REGISTER)
            for_register = frequency_add(for_register, link->weight);
        else if (choice == ON_STACK)
            for_stack = frequency_add(for_stack, link->weight);
    }
    if (for_stack >= frequency_add(for_register, network->margin))
        return ON_STACK;
    return for_register >= frequency_add(for_stack, network->margin) ? IN_REGISTER : UNDECIDED;
}

/* Only entering or leaving the register makes the neighbours think again. */
static void update(Network *network, uint32_t bundle)
{
    Node *node = &network->nodes[bundle];
    bool was_in_register = node->choice == IN_REGISTER;
    node->choice = weigh(network, node);
    if (was_in_register == (node->choice == IN_REGISTER))
        return;
    FOR_EACH (link, node->links)
        if (network->nodes[link->to].choice != node->choice)
            await_update(network, link->to);
    if (!was_in_register)
        vec_push_in(network->arena, network->fresh, bundle);
}

/* There are no links yet, so the order of the updates matters only to the order of the result. */
const Numbers *network_scan(Network *network)
{
    network->fresh.count = 0;
    FOR_EACH (bundle, network->active)
        update(network, *bundle);
    numbers_sort(&network->fresh);
    return &network->fresh;
}

const Numbers *network_relax(Network *network)
{
    network->fresh.count = 0;
    size_t left = (size_t)UPDATES_PER_BUNDLE * network->cfg->bundles.count;
    for (; left && network->waiting.count; left--) {
        uint32_t bundle = vec_pop(network->waiting);
        network->nodes[bundle].waiting = false;
        update(network, bundle);
    }
    return &network->fresh;
}

bool network_in_register(const Network *network, uint32_t bundle)
{
    return network->nodes[bundle].choice == IN_REGISTER;
}

void network_result(const Network *network, Numbers *bundles)
{
    bundles->count = 0;
    FOR_EACH (bundle, network->active)
        if (network_in_register(network, *bundle))
            vec_push(*bundles, *bundle);
}
