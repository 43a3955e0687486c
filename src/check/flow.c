#include "check/flow.h"

#include "base/memory.h"
#include "check/meaning.h"

typedef struct {
    Cell cell;
    NodeId node;
} Binding;

typedef VEC(Binding) Bindings;

typedef struct {
    Arena *arena, scratch;
    Flow *flow;
    const Code *code;
    const Function *shape;
    Bindings *merges; /* by Block.index */
    NodeId *current;  /* by Cell */
    Bindings undo;
} Builder;

static NodeId add_node(Builder *b, Node node)
{
    NodeId id = b->flow->nodes.count;
    node.root = node.kind == NODE_COPY ? flow_node(b->flow, node.source)->root : id;
    vec_push_in(b->arena, b->flow->nodes, node);
    return id;
}

/* ---- Placing merges ---- */

static Numbers *dominance_frontiers(Builder *b)
{
    const Function *fn = b->shape;
    Numbers *frontiers = ARENA_ARRAY(&b->scratch, Numbers, fn->blocks.count);
    FOR_EACH (join, fn->cfg->reverse_post_order) {
        const Block *stop = block_facts(fn, *join)->dominator;
        FOR_EACH (predecessor, (*join)->predecessors) {
            if (!block_facts(fn, *predecessor)->reachable)
                continue;
            for (const Block *at = *predecessor; at != stop; at = block_facts(fn, at)->dominator) {
                Numbers *frontier = &frontiers[at->index];
                if (frontier->count && vec_last(*frontier) == (*join)->index)
                    break;
                vec_push_in(&b->scratch, *frontier, (*join)->index);
            }
        }
    }
    return frontiers;
}

/* Lists the blocks that write each cell. A virtual register that never outlives a block needs no
 * merges, and is left unmarked in `crosses`. */
static Numbers *writing_blocks(Builder *b, bool *crosses)
{
    const Code *code = b->code;
    Numbers *writers = ARENA_ARRAY(&b->scratch, Numbers, code->cell_count);
    FOR_EACH (block, b->shape->cfg->reverse_post_order) {
        uint32_t index = (*block)->index;
        FOR_OPERATIONS (id, code, *block) {
            const Operation *op = code_operation(code, id);
            FOR_READS (span, code, op)
                FOR_CELLS (cell, span)
                    crosses[cell] |= !writers[cell].count || vec_last(writers[cell]) != index;
            FOR_WRITES (span, code, op) {
                FOR_CELLS (cell, span) {
                    crosses[cell] |= !code->is_input;
                    if (!writers[cell].count || vec_last(writers[cell]) != index)
                        vec_push_in(&b->scratch, writers[cell], index);
                }
            }
        }
    }
    return writers;
}

/* A merge in the entry block has one more input, for the way in from the caller. */
static void add_merge(Builder *b, uint32_t block, Cell cell)
{
    Flow *flow = b->flow;
    NodeId node = add_node(b, (Node){.kind = NODE_MERGE,
                                     .scalar = b->code->scalar[cell],
                                     .in_tuple = b->code->in_tuple[cell],
                                     .place = block,
                                     .key = flow->inputs.count});
    for (uint32_t i = 0; i < b->shape->blocks.items[block]->predecessors.count; i++)
        vec_push_in(b->arena, flow->inputs, UNDEFINED_NODE);
    if (block == 0)
        vec_push_in(b->arena, flow->inputs, b->current[cell]);
    vec_push_in(&b->scratch, b->merges[block], (Binding){cell, node});
}

static void place_merges(Builder *b)
{
    const Numbers *frontiers = dominance_frontiers(b);
    bool *crosses = ARENA_ARRAY(&b->scratch, bool, b->code->cell_count);
    Numbers *writers = writing_blocks(b, crosses);
    uint32_t *merged_cell = ARENA_ARRAY(&b->scratch, uint32_t, b->shape->blocks.count);
    for (Cell cell = 0; cell < b->code->cell_count; cell++) {
        Numbers *work = &writers[cell];
        while (crosses[cell] && work->count && pace_goes_on(b->code->pace, 1)) {
            const Numbers *frontier = &frontiers[vec_pop(*work)];
            FOR_EACH (join, *frontier) {
                if (merged_cell[*join] == cell + 1)
                    continue;
                merged_cell[*join] = cell + 1;
                add_merge(b, *join, cell);
                vec_push_in(&b->scratch, *work, *join);
            }
        }
    }
}

/* ---- Naming the values ---- */

