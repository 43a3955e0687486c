#include "check/comparison.h"

#include "base/memory.h"

bool held_step(const Flow *flow, Held *held, bool hardware)
{
    const Node *node = flow_node(flow, held->node);
    if (node->kind == NODE_COPY) {
        held->node = node->source;
    } else if (node->kind == NODE_LANE_READ) {
        *held = (Held){node->source, code_operation(flow->code, node->place)->lane};
    } else if (node->kind == NODE_LANE_WRITE && held->lane != WHOLE_CELL) {
        bool written = code_operation(flow->code, node->place)->lane == held->lane;
        *held = written ? whole_cell(node->source) : (Held){node->previous, held->lane};
    } else if (node->kind == NODE_UNDEFINED && hardware && held->node != UNDEFINED_NODE) {
        held->node = node->previous;
    } else {
        return false;
    }
    return true;
}

Held held_origin(const Flow *flow, Held held, bool hardware)
{
    do
        held.node = flow_node(flow, held.node)->root;
    while (held_step(flow, &held, hardware));
    if (flow_node(flow, held.node)->scalar)
        held.lane = WHOLE_CELL;
    return held;
}

/* ---- Making claims ---- */

static bool is_pure_result(const Flow *flow, const Node *node)
{
    return node->kind == NODE_RESULT &&
           code_operation(flow->code, node->place)->kind != DOES_ANCHOR;
}

static bool plainly_holds(const Comparison *c, Held want, Held have, bool stale)
{
    const Node *a = flow_node(c->wanted, want.node);
    const Node *b = flow_node(c->found, have.node);
    if (a->kind == NODE_UNDEFINED || a->kind == NODE_CLOBBER)
        return true;
    if (stale || want.lane != have.lane)
        return false;
    if (!c->partners)
        return want.node == have.node;
    if (a->kind != b->kind || a->key != b->key)
        return false;
    return a->kind == NODE_ENTRY || (a->kind == NODE_RESULT && c->partners[b->place] == a->place);
}

static bool first_time(Comparison *c, Held want, Held have, bool stale)
{
    uint32_t lanes = (uint32_t)(want.lane << 16 | have.lane << 8 | stale);
    return (*map_at_wide(&c->made, map_pair(want.node, have.node), lanes))++ == 0;
}

static void add_claim(Comparison *c, Claim claim)
{
    Held want = held_origin(c->wanted, claim.want, false);
    Held have = held_origin(c->found, claim.have, true);
    if (!plainly_holds(c, want, have, claim.stale) && first_time(c, want, have, claim.stale))
        vec_push(c->claims, claim);
}

static void claim_reads(Comparison *c, OperationId wanted_op, OperationId op, uint32_t parent)
{
    const Code *code = c->found->code;
    FOR_READS (want, c->wanted->code, code_operation(c->wanted->code, wanted_op)) {
        const Span *have = operation_span(code, code_operation(code, op), want->position);
        if (!have || have < operation_reads(code, code_operation(code, op)))
            continue;
        for (uint32_t i = 0; i < MIN(want->count, have->count); i++)
            add_claim(c, (Claim){.want = whole_cell(flow_read(c->wanted, want)[i]),
                                 .have = whole_cell(flow_read(c->found, have)[i]),
                                 .use = {wanted_op, op, want->position},
                                 .parent = parent});
    }
}

void comparison_claim_reads(Comparison *c, OperationId wanted_op, OperationId op)
{
    claim_reads(c, wanted_op, op, NO_CLAIM);
}

/* ---- Deciding them ---- */

static const Block *merge_block(const Flow *flow, const Node *node)
{
    return node->kind == NODE_MERGE ? flow->shape->blocks.items[node->place] : NULL;
}

/* Both blocks dominate the use, so the deeper one is entered last, and the other value cannot
 * change between there and the use. */
static const Block *later_merge(const Comparison *c, const Node *want, const Node *have)
{
    const Function *fn = c->found->shape;
    const Block *a = merge_block(c->wanted, want);
    const Block *b = merge_block(c->found, have);
    if (!a || !b)
        return a ? a : b;
    return block_facts(fn, a)->tree_depth > block_facts(fn, b)->tree_depth ? a : b;
}

static bool is_made_after(const Flow *flow, const Node *node, const Block *block)
{
    if (node->kind != NODE_RESULT || is_pure_result(flow, node))
        return false;
    return block_dominates(flow->shape, block, code_operation(flow->code, node->place)->block);
}

static void claim_each_edge(Comparison *c, uint32_t index, Held want, Held have, const Block *block)
{
    Claim claim = c->claims.items[index];
    claim.parent = index;
    claim.stale |= is_made_after(c->found, flow_node(c->found, have.node), block);
    for (uint32_t edge = 0; edge < block->predecessors.count + (block->index == 0); edge++) {
        claim.want = (Held){flow_on_edge(c->wanted, want.node, block, edge), want.lane};
        claim.have = (Held){flow_on_edge(c->found, have.node, block, edge), have.lane};
        const Block *from =
            edge < block->predecessors.count ? block->predecessors.items[edge] : NULL;
        claim.from = from ? from->index + 1 : 0;
        if (!from || block_facts(c->found->shape, from)->reachable)
            add_claim(c, claim);
    }
}

/* False if the claim fails whatever its inputs are. */
static bool reduce(Comparison *c, uint32_t index)
{
    Claim claim = c->claims.items[index];
    Held want = held_origin(c->wanted, claim.want, false);
    Held have = held_origin(c->found, claim.have, true);
    const Node *a = flow_node(c->wanted, want.node);
    const Node *b = flow_node(c->found, have.node);
    const Block *block = later_merge(c, a, b);
    if (block) {
        claim_each_edge(c, index, want, have, block);
        return true;
    }
    if (a->kind != b->kind || want.lane != have.lane ||
        (a->kind != NODE_RESULT && a->kind != NODE_LANE_WRITE))
        return false;
    const Operation *wanted_op = code_operation(c->wanted->code, a->place);
    const Operation *op = code_operation(c->found->code, b->place);
    bool alike = a->kind == NODE_LANE_WRITE
                     ? wanted_op->lane == op->lane
                     : is_pure_result(c->wanted, a) && is_pure_result(c->found, b) &&
                           wanted_op->shape == op->shape && a->key == b->key;
    if (alike)
        claim_reads(c, a->place, b->place, index);
    return alike;
}

void comparison_decide(Comparison *c, uint32_t failure_limit)
{
    for (uint32_t i = 0; i < c->claims.count && c->failures.count < failure_limit &&
                         pace_goes_on(c->found->code->pace, 1);
         i++) {
        if (reduce(c, i))
            continue;
        vec_push(c->failures, i);
        for (uint32_t at = i; at != NO_CLAIM && !c->claims.items[at].failed;
             at = c->claims.items[at].parent)
            c->claims.items[at].failed = true;
    }
}

void comparison_free(Comparison *c)
{
    vec_free(c->claims);
    vec_free(c->failures);
    map_free(&c->made);
}

bool comparison_holds(const Comparison *model, Held want, Held have)
{
    Comparison c = {.wanted = model->wanted, .found = model->found, .partners = model->partners};
    add_claim(&c, (Claim){.want = want, .have = have, .parent = NO_CLAIM});
    comparison_decide(&c, 1);
    bool holds = !c.failures.count;
    comparison_free(&c);
    return holds;
}
