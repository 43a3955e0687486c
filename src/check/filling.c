#include "check/filling.h"

#include "base/memory.h"
#include "check/cells.h"
#include "exec/writes.h"
#include "mir/read/module.h"

enum {
    ARGUMENT_VGPRS = 32,
    DESCRIPTOR_SGPRS = 4,
    FIRST_LINK_SGPR = 30, /* the return address, then the stack, frame and base pointers */
    LINK_SGPRS = 5,
};

static const Filling full = {.lanes = ~(uint64_t)0};

/* ---- What a function is given on entry ---- */

static void give(const Code *code, bool *given, Reg phys)
{
    if (reg_is_physical(phys))
        FOR_UNITS (unit, phys)
            given[code->unit_cells[unit]] = true;
}

static void give_words(const Code *code, bool *given, Bank bank, unsigned first, unsigned count)
{
    for (unsigned index = first; index < first + count; index++)
        give(code, given, phys_tuple(bank, index, 1));
}

/* Kernels, shaders and chain functions end in other ways. */
static bool returns_to_caller(const Code *code)
{
    Reg link = phys_tuple(BANK_SGPR, FIRST_LINK_SGPR, 2);
    FOR_BLOCKS (block, code->fn) {
        const Instr *last = block->last;
        if (last && opcode_starts(last, "S_SETPC_B64_return") && last->operand_count &&
            last->operands[0].reg == link)
            return true;
    }
    return false;
}

static void give_registers(const Code *code, bool *given)
{
    const Function *fn = code->fn;
    const Block *entry = fn->blocks.items[0];
    bool assembly = function_input_kind(fn) == INPUT_ASSEMBLY;
    bool is_called = assembly ? returns_to_caller(code) : !fn->info.is_entry;
    bool is_known = entry->live_ins.count || (assembly && is_called && !function_is_cut(fn));
    /* A dump does not say which SGPRs are set aside for the frame. */
    bool any_sgpr = function_input_kind(fn) == INPUT_DUMP;
    for (Unit unit = 0; unit < unit_count; unit++) {
        Bank bank = phys_info(unit_register(unit))->bank;
        given[code->unit_cells[unit]] =
            !is_known || bank == BANK_SPECIAL || (bank == BANK_SGPR && any_sgpr);
    }
    FOR_EACH (live_in, entry->live_ins)
        give(code, given, live_in->reg);
    give(code, given, fn->info.scratch_rsrc);
    give(code, given, fn->info.stack_pointer);
    give(code, given, fn->info.frame_pointer);
    if (!is_called)
        return;
    give_words(code, given, BANK_SGPR, 0, assembly ? FIRST_LINK_SGPR : DESCRIPTOR_SGPRS);
    give_words(code, given, BANK_SGPR, FIRST_LINK_SGPR, LINK_SGPRS);
    give_words(code, given, BANK_VGPR, 0, assembly ? ARGUMENT_VGPRS : 0);
}

static bool *find_given(const Code *code)
{
    const Function *fn = code->fn;
    bool *given = NEW_ARRAY(bool, code->cell_count);
    give_registers(code, given);
    for (Cell cell = code->physical_cells; cell < code->slot_cells[0]; cell++)
        given[cell] = true;
    for (uint32_t slot = 0; slot < fn->frame.count; slot++)
        for (Cell cell = code->slot_cells[slot]; cell < code->slot_cells[slot + 1]; cell++)
            given[cell] = fn->frame.items[slot]->exposed;
    return given;
}

/* ---- Spreading ---- */

/* The nodes that a node takes its filling from. */
typedef struct {
    const NodeId *items;
    uint32_t count;
} Feeders;

static Feeders feeders_of(const Flow *flow, const Node *node)
{
    if (node->kind == NODE_MERGE)
        return (Feeders){&flow->inputs.items[node->key], flow_merge_width(flow, node)};
    if (node->kind == NODE_LANE_WRITE)
        return (Feeders){&node->previous, 1};
    return (Feeders){&node->source, node->kind == NODE_COPY};
}

static Filling own_filling(const Flow *flow, const bool *given, NodeId id)
{
    const Node *node = flow_node(flow, id);
    switch (node->kind) {
    case NODE_UNDEFINED:
        return (Filling){.waived = id != UNDEFINED_NODE};
    case NODE_ENTRY:
        if (cell_is_slot(flow->code, node->key))
            return given[node->key] ? full : (Filling){.unstored = true};
        return (Filling){.given = given[node->key]};
    case NODE_MERGE:
    case NODE_COPY:
        return (Filling){0};
    case NODE_LANE_WRITE:
        return (Filling){.lanes = (uint64_t)1 << code_operation(flow->code, node->place)->lane};
    case NODE_CLOBBER: /* assembly does not say which registers hold a call's results */
        return function_input_kind(flow->code->fn) == INPUT_ASSEMBLY ? full : (Filling){0};
    default:
        return full;
    }
}

/* True if `to` has gained anything. */
static bool pour(Filling *to, Filling from)
{
    bool gains = (from.lanes & ~to->lanes) || from.waived > to->waived || from.given > to->given ||
                 from.unstored > to->unstored;
    *to = (Filling){to->lanes | from.lanes, to->waived || from.waived, to->given || from.given,
                    to->unstored || from.unstored};
    return gains;
}

typedef struct {
    NodeId taker;
    uint32_t next; /* a position among the links, whose first is unused; 0 at the end */
} Link;

const Filling *fillings_find(Arena *arena, const Flow *flow)
{
    Filling *fillings = ARENA_ARRAY(arena, Filling, flow->nodes.count);
    uint32_t *first_link = NEW_ARRAY(uint32_t, flow->nodes.count);
    bool *given = find_given(flow->code);
    VEC(Link) links = {0};
    vec_push(links, (Link){0});
    Numbers work = {0};
    for (NodeId id = 0; id < flow->nodes.count; id++) {
        fillings[id] = own_filling(flow, given, id);
        if (!filling_is_empty(fillings[id]) || fillings[id].unstored)
            vec_push(work, id);
        Feeders feeders = feeders_of(flow, flow_node(flow, id));
        for (uint32_t i = 0; i < feeders.count; i++) {
            vec_push(links, (Link){id, first_link[feeders.items[i]]});
            first_link[feeders.items[i]] = links.count - 1;
        }
    }
    for (uint32_t i = 0; i < work.count && pace_goes_on(flow->code->pace, 1); i++) {
        Filling from = fillings[work.items[i]];
        for (uint32_t link = first_link[work.items[i]]; link; link = links.items[link].next) {
            NodeId taker = links.items[link].taker;
            if (pour(&fillings[taker], from))
                vec_push(work, taker);
        }
    }
    vec_free(work);
    vec_free(links);
    free(given);
    free(first_link);
    return fillings;
}