static void bind(Builder *b, Cell cell, NodeId node)
{
    vec_push(b->undo, (Binding){cell, b->current[cell]});
    b->current[cell] = node;
}

static NodeKind written_kind(const Operation *op, const Span *span)
{
    switch (op->kind) {
    case DOES_MOVE:
        return NODE_COPY;
    case DOES_LANE_WRITE:
        return NODE_LANE_WRITE;
    case DOES_LANE_READ:
        return NODE_LANE_READ;
    case DOES_UNDEFINE:
        return NODE_UNDEFINED;
    default:
        return span->position == NO_POSITION ? NODE_CLOBBER : NODE_RESULT;
    }
}

static void name_operation(Builder *b, OperationId id)
{
    const Code *code = b->code;
    const Operation *op = code_operation(code, id);
    Flow *flow = b->flow;
    FOR_READS (span, code, op) {
        flow->span_nodes[span - code->spans.items] = flow->inputs.count;
        FOR_CELLS (cell, span)
            vec_push_in(b->arena, flow->inputs,
                        span->undefined && code->is_input ? UNDEFINED_NODE : b->current[cell]);
    }
    FOR_WRITES (span, code, op) {
        flow->span_nodes[span - code->spans.items] = flow->nodes.count;
        FOR_CELLS (cell, span) {
            Node node = {.kind = (uint8_t)written_kind(op, span),
                         .scalar = span->scalar,
                         .in_tuple = code->in_tuple[cell],
                         .place = id,
                         .key = result_key(op, span, cell),
                         .previous = b->current[cell]};
            if (op->kind <= DOES_LANE_READ)
                node.source = flow_read(flow, operation_reads(code, op))[cell - span->first];
            bind(b, cell, add_node(b, node));
        }
    }
}

static void name_block(Builder *b, const Block *block, const Numbers *edge_numbers)
{
    FOR_EACH (merge, b->merges[block->index])
        bind(b, merge->cell, merge->node);
    FOR_OPERATIONS (id, b->code, block)
        if (pace_goes_on(b->code->pace, 1))
            name_operation(b, id);
    const Numbers *edges = &edge_numbers[block->index];
    for (uint32_t i = 0; i < edges->count; i += 2)
        FOR_EACH (merge, b->merges[edges->items[i]])
            b->flow->inputs.items[flow_node(b->flow, merge->node)->key + edges->items[i + 1]] =
                b->current[merge->cell];
}

/* For each block, pairs of a successor and the block's place among its predecessors. */
static const Numbers *number_edges(Builder *b)
{
    Numbers *edges = ARENA_ARRAY(&b->scratch, Numbers, b->shape->blocks.count);
    FOR_BLOCKS (block, b->shape) {
        for (uint32_t i = 0; i < block->predecessors.count; i++) {
            Numbers *list = &edges[block->predecessors.items[i]->index];
            vec_push_in(&b->scratch, *list, block->index);
            vec_push_in(&b->scratch, *list, i);
        }
    }
    return edges;
}

typedef struct {
    const BlockFacts *facts;
    const Block *block;
} TreeEntry;

static int compare_tree_order(const void *a, const void *b)
{
    return COMPARE(((const TreeEntry *)a)->facts->tree_enter,
                   ((const TreeEntry *)b)->facts->tree_enter);
}

static void name_values(Builder *b)
{
    VEC(TreeEntry) order = {0};
    FOR_EACH (block, b->shape->cfg->reverse_post_order)
        vec_push_in(&b->scratch, order, (TreeEntry){block_facts(b->shape, *block), *block});
    vec_sort(order, compare_tree_order);
    const Numbers *edges = number_edges(b);
    /* By Block.index: how long the undo list was at the block's end. */
    uint32_t *marks = ARENA_ARRAY(&b->scratch, uint32_t, b->shape->blocks.count);
    FOR_EACH (entry, order) {
        if (!pace_goes_on(b->code->pace, b->merges[entry->block->index].count))
            break;
        const Block *dominator = entry->facts->dominator;
        while (dominator && b->undo.count > marks[dominator->index]) {
            Binding old = vec_pop(b->undo);
            b->current[old.cell] = old.node;
        }
        name_block(b, entry->block, edges);
        marks[entry->block->index] = b->undo.count;
    }
}

