/* Windows: masked writes that lanes pass by while they are off. It needs only allocated code. */
#include "base/memory.h"
#include "check/cells.h"
#include "check/checker.h"
#include "check/comparison.h"
#include "check/meaning.h"
#include "exec/writes.h"
#include "mir/read/module.h"

enum {
    MOST_BLOCKS_BEFORE_RESTORE = 8, /* joins that lost their own restore lead straight to another */
    MOST_WRITES_JUDGED = 64,
};

typedef struct {
    Checker *c;
    const Instr **narrowing; /* by Block.index: its last change of exec, if that turns lanes off */
    bool *keeps_exec;        /* by Block.index */
    const Instr **restore;   /* by Block.index: the end of the window that its top lies in */
    uint32_t *searched;      /* by Block.index: the last search that reached it */
    uint32_t search;
    Map after_exec_write; /* by the instruction's address */
} Finder;

static bool is_bracket(ExecChange change)
{
    return change == EXEC_KEEPS || change == EXEC_WIDENS || change == EXEC_RETURNS;
}

static void find_last_change(Finder *f, const Block *block)
{
    const Instr *instr = block->last;
    while (instr && is_bracket(exec_change(f->c->exec, instr)))
        instr = instr->prev;
    ExecChange change = instr ? exec_change(f->c->exec, instr) : EXEC_KEEPS;
    f->keeps_exec[block->index] = !instr;
    f->narrowing[block->index] = change == EXEC_NARROWS || change == EXEC_SWITCHES ? instr : NULL;
}

/* Whether this is the way of the lanes that `from` turns off. A branch on exec that follows no
 * narrowing is only a late pass's way to write a uniform branch. */
static bool is_skip_edge(const Finder *f, const Block *from, const Block *to)
{
    if (!f->narrowing[from->index])
        return false;
    const Instr *branch = exec_branch_of(from);
    return branch ? exec_branch_means_zero(branch, to)
                  : to->predecessors.count > 1 && from->successors.count > 1;
}

static bool carries_sleeping_lanes(const Finder *f, const Block *from, const Block *to)
{
    return is_skip_edge(f, from, to) || (f->keeps_exec[from->index] && f->restore[from->index]);
}

static void mark_way_to_restore(Finder *f, const Block *first)
{
    const Block *way[MOST_BLOCKS_BEFORE_RESTORE] = {first};
    for (unsigned length = 1;; length++) {
        const Block *block = way[length - 1];
        const Instr *restore = exec_block_restore(f->c->exec, block);
        for (unsigned i = 0; restore && i < length; i++)
            f->restore[way[i]->index] = restore;
        if (!f->keeps_exec[block->index] || block->successors.count != 1 || length == COUNT_OF(way))
            return;
        way[length] = block->successors.items[0].to;
    }
}

/* A short region loses its skip branch, and its join is then a block that is only fallen into. A
 * block that is entered in any other way may be the region's own tail, with a copy of the join. */
static bool is_join_without_skip(const Finder *f, const Block *block)
{
    const Function *fn = f->c->fn;
    FOR_EACH (from, block->predecessors)
        if (f->narrowing[(*from)->index])
            return false;
    if (function_is_cut(fn) && !block->predecessors.count)
        return block->index > 0 || !block->first || block->line != block->first->line;
    return block->predecessors.count == 1 && block->predecessors.items[0]->successors.count == 1;
}

/* ---- The writes in a window ---- */

static bool could_be_inserted(const Checker *c, const Operation *op)
{
    if (checker_knows_steps(c) && !op->instr->step && !instr_has(op->instr, OPCODE_ANY_SPILL))
        return false;
    return op->kind == DOES_MOVE || op->kind == DOES_PURE ||
           (!c->input && instr_could_be_copy(op->instr));
}

/* Lists the masked writes from `id` to `end`, and tells whether the program's own work is among
 * them. */
