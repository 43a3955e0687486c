/* Reads that no write reaches: what a lost store, reload or lane write leaves behind. They are only
 * warnings, since a program may leave a value undefined, and LLVM then emits no code for it. */
#include "base/memory.h"
#include "check/cells.h"
#include "check/checker.h"
#include "exec/writes.h"
#include "mir/read/module.h"

enum {
    MOST_REPORTED = 8
};

typedef struct {
    Checker *c;
    const Flow *flow;
    const Filling *fillings;
    bool *traced; /* by NodeId */
    uint32_t reported;
} Search;

#define EXCUSE "This is harmless only if the program leaves that value undefined."

static Finding *add_unwritten(Search *s, const Instr *instr, const char *summary)
{
    if (s->reported == MOST_REPORTED || finding_exists(s->c, FINDING_UNWRITTEN, instr))
        return NULL;
    s->reported++;
    return finding_add(s->c, SEVERITY_WARNING, FINDING_UNWRITTEN, instr, "%s", summary);
}

/* The earliest move that carried nothing towards `id`, or `reader` if there is none. NULL if that
 * has been told for another read. */
static const Operation *first_carrier(Search *s, NodeId id, const Operation *reader)
{
    const Flow *flow = s->flow;
    const Operation *first = reader;
    for (const Node *node; (node = flow_node(flow, id))->kind != NODE_ENTRY;) {
        if (s->traced[id])
            return NULL;
        s->traced[id] = true;
        if (node->kind == NODE_COPY) {
            first = code_operation(flow->code, node->place);
            id = node->source;
        } else if (node->kind == NODE_MERGE) {
            id = flow->inputs
                     .items[node->key + flow_way_in(flow, flow->shape->blocks.items[node->place])];
        } else {
            return first;
        }
    }
    s->traced[id] = true;
    return first;
}

static void report_empty_read(Search *s, const Operation *reader, const Span *read, NodeId id)
{
    Checker *c = s->c;
    const Operation *first = first_carrier(s, id, reader);
    if (!first)
        return;
    const Span *source = first == reader ? read : operation_reads(c->code, first);
    bool is_reload = cell_is_slot(c->code, source->first);
    RegName name = span_name(c->code, first, source);
    Finding *finding = add_unwritten(
        s, first->instr,
        is_reload ? arena_format(&c->arena, "no store reaches the reload from %s", name.text)
                  : arena_format(&c->arena, "%s is read, but nothing has written it", name.text));
    if (!finding)
        return;
    finding_tell(c, finding, "No path from the function's entry %s %s. " EXCUSE,
                 is_reload ? "stores a value to" : "leaves a value in", name.text);
    if (first != reader)
        finding_add_part(c, finding, PART_WRITE, first->instr, operation_noun(first));
    finding_add_part(c, finding, PART_READ, reader->instr, "the read");
}

/* These keep a part of their result's register, which need not have a value yet. */
static bool only_preserves(const Code *code, const Operation *op, const Span *read)
{
    static const char *const words[] = {"D16",      "_dpp",      "_sdwa",  "_MIX",
                                        "PERMLANE", "WRITELANE", "BITSET", "CMOV"};
    if (!operation_writes_cell(code, op, read->first))
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strstr(op->instr->opcode->name, words[i]))
            return true;
    return false;
}

/* A kernel that calls sets up scratch even if it needs none, and is then given no wave offset. */
static bool adds_wave_offset(const Search *s, const Operation *op, const Span *read)
{
    return function_input_kind(s->c->fn) == INPUT_ASSEMBLY &&
           opcode_starts(op->instr, "S_ADD_U32") && read->position == 2 &&
           flow_node(s->flow, flow_read(s->flow, read)[0])->kind == NODE_ENTRY &&
           block_facts(s->c->fn, op->block)->tree_depth <= 2;
}

/* Tuples often have undefined parts, but those are spilled along with the rest. */
static void check_read(Search *s, const Operation *op, const Span *read)
{
    if (read->undefined || read->position == NO_POSITION)
        return;
    const NodeId *nodes = flow_read(s->flow, read);
    uint32_t empty = 0;
    NodeId shown = UNDEFINED_NODE;
    for (uint32_t i = 0; i < read->count; i++) {
        if (!filling_is_empty(s->fillings[nodes[i]]))
            continue;
        if (!empty++ || s->fillings[nodes[i]].unstored)
            shown = nodes[i];
    }
    if (!empty || only_preserves(s->c->code, op, read) || adds_wave_offset(s, op, read))
        return;
    if (empty == read->count || s->fillings[shown].unstored)
        report_empty_read(s, op, read, shown);
}

static void check_lane_read(Search *s, const Operation *op)
{
    Checker *c = s->c;
    const Span *carrier = operation_reads(c->code, op);
    Filling filling = s->fillings[flow_read(s->flow, carrier)[0]];
    /* An argument that gets lane writes has become a carrier of spills. */
    if (carrier->undefined || (filling.lanes >> op->lane & 1) || (filling.given && !filling.lanes))
        return;
    RegName name = span_name(c->code, op, carrier);
    Finding *finding =
        add_unwritten(s, op->instr,
                      arena_format(&c->arena, "lane %u of %s is read, but nothing has written it",
                                   op->lane, name.text));
    if (!finding)
        return;
    finding_tell(c, finding, "No path from the function's entry puts an SGPR there. " EXCUSE);
    finding_add_part(c, finding, PART_READ, op->instr, operation_noun(op));
}

void check_unwritten(Checker *c)
{
    if (function_is_cut(c->fn) || function_has_virtual_registers(c->fn))
        return;
    Search s = {.c = c, .flow = c->flow, .fillings = checker_fillings(c)};
    s.traced = ARENA_ARRAY(&c->arena, bool, s.flow->nodes.count);
    FOR_EACH (block, c->fn->cfg->reverse_post_order) {
        FOR_OPERATIONS (id, c->code, *block) {
            const Operation *op = code_operation(c->code, id);
            if (!pace_goes_on(&c->pace, 1))
                return;
            if (op->kind == DOES_LANE_READ)
                check_lane_read(&s, op);
            else if (op->kind >= DOES_PURE && op->instr)
                FOR_READS (read, c->code, op)
                    check_read(&s, op, read);
        }
    }
    if (!s.reported)
        check_marks(c);
}
