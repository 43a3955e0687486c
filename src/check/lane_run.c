/* Conditions are drawn at random rather than computed. An allocation has to be right on every path,
 * so any way through the graph is a fair test as long as the mask arithmetic is real. */
#include "check/lane_run.h"

#include "base/memory.h"
#include "check/meaning.h"
#include "exec/writes.h"

enum {
    MOST_FREE_VISITS = 3, /* after so many, a block hurries to the end of the function */
    HURRY_PAUSE = 5,      /* though not on every so many visits */
    MOST_VISITS = 128,    /* a loop that cannot be hurried ends the run */
};

/* ---- What a function's runs share ---- */

static const uint32_t *distances_to_end(Checker *c)
{
    uint32_t *distances = ARENA_ARRAY(&c->arena, uint32_t, c->fn->blocks.count);
    VEC(const Block *) queue = {0};
    FOR_BLOCKS (block, c->fn) {
        distances[block->index] = block->successors.count ? UINT32_MAX : 0;
        if (!block->successors.count)
            vec_push(queue, block);
    }
    for (uint32_t i = 0; i < queue.count; i++) {
        const Block *block = queue.items[i];
        FOR_EACH (from, block->predecessors) {
            if (distances[(*from)->index] != UINT32_MAX)
                continue;
            distances[(*from)->index] = distances[block->index] + 1;
            vec_push(queue, *from);
        }
    }
    vec_free(queue);
    return distances;
}

/* A loop's latch takes from exec a mask that an S_OR gathers; a waterfall's, one that an
 * S_AND_SAVEEXEC saves. Returns that operation, or NO_OPERATION. */
static OperationId latch_mask_source(const Checker *c, const Operation *latch)
{
    LogicKind kind = instr_logic(latch->instr).kind;
    const Span *mask = operation_span(c->input, latch, 2);
    if ((kind != LOGIC_AND_NOT && kind != LOGIC_XOR) || !mask ||
        !operation_writes_cell(c->input, latch, c->input->exec.first))
        return NO_OPERATION;
    const Flow *flow = c->input_flow;
    const Node *node = flow_node(flow, flow_node(flow, flow_read(flow, mask)[0])->root);
    if (node->kind != NODE_RESULT)
        return NO_OPERATION;
    Logic source = instr_logic(code_operation(c->input, node->place)->instr);
    bool fits = kind == LOGIC_XOR ? source.kind == LOGIC_AND && source.saves_exec
                                  : source.kind == LOGIC_OR && !source.saves_exec;
    return fits ? node->place : NO_OPERATION;
}

static const bool *find_loop_ends(Checker *c)
{
    bool *ends = ARENA_ARRAY(&c->arena, bool, c->input->operations.count);
    FOR_EACH (block, c->fn->cfg->reverse_post_order) {
        if (!block_facts(c->fn, *block)->exiting || !exec_branch_of(*block))
            continue;
        FOR_OPERATIONS (id, c->input, *block) {
            const Operation *op = code_operation(c->input, id);
            OperationId source = op->kind == DOES_ANCHOR ? latch_mask_source(c, op) : NO_OPERATION;
            if (source != NO_OPERATION)
                ends[source] = true;
        }
    }
    return ends;
}

static bool enters_wqm(const Code *code)
{
    FOR_EACH (op, code->operations)
        if (op->kind == DOES_ANCHOR && op->instr && opcode_starts(op->instr, "S_WQM_"))
            return true;
    return false;
}

static const Logic *find_logics(Checker *c)
{
    Logic *logics = ARENA_ARRAY(&c->arena, Logic, c->input->operations.count);
    for (OperationId id = 0; id < c->input->operations.count; id++)
        if (code_operation(c->input, id)->kind == DOES_ANCHOR)
            logics[id] = instr_logic(code_operation(c->input, id)->instr);
    return logics;
}

static const Instr **find_exec_branches(Checker *c)
{
    const Instr **branches = ARENA_ARRAY(&c->arena, const Instr *, c->fn->blocks.count);
    FOR_BLOCKS (block, c->fn)
        branches[block->index] = exec_branch_of(block);
    return branches;
}