Flow *flow_build(Arena *arena, const Code *code, const Function *shape)
{
    Flow *flow = ARENA_NEW(arena, Flow);
    *flow = (Flow){.code = code, .shape = shape};
    flow->span_nodes = ARENA_ARRAY(arena, uint32_t, code->spans.count);
    vec_reserve_in(arena, flow->nodes, 2 * (size_t)code->operations.count + 1);
    vec_reserve_in(arena, flow->inputs, 2 * (size_t)code->spans.count + 1);

    Builder b = {.arena = arena, .flow = flow, .code = code, .shape = shape};
    b.merges = ARENA_ARRAY(&b.scratch, Bindings, shape->blocks.count);
    b.current = ARENA_ARRAY(&b.scratch, NodeId, code->cell_count);
    add_node(&b, (Node){.kind = NODE_UNDEFINED});
    for (Cell cell = 0; cell < (code->is_input ? code->physical_cells : code->cell_count); cell++)
        if (code->mentioned[cell])
            b.current[cell] =
                add_node(&b, (Node){.kind = NODE_ENTRY, .scalar = code->scalar[cell], .key = cell});
    place_merges(&b);
    name_values(&b);
    vec_free(b.undo);
    arena_free(&b.scratch);
    return flow;
}

NodeId flow_on_edge(const Flow *flow, NodeId node, const Block *block, uint32_t edge)
{
    const Node *root = flow_node(flow, flow_node(flow, node)->root);
    bool merged_here = root->kind == NODE_MERGE && root->place == block->index;
    return merged_here ? flow->inputs.items[root->key + edge] : node;
}

uint32_t flow_merge_width(const Flow *flow, const Node *merge)
{
    return flow->shape->blocks.items[merge->place]->predecessors.count + (merge->place == 0);
}

uint32_t flow_way_in(const Flow *flow, const Block *block)
{
    uint32_t edge = 0;
    for (; edge < block->predecessors.count; edge++) {
        const BlockFacts *from = block_facts(flow->shape, block->predecessors.items[edge]);
        if (from->reachable && from->rank < block_facts(flow->shape, block)->rank)
            break;
    }
    return edge;
}

/* ---- Dead code ---- */

static void need_reads(const Flow *flow, const Operation *op, Numbers *work)
{
    FOR_READS (span, flow->code, op)
        for (uint32_t i = 0; i < span->count; i++)
            vec_push(*work, flow_read(flow, span)[i]);
}

const bool *flow_used(Arena *arena, const Flow *flow)
{
    bool *used = ARENA_ARRAY(arena, bool, flow->nodes.count);
    Numbers work = {0};
    FOR_EACH (block, flow->shape->cfg->reverse_post_order)
        FOR_OPERATIONS (id, flow->code, *block)
            if (code_operation(flow->code, id)->kind != DOES_MOVE)
                need_reads(flow, code_operation(flow->code, id), &work);
    while (work.count) {
        NodeId id = vec_pop(work);
        const Node *node = flow_node(flow, id);
        if (used[id])
            continue;
        used[id] = true;
        if (node->kind == NODE_COPY)
            vec_push(work, node->source);
        for (uint32_t i = 0; node->kind == NODE_MERGE && i < flow_merge_width(flow, node); i++)
            vec_push(work, flow->inputs.items[node->key + i]);
    }
    vec_free(work);
    return used;
}

const bool *flow_needed(Arena *arena, const Flow *flow)
{
    const Code *code = flow->code;
    bool *needed = ARENA_ARRAY(arena, bool, code->operations.count);
    bool *seen = NEW_ARRAY(bool, flow->nodes.count);
    Numbers work = {0};
    FOR_EACH (block, flow->shape->cfg->reverse_post_order) {
        FOR_OPERATIONS (id, code, *block) {
            const Operation *op = code_operation(code, id);
            needed[id] = op->kind == DOES_ANCHOR && (!op->instr || !instr_is_removable(op->instr));
            if (needed[id])
                need_reads(flow, op, &work);
        }
    }
    while (work.count) {
        NodeId id = flow_node(flow, vec_pop(work))->root;
        const Node *node = flow_node(flow, id);
        if (seen[id] || node->kind <= NODE_ENTRY)
            continue;
        seen[id] = true;
        if (node->kind == NODE_MERGE) {
            for (uint32_t i = 0; i < flow->shape->blocks.items[node->place]->predecessors.count;
                 i++)
                vec_push(work, flow->inputs.items[node->key + i]);
        } else if (!needed[node->place]) {
            needed[node->place] = true;
            need_reads(flow, code_operation(code, node->place), &work);
        }
    }
    vec_free(work);
    free(seen);
    return needed;
}