static bool gather_writes(Checker *c, Window *window, OperationId id, const Instr *end)
{
    const Code *code = c->code;
    bool widened = false;
    bool works = false;
    for (; id < code->block_starts[window->block->index + 1]; id++) {
        const Operation *op = code_operation(code, id);
        if (!op->instr || op->instr == end)
            break;
        if (operation_writes_cell(code, op, code->exec.first))
            widened = op->kind == DOES_WIDEN;
        else if (!widened && operation_is_masked(code, op) && could_be_inserted(c, op))
            vec_push_in(&c->arena, window->writes, id);
        else if (!widened && op->kind == DOES_ANCHOR)
            works |= instr_has(op->instr, OPCODE_VALU | OPCODE_VECTOR_MEMORY);
    }
    return works;
}

/* The position just past the last operation of `instr`, which changes exec. */
static OperationId operation_after(const Finder *f, const Instr *instr)
{
    return MAX(map_get(&f->after_exec_write, (uintptr_t)instr),
               f->c->code->block_starts[instr->block->index]);
}

static void index_exec_writes(Finder *f)
{
    const Code *code = f->c->code;
    for (OperationId id = 0; id < code->operations.count; id++) {
        const Instr *instr = code_operation(code, id)->instr;
        if (instr && exec_change(f->c->exec, instr) != EXEC_KEEPS)
            *map_at(&f->after_exec_write, (uintptr_t)instr) = id + 1;
    }
}

/* ---- Whether their results are needed ---- */

typedef struct {
    OperationId read;
    bool overwritten;
} Scan;

static Scan scan_block(const Code *code, const Block *block, OperationId id, Cell cell)
{
    for (; id < code->block_starts[block->index + 1] && pace_goes_on(code->pace, 1); id++) {
        const Operation *op = code_operation(code, id);
        FOR_READS (span, code, op)
            if (span_has(span, cell) && !span->undefined)
                return (Scan){id, false};
        FOR_WRITES (span, code, op)
            if (span_has(span, cell))
                return (Scan){NO_OPERATION, true};
    }
    return (Scan){NO_OPERATION, false};
}

/* The nearest read of what `cell` holds just before operation `start` of `first`. */
static OperationId find_read(Finder *f, const Block *first, OperationId start, Cell cell)
{
    const Code *code = f->c->code;
    VEC(const Block *) queue = {0};
    vec_push(queue, first);
    f->search++;
    Scan scan = {NO_OPERATION, false};
    for (uint32_t i = 0; i < queue.count && scan.read == NO_OPERATION; i++) {
        const Block *block = queue.items[i];
        scan = scan_block(code, block, i ? code->block_starts[block->index] : start, cell);
        FOR_EACH (edge, block->successors) {
            if (scan.overwritten || f->searched[edge->to->index] == f->search)
                continue;
            f->searched[edge->to->index] = f->search;
            vec_push(queue, edge->to);
        }
    }
    vec_free(queue);
    return scan.read;
}

static OperationId find_wider_read(Finder *f, const Window *window, Cell cell)
{
    const Code *code = f->c->code;
    const Instr *restore = window->restore ? window->restore : window->rejoin;
    if (restore)
        return find_read(f, restore->block, operation_after(f, restore), cell);
    FOR_EACH (edge, window->block->successors)
        if (is_skip_edge(f, window->block, edge->to))
            return find_read(f, edge->to, code->block_starts[edge->to->index], cell);
    return NO_OPERATION;
}

/* What `cell` holds for a lane that sleeps through the window. */
static NodeId value_when_skipped(const Flow *flow, const Window *window, Cell cell)
{
    FOR_EACH (id, window->writes) {
        const Span *span = operation_writes(flow->code, code_operation(flow->code, *id));
        if (span_has(span, cell))
            return flow_node(flow, flow_written(flow, span) + (cell - span->first))->previous;
    }
    return UNDEFINED_NODE;
}

/* Whether the sleeping lanes would get from the write what they have anyway, or nothing defined. */
static bool is_in_place(Finder *f, const Window *window, const Span *write, Cell cell)
{
    const Block *block = window->block;
    if (!block_facts(f->c->fn, block)->reachable)
        return false;
    const Flow *flow = f->c->flow;
    const Comparison model = {.wanted = flow, .found = flow};
    NodeId meant = flow_written(flow, write) + (cell - write->first);
    NodeId kept = value_when_skipped(flow, window, cell);
    if (window->unlabelled)
        return false;
    if (!window->restore)
        return comparison_holds(&model, whole_cell(meant), whole_cell(kept));
    bool proved = false;
    for (uint32_t edge = 0; edge < block->predecessors.count; edge++) {
        if (!carries_sleeping_lanes(f, block->predecessors.items[edge], block))
            continue;
        proved = comparison_holds(&model, whole_cell(flow_on_edge(flow, meant, block, edge)),
                                  whole_cell(flow_on_edge(flow, kept, block, edge)));
        if (!proved)
            break;
    }
    return proved;
}