LaneRun lane_run_new(Checker *c)
{
    return (LaneRun){.c = c,
                     .wanted = wave_new(c->input, c->input_blanks),
                     .found = wave_new(c->code, c->blanks),
                     .distances = distances_to_end(c),
                     .ends_loop = find_loop_ends(c),
                     .logics = find_logics(c),
                     .exec_branches = find_exec_branches(c),
                     .has_helpers = enters_wqm(c->input),
                     .entries = ARENA_ARRAY(&c->arena, uint32_t, c->fn->blocks.count),
                     .witnessed = ARENA_ARRAY(&c->arena, bool, c->code->operations.count),
                     .visits = ARENA_ARRAY(&c->arena, uint32_t, c->fn->blocks.count)};
}

void lane_run_free(LaneRun *run)
{
    wave_free(&run->wanted);
    wave_free(&run->found);
    vec_free(run->path);
    vec_free(run->witnesses);
    vec_free(run->passed);
    vec_free(run->open);
}

/* ---- Anchors ---- */

static uint32_t draw(const LaneRun *run, uint32_t which)
{
    return hash_mix(hash_mix(hash_mix(run->seed + 1, run->clock), which), 0);
}

/* Mostly some lanes, but now and then all or none, so that regions are also skipped. */
static uint64_t draw_mask(const LaneRun *run)
{
    uint32_t choice = draw(run, 1) % 16;
    if (choice < 2)
        return choice ? ~(uint64_t)0 : 0;
    return (uint64_t)draw(run, 2) << 32 | draw(run, 3);
}

static bool is_hurried(const LaneRun *run, const Block *block)
{
    return run->visits[block->index] > MOST_FREE_VISITS - run->seed % MOST_FREE_VISITS;
}

static void compute_logic(const LaneRun *run, OperationId id, Logic logic, Outcome *outcome)
{
    const Wave *wave = &run->wanted;
    const Operation *op = code_operation(wave->code, id);
    Mask exec = settled_mask(wave->exec);
    Mask result = logic_apply(logic.kind, wave_mask_operand(wave, op, 1),
                              logic.saves_exec ? exec : wave_mask_operand(wave, op, 2));
    if (run->ends_loop[id] && is_hurried(run, op->block))
        result.bits |= wave->exec;
    outcome->is_mask = true;
    outcome->mask = logic.saves_exec ? exec : result;
    if (logic.saves_exec || reg_is_exec(op->instr->operands[0].reg))
        outcome->exec = result.bits;
}

/* An if sets exec by a move, an else by an XOR, and a loop at its branch. What other narrowings
 * there are leave whole-quad mode, or kill or demote lanes. */
static void note_helpers(LaneRun *run, OperationId id, Logic logic, uint64_t exec)
{
    const Operation *op = code_operation(run->wanted.code, id);
    bool is_latch = instr_has(op->instr, OPCODE_TERMINATOR) && exec_branch_of(op->block);
    if ((logic.kind == LOGIC_AND || logic.kind == LOGIC_AND_NOT) && !run->ends_loop[id] &&
        !is_latch)
        run->found.helpers = run->wanted.helpers |= run->wanted.exec & ~exec;
}

static Outcome compute_outcome(LaneRun *run, OperationId id)
{
    const Instr *instr = code_operation(run->wanted.code, id)->instr;
    run->clock++;
    Outcome outcome = {.token = draw(run, 0), .exec = run->wanted.exec};
    Logic logic = run->logics[id];
    if (logic.kind != LOGIC_NONE) {
        compute_logic(run, id, logic, &outcome);
        if (run->has_helpers)
            note_helpers(run, id, logic, outcome.exec);
    } else if (instr_has(instr, OPCODE_VALU) && !opcode_starts(instr, "V_READ")) {
        outcome.is_mask = true;
        outcome.mask = (Mask){draw_mask(run) & outcome.exec, ~outcome.exec};
        if (opcode_starts(instr, "V_CMPX_"))
            outcome.exec = outcome.mask.bits;
    }
    return outcome;
}

