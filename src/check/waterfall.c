/* A waterfall's header runs again for each lane that has not had its trip, and such a lane sleeps
 * through the rest of the loop. So the header must leave whatever it reads as it found it. */
#include "check/checker.h"
#include "check/comparison.h"
#include "exec/writes.h"

typedef struct {
    Checker *c;
    const Block *block;
    OperationId first, narrow; /* the operations between them run for all pending lanes */
    uint32_t way_in;           /* the predecessor by which the loop is entered */
    const bool *used;          /* by NodeId; NULL until it is needed */
} Header;

/* What the header has last put in a cell. */
typedef struct {
    OperationId op;
    const Span *span;
    NodeId node;
} LastWrite;

static OperationId find_trip_start(const Checker *c, const Block *block)
{
    OperationId narrow = NO_OPERATION;
    bool picks_a_lane = false;
    FOR_OPERATIONS (id, c->code, block) {
        const Instr *instr = code_operation(c->code, id)->instr;
        picks_a_lane |= instr && instr_is(instr, OP_V_READFIRSTLANE_B32);
        if (picks_a_lane && instr && exec_write_of(instr).form == WRITE_AND_SAVE)
            narrow = id;
    }
    return narrow;
}

static LastWrite last_write(const Header *h, Cell cell)
{
    const Code *code = h->c->code;
    for (OperationId id = h->narrow; id-- > h->first;) {
        const Operation *op = code_operation(code, id);
        FOR_WRITES (span, code, op)
            if (span_has(span, cell) && op->kind != DOES_UNDEFINE)
                return (LastWrite){id, span, flow_written(h->c->flow, span) + cell - span->first};
    }
    return (LastWrite){.op = NO_OPERATION};
}

/* Spilled SGPRs belong to the wave, not to the lane that they are kept in. */
static bool is_for_whole_wave(const Header *h, LastWrite write)
{
    const Checker *c = h->c;
    const Operation *op = code_operation(c->code, write.op);
    const ExecRegion *region = exec_at(c->exec, op->instr).region;
    return op->whole_wave || (region && region->kind >= REGION_WWM) ||
           flow_node(c->flow, flow_node(c->flow, write.node)->root)->kind == NODE_LANE_WRITE;
}

static bool is_kept(const Header *h, NodeId merge, NodeId left)
{
    const Flow *flow = h->c->flow;
    NodeId given = flow_on_edge(flow, merge, h->block, h->way_in);
    Filling filling = checker_fillings(h->c)[given];
    return !(filling.lanes || filling.given) ||
           comparison_holds(&(Comparison){.wanted = flow, .found = flow}, whole_cell(given),
                            whole_cell(flow_on_edge(flow, left, h->block, h->way_in)));
}

static bool read_matters(Header *h, const Operation *op, uint32_t index)
{
    Checker *c = h->c;
    if (op->kind != DOES_MOVE)
        return op->kind >= DOES_PURE;
    if (!h->used)
        h->used = flow_used(&c->arena, c->flow);
    return h->used[flow_written(c->flow, operation_writes(c->code, op)) + index];
}

const HeaderClobber *header_clobber_by(const Checker *c, OperationId write)
{
    FOR_EACH (clobber, c->header_clobbers)
        if (clobber->write == write)
            return clobber;
    return NULL;
}

void report_header_clobber(Checker *c, const HeaderClobber *clobber, uint64_t lanes)
{
    const Operation *op = code_operation(c->code, clobber->write);
    FOR_EACH (told, c->findings->list)
        if (told->kind == FINDING_CLOBBERED_LANES && told->block == op->block)
            return;
    RegName name = span_name(c->code, op, clobber->span);
    Finding *finding =
        finding_add(c, SEVERITY_ERROR, FINDING_CLOBBERED_LANES, op->instr,
                    "%s destroys a value that pending lanes of the waterfall still need in %s",
                    operation_noun(op), name.text);
    finding_tell(c, finding,
                 "The loop's header runs for every lane that has not had its trip. Those that do "
                 "not get this one sleep through the rest of the loop, and then read %s again.",
                 name.text);
    finding_tell_lanes(c, finding, lanes);
    finding_add_part(c, finding, PART_WRITE, op->instr, operation_noun(op));
    finding_add_part(c, finding, PART_MASK, code_operation(c->code, clobber->narrow)->instr,
                     "the pending lanes go off");
    finding_add_part(c, finding, PART_READ, code_operation(c->code, clobber->read)->instr,
                     "the read on the next trip");
}

void waterfalls_report(Checker *c)
{
    FOR_EACH (clobber, c->header_clobbers)
        if (pace_goes_on(&c->pace, c->findings->list.count))
            report_header_clobber(c, clobber, 0);
}

static void check_read(Header *h, OperationId reader, const Span *read)
{
    const Operation *op = code_operation(h->c->code, reader);
    const Flow *flow = h->c->flow;
    for (uint32_t i = 0; i < read->count && !read->scalar && !read->undefined; i++) {
        NodeId id = flow_read(flow, read)[i];
        const Node *node = flow_node(flow, id);
        if (node->kind != NODE_MERGE || node->place != h->block->index)
            continue;
        LastWrite write = last_write(h, read->first + i);
        if (write.op == NO_OPERATION || is_for_whole_wave(h, write) || is_kept(h, id, write.node) ||
            !read_matters(h, op, i))
            continue;
        vec_push_in(&h->c->arena, h->c->header_clobbers,
                    (HeaderClobber){write.op, h->narrow, reader, write.span});
    }
}

static void check_header(Header *h)
{
    const Code *code = h->c->code;
    for (OperationId id = h->first;
         id <= h->narrow && pace_goes_on(code->pace, h->narrow - h->first); id++)
        FOR_READS (read, code, code_operation(code, id))
            check_read(h, id, read);
}

void waterfalls_find(Checker *c)
{
    Header h = {.c = c};
    FOR_EACH (block, c->fn->cfg->reverse_post_order) {
        const ExecRegion *region = exec_at_top(c->exec, *block).region;
        if (!region || region->kind != REGION_WATERFALL || region->block != *block ||
            !pace_goes_on(&c->pace, 1))
            continue;
        h.block = *block;
        h.first = c->code->block_starts[h.block->index];
        h.narrow = find_trip_start(c, h.block);
        h.way_in = flow_way_in(c->flow, h.block);
        if (h.narrow != NO_OPERATION)
            check_header(&h);
    }
}
