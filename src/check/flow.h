/* Where each value that an operation reads came from, over all paths: the cells of a Code in SSA
 * form. It follows paths as the allocator does, as if every write reached every lane. */
#ifndef REGSCOPE_CHECK_FLOW_H
#define REGSCOPE_CHECK_FLOW_H

#include "analysis/cfg.h"
#include "check/code.h"

typedef uint32_t NodeId;
#define UNDEFINED_NODE ((NodeId)0)

typedef enum {
    NODE_UNDEFINED,  /* the hardware still holds `previous` */
    NODE_ENTRY,      /* what cell `key` held on entry */
    NODE_MERGE,      /* Flow.inputs has one node for each predecessor, from `key` on */
    NODE_COPY,       /* of `source` */
    NODE_LANE_WRITE, /* `previous` with `source` in one lane */
    NODE_LANE_READ,  /* one lane of `source` */
    NODE_RESULT,     /* `key` is its result_key */
    NODE_CLOBBER,    /* what a call left behind */
} NodeKind;

/* One write to one cell. */
typedef struct {
    uint8_t kind; /* NodeKind */
    bool scalar, in_tuple;
    uint32_t place; /* its operation; for a merge, Block.index */
    uint32_t key;
    NodeId source;
    NodeId previous; /* what it overwrote */
    NodeId root;     /* the nearest node up its chain of copies that is no copy; maybe itself */
} Node;

typedef struct {
    const Code *code;
    const Function *shape; /* whose blocks, edges and dominators it follows */
    VEC(Node) nodes;
    VEC(NodeId) inputs;
    uint32_t *span_nodes; /* by span: where a read's nodes are in `inputs`; a write's first node */
} Flow;

/* `shape` has its Function.cfg, and the same graph as the code's own function. Unreachable blocks
 * are left out. */
Flow *flow_build(Arena *arena, const Code *code, const Function *shape);

static inline const Node *flow_node(const Flow *flow, NodeId id)
{
    return &flow->nodes.items[id];
}

/* One node for each cell of a read. */
static inline const NodeId *flow_read(const Flow *flow, const Span *read)
{
    return &flow->inputs.items[flow->span_nodes[read - flow->code->spans.items]];
}

/* The node of a write's first cell. Those of the other cells follow it. */
static inline NodeId flow_written(const Flow *flow, const Span *write)
{
    return flow->span_nodes[write - flow->code->spans.items];
}

/* What `node` is when `block` is entered from its predecessor number `edge`. */
NodeId flow_on_edge(const Flow *flow, NodeId node, const Block *block, uint32_t edge);
/* The number of a merge's inputs. */
uint32_t flow_merge_width(const Flow *flow, const Node *merge);
/* The number of an edge by which a reachable block can be entered for the first time. */
uint32_t flow_way_in(const Flow *flow, const Block *block);
/* By NodeId: whether anything but a move reads it in the end. */
const bool *flow_used(Arena *arena, const Flow *flow);
/* By operation: whether anything with an effect depends on it. */
const bool *flow_needed(Arena *arena, const Flow *flow);

#endif