static bool is_written_again(const Code *code, const Window *window, uint32_t position, Cell cell)
{
    for (uint32_t i = position + 1; i < window->writes.count; i++)
        if (operation_writes_cell(code, code_operation(code, window->writes.items[i]), cell))
            return true;
    return false;
}

static void judge(Finder *f, Window *window)
{
    const Code *code = f->c->code;
    window->verdict = WINDOW_UNNEEDED;
    window->write = window->writes.items[0];
    window->read = NO_OPERATION;
    for (uint32_t i = 0; i < MIN(window->writes.count, MOST_WRITES_JUDGED); i++) {
        const Span *span = operation_writes(code, code_operation(code, window->writes.items[i]));
        FOR_CELLS (cell, span) {
            OperationId read = is_written_again(code, window, i, cell)
                                   ? NO_OPERATION
                                   : find_wider_read(f, window, cell);
            if (read == NO_OPERATION)
                continue;
            window->write = window->writes.items[i];
            window->read = read;
            window->verdict = is_in_place(f, window, span, cell) ? WINDOW_IN_PLACE : WINDOW_SUSPECT;
            if (window->verdict == WINDOW_SUSPECT)
                return;
        }
    }
}

/* ---- The two kinds of window ---- */

static void add_window(Finder *f, Window *window)
{
    Checker *c = f->c;
    if (!window->writes.count)
        return;
    judge(f, window);
    if (!c->window_of) {
        c->window_of = ARENA_ARRAY(&c->arena, uint32_t, c->code->operations.count);
        for (OperationId id = 0; id < c->code->operations.count; id++)
            c->window_of[id] = NO_WINDOW;
    }
    FOR_EACH (id, window->writes)
        c->window_of[*id] = c->windows.count;
    vec_push_in(&c->arena, c->windows, *window);
}

static void find_top_window(Finder *f, const Block *block)
{
    Checker *c = f->c;
    Window window = {.block = block, .restore = f->restore[block->index]};
    bool certain = window.restore != NULL;
    if (!certain && is_join_without_skip(f, block))
        window.restore = exec_block_restore(c->exec, block);
    /* Until it is lowered, SI_ELSE ends its block and stands for a restore at the top too. */
    if (!window.restore || opcode_starts(window.restore, "SI_ELSE"))
        return;
    bool works = gather_writes(c, &window, c->code->block_starts[block->index], window.restore);
    if (works && !certain)
        return;
    ExecState top = exec_at_top(c->exec, block);
    window.exec_zero = top.zero == EXEC_ZERO_ALWAYS && certain;
    window.narrow = top.region ? top.region->narrow : NULL;
    FOR_EACH (from, block->predecessors)
        if (is_skip_edge(f, *from, block))
            window.narrow = f->narrowing[(*from)->index];
    add_window(f, &window);
}

/* A short region has no skip branch, but a label that nothing branches to still marks its start. */
static const Instr *restore_without_skip(const Checker *c, const Instr *narrow)
{
    const Block *block = narrow->block;
    if (block->successors.count != 1 || block->successors.items[0].to->predecessors.count != 1)
        return NULL;
    const ExecRegion *region = exec_at_top(c->exec, block->successors.items[0].to).region;
    bool opens = region && region->narrow == narrow &&
                 (region->kind == REGION_IF || region->kind == REGION_ELSE);
    return opens && region->restore && region->restore->block ? region->restore : NULL;
}

static bool has_spill_code(const Code *code, const Window *window)
{
    FOR_EACH (id, window->writes) {
        const Operation *op = code_operation(code, *id);
        FOR_READS (span, code, op)
            if (cell_is_slot(code, span->first))
                return true;
        if (cell_is_slot(code, operation_writes(code, op)->first))
            return true;
    }
    return false;
}