static uint64_t differing_lanes(const Tokens *a, const Tokens *b, uint64_t among)
{
    uint64_t lanes = 0;
    if (among == 1 || (among && memcmp(a, b, sizeof *a) != 0))
        for (; among; among &= among - 1)
            if (a->in[__builtin_ctzll(among)] != b->in[__builtin_ctzll(among)])
                lanes |= among & -among;
    return lanes;
}

static void compare_read(LaneRun *run, OperationId id, const Span *want, const Span *have)
{
    uint64_t watched = want->scalar ? 1 : run->wanted.exec;
    if (!want->scalar && (watched & run->wanted.helpers) &&
        !instr_reads_quads(code_operation(run->c->code, id)->instr))
        watched &= ~run->wanted.helpers;
    for (uint32_t i = 0; i < MIN(want->count, have->count); i++) {
        const Tokens *wanted = &run->wanted.cells[want->first + i];
        Tokens *found = &run->found.cells[have->first + i];
        uint64_t lanes = differing_lanes(
            wanted, found, wave_reliable_lanes(&run->wanted, want, want->first + i) & watched);
        if (!lanes)
            continue;
        lanes = want->scalar ? run->wanted.all : lanes;
        if (!run->witnessed[id] && !run->found.log)
            vec_push(run->witnesses, (Witness){id, have->first + i, lanes, run->found.write_count,
                                               run->wanted.write_count, *wanted});
        run->witnessed[id] = true;
        run->stopped |= span_has(&run->found.code->exec, have->first);
        /* Mended, so that the next read of it is not a witness too. */
        for (unsigned lane = 0; lane < MOST_LANES; lane++)
            if (want->scalar || (lanes >> lane & 1))
                found->in[lane] = wanted->in[lane];
    }
}

static void compare_reads(LaneRun *run, OperationId wanted_id, OperationId id)
{
    const Checker *c = run->c;
    const Operation *op = code_operation(c->code, id);
    if (run->wanted.exec != run->found.exec) {
        compare_read(run, id, &c->input->exec, &c->code->exec);
        wave_set_exec(&run->found, run->wanted.exec);
    }
    FOR_READS (want, c->input, code_operation(c->input, wanted_id)) {
        const Span *have = operation_span(c->code, op, want->position);
        if (have && have >= operation_reads(c->code, op) && !run->stopped &&
            want->first != c->input->exec.first)
            compare_read(run, id, want, have);
    }
}

/* ---- Blocks ---- */

/* Executes the input up to `end`. An anchor on the way is one that the allocator deleted. */
static void advance_input(LaneRun *run, OperationId *next, OperationId end)
{
    for (; *next < end; (*next)++) {
        if (code_operation(run->c->input, *next)->kind != DOES_ANCHOR) {
            wave_execute(&run->wanted, *next);
            continue;
        }
        Outcome outcome = compute_outcome(run, *next);
        wave_execute_anchor(&run->wanted, *next, &outcome);
    }
}

static void note_windows(LaneRun *run, OperationId id)
{
    const Checker *c = run->c;
    if (run->open.count && run->found.awake != run->open_exec) {
        FOR_EACH (window, run->open)
            if (run->found.awake & ~run->open_exec)
                vec_push(run->passed, *window);
        run->open.count = 0;
    }
    uint32_t index = c->window_of[id];
    if (index == NO_WINDOW || c->windows.items[index].writes.items[0] != id)
        return;
    run->open_exec = run->found.awake;
    if (c->windows.items[index].restore)
        vec_push(run->open, index);
    else if (run->found.dozing)
        vec_push(run->passed, index);
}

static void run_block(LaneRun *run, const Block *block)
{
    const Checker *c = run->c;
    run->visits[block->index]++;
    OperationId next = c->input->block_starts[block->index];
    FOR_OPERATIONS (id, c->code, block) {
        OperationId partner = c->partners[id];
        if (!pace_goes_on(c->code->pace, 1)) {
            run->stopped = true;
            return;
        }
        if (partner != NO_OPERATION) {
            advance_input(run, &next, partner);
            compare_reads(run, partner, id);
            if (run->stopped)
                return;
            Outcome outcome = compute_outcome(run, next++);
            wave_execute_anchor(&run->wanted, partner, &outcome);
            wave_execute_anchor(&run->found, id, &outcome);
        } else if (code_operation(c->code, id)->kind != DOES_ANCHOR) {
            wave_execute(&run->found, id);
        }
        if (c->window_of)
            note_windows(run, id);
        run->work++;
    }
    advance_input(run, &next, c->input->block_starts[block->index + 1]);
    run->work++;
}

