/* Values: on every path, each use must read what it read before allocation. */
#include "base/memory.h"
#include "check/checker.h"
#include "check/comparison.h"

enum {
    FAILURE_LIMIT = 256, /* one fault can spoil many uses, and explaining each takes a search */
    SEARCH_LIMIT = 64,   /* writes tried in that search */
};

typedef struct {
    Checker *c;
    Comparison comparison;
    /* By operation: one more than the input's operation whose result it seems to give; or 0. */
    uint32_t *vouched;
    bool doubtful; /* every failure is */
} Values;

static const Node *found_origin(const Values *v, const Claim *claim)
{
    return flow_node(v->c->flow, held_origin(v->c->flow, claim->have, true).node);
}

static const Node *wanted_origin(const Values *v, const Claim *claim)
{
    return flow_node(v->c->input_flow, held_origin(v->c->input_flow, claim->want, false).node);
}

static void find_vouched(Values *v)
{
    if (v->vouched)
        return;
    v->vouched = ARENA_ARRAY(&v->c->arena, uint32_t, v->c->code->operations.count);
    FOR_EACH (claim, v->comparison.claims) {
        const Node *node = found_origin(v, claim);
        if (!claim->failed && node->kind == NODE_RESULT &&
            wanted_origin(v, claim)->kind == NODE_RESULT)
            v->vouched[node->place] = wanted_origin(v, claim)->place + 1;
    }
}

/* A use that reads another value of the same shape fails only further up, at that value's inputs.
 * If the value is right for some other use, the fault is in the read of it. */
static const Claim *faulty_claim(const Values *v, uint32_t failure)
{
    const Claim *claims = v->comparison.claims.items;
    const Claim *faulty = &claims[failure];
    for (const Claim *claim = faulty; claim->parent != NO_CLAIM; claim = &claims[claim->parent]) {
        const Claim *parent = &claims[claim->parent];
        const Node *node = found_origin(v, parent);
        if (parent->use.op != claim->use.op && node->kind == NODE_RESULT &&
            v->vouched[node->place] &&
            v->vouched[node->place] != wanted_origin(v, parent)->place + 1)
            faulty = parent;
    }
    return faulty;
}

/* The next claim towards the use, or NULL if this one is about the operand itself. */
static const Claim *claim_below(const Values *v, const Claim *claim)
{
    if (claim->parent == NO_CLAIM)
        return NULL;
    const Claim *parent = &v->comparison.claims.items[claim->parent];
    return memcmp(&parent->use, &claim->use, sizeof(Use)) == 0 ? parent : NULL;
}

static bool changes_held(const Flow *flow, Held held)
{
    const Node *node = flow_node(flow, held.node);
    if (node->kind == NODE_LANE_WRITE && held.lane != WHOLE_CELL)
        return code_operation(flow->code, node->place)->lane == held.lane;
    return node->kind >= NODE_COPY;
}

/* In a loop, a faulty write also replaces its own result of the trip before. */
static bool was_right_on_entry(const Values *v, Held want, Held old)
{
    const Flow *flow = v->c->flow;
    const Node *merge = flow_node(flow, flow_node(flow, old.node)->root);
    if (merge->kind != NODE_MERGE)
        return false;
    const Block *block = flow->shape->blocks.items[merge->place];
    uint32_t edge = flow_way_in(flow, block);
    want.node = flow_on_edge(v->c->input_flow, want.node, block, edge);
    old.node = flow_on_edge(flow, old.node, block, edge);
    return flow_node(v->c->input_flow, want.node)->kind != NODE_UNDEFINED &&
           comparison_holds(&v->comparison, want, old);
}

static bool replaces(const Values *v, Held want, Held old)
{
    return comparison_holds(&v->comparison, want, old) || was_right_on_entry(v, want, old);
}