static void find_bottom_window(Finder *f, const Block *block)
{
    Window window = {.block = block, .narrow = f->narrowing[block->index]};
    if (!window.narrow)
        return;
    bool branches = exec_branch_of(block) != NULL;
    window.rejoin = branches ? NULL : restore_without_skip(f->c, window.narrow);
    if (!branches && !window.rejoin)
        return;
    bool works = gather_writes(f->c, &window, operation_after(f, window.narrow), NULL);
    /* LLVM puts no work above the branch. Where a person or another compiler has, the region has
     * begun, and its copies are meant for its own lanes. */
    bool has_begun = works && (!branches || (function_input_kind(f->c->fn) == INPUT_ASSEMBLY &&
                                             !has_spill_code(f->c->code, &window)));
    if (!has_begun)
        add_window(f, &window);
}

/* ---- Regions without labels ---- */

/* Whether the store is all that a reload after the restore can get. */
static bool is_only_store(Finder *f, const Window *window, const Span *slot)
{
    const Flow *flow = f->c->flow;
    NodeId stored = flow_written(flow, slot);
    const Node *before = flow_node(flow, flow_node(flow, stored)->previous);
    OperationId read =
        before->kind == NODE_ENTRY ? find_wider_read(f, window, slot->first) : NO_OPERATION;
    if (read == NO_OPERATION || code_operation(flow->code, read)->kind != DOES_MOVE)
        return false;
    const Operation *reload = code_operation(flow->code, read);
    const Span *source = operation_reads(flow->code, reload);
    /* Inside a later region, only the lanes that made the store may be meant to read it. */
    const ExecRegion *region = exec_at(f->c->exec, reload->instr).region;
    return flow_read(flow, source)[slot->first - source->first] == stored &&
           (!region || region == exec_at(f->c->exec, window->narrow).region);
}

/* Disassembly has no label at a join that no branch skips to, so the window cannot be told from the
 * region. A slot that is filled only there and reloaded by all lanes gives it away. */
static void find_unlabelled_window(Finder *f, const Instr *narrow, const Instr *restore)
{
    Checker *c = f->c;
    Window window = {
        .block = restore->block, .narrow = narrow, .restore = restore, .unlabelled = true};
    gather_writes(c, &window, operation_after(f, narrow), restore);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < MIN(window.writes.count, MOST_WRITES_JUDGED); i++) {
        OperationId id = window.writes.items[i];
        const Span *span = operation_writes(c->code, code_operation(c->code, id));
        if (cell_is_slot(c->code, span->first) && is_only_store(f, &window, span))
            window.writes.items[kept++] = id;
    }
    window.writes.count = kept;
    add_window(f, &window);
}

static void find_unlabelled_windows(Finder *f, const Block *block)
{
    const Instr *narrow = NULL;
    FOR_INSTRS (instr, block) {
        ExecChange change = exec_change(f->c->exec, instr);
        if (narrow && change == EXEC_RESTORES && exec_write_of(instr).form == WRITE_OR)
            find_unlabelled_window(f, narrow, instr);
        if (!is_bracket(change))
            narrow = change == EXEC_NARROWS || change == EXEC_SWITCHES ? instr : NULL;
    }
}

void windows_find(Checker *c)
{
    uint32_t count = c->fn->blocks.count;
    Finder f = {.c = c,
                .narrowing = ARENA_ARRAY(&c->arena, const Instr *, count),
                .keeps_exec = ARENA_ARRAY(&c->arena, bool, count),
                .restore = ARENA_ARRAY(&c->arena, const Instr *, count),
                .searched = ARENA_ARRAY(&c->arena, uint32_t, count)};
    index_exec_writes(&f);
    FOR_BLOCKS (block, c->fn)
        find_last_change(&f, block);
    FOR_BLOCKS (block, c->fn)
        FOR_EACH (edge, block->successors)
            if (is_skip_edge(&f, block, edge->to))
                mark_way_to_restore(&f, edge->to);
    FOR_BLOCKS (block, c->fn) {
        if (!pace_goes_on(&c->pace, 1))
            break;
        find_top_window(&f, block);
        find_bottom_window(&f, block);
        if (function_input_kind(c->fn) == INPUT_ASSEMBLY && block_facts(c->fn, block)->reachable)
            find_unlabelled_windows(&f, block);
    }
    map_free(&f.after_exec_write);
}