/* Lower is better. A free branch tends to the block that all runs have seen least. */
static uint64_t successor_rank(const LaneRun *run, const Block *from, const Block *to)
{
    uint32_t chance = draw(run, to->index + 4);
    /* The shortest way round a loop may be the one that says to go round again. */
    if (is_hurried(run, from) && run->visits[from->index] % HURRY_PAUSE != 0)
        return run->distances[to->index];
    return (uint64_t)(run->entries[to->index] + 1) * (chance % 256 + 16);
}

/* Flow blocks branch on constants that say which way the wave came, so that is no choice. */
static bool is_ruled_out_by_vcc(const LaneRun *run, const Block *block, const Block *to)
{
    const Code *input = run->c->input;
    for (OperationId id = input->block_starts[block->index + 1];
         id-- > input->block_starts[block->index];) {
        const Operation *op = code_operation(input, id);
        if (!op->instr || !instr_has(op->instr, OPCODE_BRANCH))
            break;
        if (!opcode_starts(op->instr, "S_CBRANCH_VCC") || op->instr->operand_count < 2)
            continue;
        Mask vcc = wave_mask_operand(&run->wanted, op, 1);
        bool some_set = (vcc.bits & vcc.settled & run->wanted.all) != 0;
        if (!some_set && (~vcc.settled & run->wanted.all))
            return false;
        bool taken = some_set == opcode_starts(op->instr, "S_CBRANCH_VCCNZ");
        return taken != (op->instr->operands[0].imm == to->index);
    }
    return false;
}

static const Block *choose_successor(const LaneRun *run, const Block *block)
{
    const Instr *branch = run->exec_branches[block->index];
    const Block *best = NULL;
    FOR_EACH (edge, block->successors) {
        if (branch && exec_branch_means_zero(branch, edge->to) != !run->wanted.exec)
            continue;
        if (is_ruled_out_by_vcc(run, block, edge->to))
            continue;
        if (!best || successor_rank(run, block, edge->to) < successor_rank(run, block, best))
            best = edge->to;
    }
    return best || !block->successors.count ? best : block->successors.items[0].to;
}

static void start(LaneRun *run)
{
    memset(run->visits, 0, run->c->fn->blocks.count * sizeof *run->visits);
    run->clock = 0;
    run->stopped = false;
    run->open.count = run->passed.count = 0;
    /* A wave need not start full, and spill lanes must survive in the lanes that it lacks. */
    uint64_t missing = run->seed % 2 ? draw_mask(run) & 0x2d2d2d2d2d2d2d2dU : 0;
    wave_start(&run->wanted, run->wanted.all & ~missing);
    wave_start(&run->found, run->found.all & ~missing);
    if (run->has_helpers)
        run->found.helpers = run->wanted.helpers = missing;
}

bool lane_run_once(LaneRun *run, uint32_t seed)
{
    run->seed = seed;
    run->path.count = run->witnesses.count = 0;
    start(run);
    const Block *block = run->c->fn->blocks.items[0];
    for (; block && !run->stopped && run->visits[block->index] < MOST_VISITS;
         block = choose_successor(run, block)) {
        vec_push(run->path, block->index);
        run->entries[block->index]++;
        run_block(run, block);
    }
    return !block && !run->stopped;
}

void lane_run_watch(LaneRun *run, WaveLog *wanted, WaveLog *found)
{
    wanted->writes.count = wanted->inputs.count = found->writes.count = found->inputs.count = 0;
    run->wanted.log = wanted;
    run->found.log = found;
    start(run);
    FOR_EACH (index, run->path)
        run_block(run, run->c->fn->blocks.items[*index]);
    run->wanted.log = run->found.log = NULL;
}