/* The earliest write on the wrong value's way that replaced the right one, or NULL. */
static const Node *find_overwrite(const Values *v, const Claim *claim)
{
    const Flow *flow = v->c->flow;
    const Node *found = NULL;
    for (unsigned tries = 0; claim && !found; claim = claim_below(v, claim)) {
        Held held = claim->have;
        do {
            const Node *node = flow_node(flow, held.node);
            if (changes_held(flow, held) && tries++ < SEARCH_LIMIT &&
                replaces(v, claim->want, (Held){node->previous, held.lane}))
                found = node;
        } while (held_step(flow, &held, true));
    }
    return found;
}

/* When LLVM gives up on a register, it takes any and flags the reads `undef`. */
static bool shows_failed_allocation(const Checker *c, Use use)
{
    const Operation *op = code_operation(c->code, use.op);
    FOR_READS (span, c->code, op) {
        const Span *was =
            operation_span(c->input, code_operation(c->input, use.wanted_op), span->position);
        if (span->undefined && was && !was->undefined &&
            flow_node(c->input_flow, flow_read(c->input_flow, was)[0])->kind != NODE_UNDEFINED)
            return true;
    }
    return false;
}

static void report_failed_allocation(Checker *c, const Instr *instr)
{
    Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_OUT_OF_REGISTERS, instr,
                                   "the allocator ran out of registers at %s", instr->opcode->name);
    finding_tell(c, finding,
                 "An operand that has a value in the input is now `undef` and reads a wrong one, "
                 "which is how LLVM leaves code that it could not allocate. Check the input by "
                 "itself to see what was needed.");
    finding_add_part(c, finding, PART_READ, instr, "the instruction");
}

static const Instr *allocated_definition(const Values *v, const Claim *claim)
{
    const Checker *c = v->c;
    const Node *node = wanted_origin(v, claim);
    if (node->kind != NODE_RESULT)
        return NULL;
    FOR_OPERATIONS (id, c->code, code_operation(c->input, node->place)->block)
        if (c->partners[id] == node->place)
            return code_operation(c->code, id)->instr;
    return NULL;
}

static void tell_what_arrives(Values *v, Finding *finding, const Claim *claim)
{
    Checker *c = v->c;
    const Node *origin = found_origin(v, claim);
    const char *way = claim->from ? arena_format(&c->arena, "On the way through bb.%u, it",
                                                 c->fn->blocks.items[claim->from - 1]->label)
                                  : "It";
    if (origin->kind <= NODE_MERGE) {
        finding_tell(c, finding, "%s gets what was there before anything was put there.", way);
        return;
    }
    const Instr *maker = code_operation(c->code, origin->place)->instr;
    finding_tell(c, finding, "%s gets %s %s in bb.%u.", way,
                 origin->kind == NODE_CLOBBER ? "what is left by" : "the result of",
                 maker->opcode->name, maker->block->label);
    if (maker != finding->instr)
        finding_add_part(c, finding, PART_WRITE, maker, "the value that arrives instead");
}

static void report_wrong_value(Values *v, const Claim *claim)
{
    Checker *c = v->c;
    const Operation *reader = code_operation(c->code, claim->use.op);
    const Operation *wanted = code_operation(c->input, claim->use.wanted_op);
    const Node *overwrite = find_overwrite(v, claim);
    const Operation *culprit = overwrite ? code_operation(c->code, overwrite->place) : reader;
    if (finding_exists(c, FINDING_WRONG_VALUE, culprit->instr))
        return;
    RegName have = span_name(c->code, reader, operation_span(c->code, reader, claim->use.position));
    RegName want =
        span_name(c->input, wanted, operation_span(c->input, wanted, claim->use.position));
    Finding *finding;
    if (overwrite) {
        finding = finding_add(c, SEVERITY_ERROR, FINDING_WRONG_VALUE, culprit->instr,
                              "%s overwrites the value of %s, which bb.%u still needs",
                              operation_noun(culprit), want.text, reader->block->label);
        finding_add_part(c, finding, PART_WRITE, culprit->instr, operation_noun(culprit));
    } else {
        finding = finding_add(c, SEVERITY_ERROR, FINDING_WRONG_VALUE, reader->instr,
                              "%s does not hold the value of %s", have.text, want.text);
    }
    finding_tell(c, finding, "%s reads %s where the input reads %s.", reader->instr->opcode->name,
                 have.text, want.text);
    tell_what_arrives(v, finding, claim);
    finding_add_part(c, finding, PART_DEFINITION, allocated_definition(v, claim),
                     "the value that is needed");
    finding_add_part(c, finding, PART_READ, reader->instr, "the read");
    if (v->doubtful) {
        finding->severity = SEVERITY_WARNING;
        vec_push_in(&c->arena, c->doubts, (Doubt){c->findings->list.count - 1, claim->use.op});
    }
}

static bool is_written_on_its_edge(const Values *v, const Claim *claim)
{
    const Node *node = flow_node(v->c->input_flow, claim->want.node);
    return node->kind >= NODE_COPY &&
           code_operation(v->c->input, node->place)->block->index + 1 == claim->from;
}

/* The coalescer drops the IMPLICIT_DEF of a part of a tuple, and only remembers that the part is
 * undefined on that way into a merge. In a dump the part then seems to keep its older value. Such
 * ways exist in the graph only, as the one that skips both arms of an if. */
static bool is_doubtful(const Values *v, const Claim *claim)
{
    bool merged = false;
    bool in_tuple = false;
    for (; claim; claim = claim_below(v, claim)) {
        merged |= claim->from != 0 && !is_written_on_its_edge(v, claim);
        Held held = claim->want;
        do
            in_tuple |= flow_node(v->c->input_flow, held.node)->in_tuple;
        while (held_step(v->c->input_flow, &held, false));
    }
    return merged && in_tuple;
}

static void report_failures(Values *v)
{
    Checker *c = v->c;
    if (c->request->releases_differ) {
        refuse_input(c, NULL, NULL,
                     "their values differ, and their data layouts show that different releases of "
                     "LLVM wrote them");
        return;
    }
    find_vouched(v);
    v->doubtful = !checker_knows_steps(c) || c->request->trace->is_logged;
    FOR_EACH (failure, v->comparison.failures)
        v->doubtful &= is_doubtful(v, faulty_claim(v, *failure));
    FOR_EACH (failure, v->comparison.failures) {
        Use use = faulty_claim(v, *failure)->use;
        if (shows_failed_allocation(c, use)) {
            report_failed_allocation(c, code_operation(c->code, use.op)->instr);
            v->doubtful = false;
            return;
        }
    }
    FOR_EACH (failure, v->comparison.failures)
        report_wrong_value(v, faulty_claim(v, *failure));
}

/* The input's form of the operation, or NULL if no use depends on it. */
static const Operation *counterpart(Values *v, OperationId id)
{
    const Checker *c = v->c;
    if (c->partners[id] != NO_OPERATION)
        return code_operation(c->input, c->partners[id]);
    find_vouched(v);
    return v->vouched[id] ? code_operation(c->input, v->vouched[id] - 1) : NULL;
}

/* A part of a tuple that the input leaves undefined may lie anywhere. */
static bool overlaps_a_value(Values *v, OperationId id, const Span *write, const Span *read)
{
    const Checker *c = v->c;
    const Operation *wanted = counterpart(v, id);
    const Span *want = wanted ? operation_span(c->input, wanted, read->position) : NULL;
    if (!want || want < operation_reads(c->input, wanted))
        return false;
    for (uint32_t i = 0; i < MIN(read->count, want->count); i++)
        if (span_has(write, read->first + i) &&
            !comparison_holds(&v->comparison, whole_cell(flow_read(c->input_flow, want)[i]),
                              whole_cell(UNDEFINED_NODE)))
            return true;
    return false;
}

/* An early-clobber result is written while the instruction still reads. */
static void check_early_clobbers(Values *v, OperationId id)
{
    Checker *c = v->c;
    const Operation *op = code_operation(c->code, id);
    FOR_WRITES (write, c->code, op) {
        if (write->position == NO_POSITION ||
            !(op->instr->operands[write->position].flags & OPERAND_EARLY_CLOBBER))
            continue;
        FOR_READS (read, c->code, op) {
            bool overlap = span_has(write, read->first) || span_has(read, write->first);
            if (!overlap || read->undefined || read->position == NO_POSITION ||
                op->instr->operands[read->position].tied ||
                (op->instr->operands[read->position].flags & OPERAND_IMPLICIT) ||
                !overlaps_a_value(v, id, write, read))
                continue;
            Finding *finding =
                finding_add(c, SEVERITY_ERROR, FINDING_WRONG_VALUE, op->instr,
                            "the early-clobber result %s overlaps the source %s",
                            span_name(c->code, op, write).text, span_name(c->code, op, read).text);
            finding_add_part(c, finding, PART_WRITE, op->instr, "the write");
            return;
        }
    }
}

/* The cells of a read that are undefined, as bits; 0 if all are. */
static uint64_t blank_cells(const Flow *flow, const Span *read)
{
    uint64_t blanks = 0;
    for (uint32_t i = 0; i < MIN(read->count, 64); i++)
        if (flow_node(flow, flow_node(flow, flow_read(flow, read)[i])->root)->kind ==
            NODE_UNDEFINED)
            blanks |= (uint64_t)1 << i;
    return (uint32_t)__builtin_popcountll(blanks) == read->count ? 0 : blanks;
}

static void find_input_blanks(Checker *c)
{
    FOR_EACH (op, c->input->operations) {
        if (op->kind != DOES_PURE || !block_facts(c->fn, op->block)->reachable)
            continue;
        FOR_READS (read, c->input, op) {
            uint64_t blanks = read->count > 1 ? blank_cells(c->input_flow, read) : 0;
            if (blanks && !c->input_blanks)
                c->input_blanks = ARENA_ARRAY(&c->arena, uint64_t, c->input->spans.count);
            if (blanks)
                c->input_blanks[read - c->input->spans.items] = blanks;
        }
    }
}

/* A computation on a partly defined operand still has a result, which a lane run can compare only
 * if both waves leave out the same parts. */
static void find_blanks(Values *v)
{
    Checker *c = v->c;
    find_input_blanks(c);
    if (!c->input_blanks)
        return;
    c->blanks = ARENA_ARRAY(&c->arena, uint64_t, c->code->spans.count);
    for (OperationId id = 0; id < c->code->operations.count; id++) {
        const Operation *op = code_operation(c->code, id);
        const Operation *wanted = op->kind == DOES_PURE ? counterpart(v, id) : NULL;
        for (uint32_t i = 0; wanted && i < MIN(op->read_count, wanted->read_count); i++)
            c->blanks[op->first_span + op->write_count + i] =
                c->input_blanks[wanted->first_span + wanted->write_count + i];
    }
}

bool check_values(Checker *c)
{
    Values v = {.c = c};
    v.comparison = (Comparison){.wanted = c->input_flow, .found = c->flow, .partners = c->partners};
    for (OperationId id = 0; id < c->code->operations.count; id++)
        if (c->partners[id] != NO_OPERATION && pace_goes_on(&c->pace, 1))
            comparison_claim_reads(&v.comparison, c->partners[id], id);
    comparison_decide(&v.comparison, FAILURE_LIMIT);
    bool right = !v.comparison.failures.count;
    if (right)
        find_blanks(&v);
    else
        report_failures(&v);
    for (OperationId id = 0; c->input && id < c->code->operations.count; id++)
        if (code_operation(c->code, id)->kind >= DOES_PURE && code_operation(c->code, id)->instr)
            check_early_clobbers(&v, id);
    comparison_free(&v.comparison);
    return right || v.doubtful;
}

void values_settle_doubts(Checker *c)
{
    FOR_EACH (doubt, c->doubts) {
        Finding *finding = &c->findings->list.items[doubt->finding];
        if (finding->severity == SEVERITY_ERROR)
            continue;
        finding->summary = arena_format(&c->findings->arena, "on a path that no lane run took, %s",
                                        finding->summary);
        finding_tell(c, finding,
                     "This is most likely harmless: a dump does not show where LLVM knew a part of "
                     "a tuple to be undefined.");
    }
}
