/* Finds each anchor of the allocated code in the input. The allocator keeps their order, and
 * deletes only dead ones. */
#include "base/map.h"
#include "base/memory.h"
#include "check/checker.h"

typedef struct {
    Checker *c;
    Numbers wanted, found; /* the anchors of one block */
    const bool *wanted_needed, *found_needed;
} Pairing;

static bool has_successor(const Block *block, uint32_t index)
{
    FOR_EACH (edge, block->successors)
        if (edge->to->index == index)
            return true;
    return false;
}

static bool same_successors(const Block *a, const Block *b)
{
    if (a->successors.count != b->successors.count)
        return false;
    for (uint32_t i = 0; i < a->successors.count; i++) {
        uint32_t index = a->successors.items[i].to->index;
        if (b->successors.items[i].to->index != index && !has_successor(b, index))
            return false;
    }
    return true;
}

void refuse_input(Checker *c, const Block *block, const Instr *instr, const char *reason)
{
    Finding *finding = finding_add(c, SEVERITY_WARNING, FINDING_UNCHECKED, instr,
                                   "this is not an allocation of the input: %s", reason);
    finding->block = block;
    finding_tell(c, finding,
                 "The code was judged alone, so values and lanes are unchecked. The input must be "
                 "from the same compile, just before the first allocator, and the output from "
                 "before prologepilog.");
    c->input = NULL;
}

static bool refuse(Checker *c, const Block *block, const Instr *instr, const char *reason)
{
    refuse_input(c, block, instr, reason);
    return false;
}

/* A register that is live into `a` and not into `b`, or REG_NONE. */
static Reg live_only_into(const Block *a, const Block *b)
{
    FOR_EACH (wanted, a->live_ins) {
        bool shared = !reg_is_physical(wanted->reg);
        FOR_EACH (other, b->live_ins)
            shared =
                shared || (reg_is_physical(other->reg) && phys_overlap(wanted->reg, other->reg));
        if (!shared)
            return wanted->reg;
    }
    return REG_NONE;
}

/* Allocation may add registers to those that the function is given, but trades none for another. */
static bool arguments_match(Checker *c)
{
    const Block *entry = c->fn->blocks.items[0];
    Reg wanted = live_only_into(c->input->fn->blocks.items[0], entry);
    Reg found = live_only_into(entry, c->input->fn->blocks.items[0]);
    return !wanted || !found ||
           refuse(c, NULL, NULL,
                  arena_format(&c->arena,
                               "it is given %s on entry and the input %s, so they are from "
                               "different compiles",
                               phys_name(found).text, phys_name(wanted).text));
}

static bool graphs_match(Checker *c)
{
    const Function *input = c->input->fn;
    if (input->blocks.count != c->fn->blocks.count)
        return refuse(c, NULL, NULL,
                      arena_format(&c->arena, "it has %u block%s, and the input has %u",
                                   c->fn->blocks.count, plural(c->fn->blocks.count),
                                   input->blocks.count));
    if (input->subtarget.wave_size != c->fn->subtarget.wave_size)
        return refuse(c, NULL, NULL, "the wave sizes differ");
    FOR_BLOCKS (block, c->fn)
        if (!same_successors(block, input->blocks.items[block->index]))
            return refuse(c, block, NULL, "the block has other successors there");
    return true;
}

static void list_anchors(const Code *code, const Block *block, Numbers *anchors)
{
    anchors->count = 0;
    FOR_OPERATIONS (id, code, block)
        if (code_operation(code, id)->kind == DOES_ANCHOR && code_operation(code, id)->instr)
            vec_push(*anchors, id);
}

static bool alike(const Pairing *p, uint32_t wanted, uint32_t found)
{
    return wanted < p->wanted.count &&
           code_operation(p->c->input, p->wanted.items[wanted])->shape ==
               code_operation(p->c->code, p->found.items[found])->shape;
}

/* Among the dead anchors from `next` on and the first live one, prefers one that is as live as the
 * anchor being paired. Returns `wanted.count` if none has its opcode. */
static uint32_t choose_partner(Pairing *p, uint32_t next, uint32_t found)
{
    uint32_t dead = p->wanted.count;
    for (; next < p->wanted.count && !p->wanted_needed[p->wanted.items[next]]; next++) {
        if (dead == p->wanted.count && alike(p, next, found))
            dead = next;
        if (dead < p->wanted.count && !p->found_needed[p->found.items[found]])
            return dead;
    }
    return alike(p, next, found) ? next : dead;
}

/* Those of inline assembly name classes, which the allocator may change. */
static bool have_same_constants(const Instr *a, const Instr *b)
{
    if (a->opcode != b->opcode || instr_is(a, OP_INLINEASM))
        return true;
    for (unsigned i = 0; i < MIN(a->operand_count, b->operand_count); i++)
        if (a->operands[i].kind == OPERAND_IMM && b->operands[i].kind == OPERAND_IMM &&
            a->operands[i].imm != b->operands[i].imm)
            return false;
    return true;
}

static bool pair_block(Pairing *p, const Block *block)
{
    Checker *c = p->c;
    list_anchors(c->input, block, &p->wanted);
    list_anchors(c->code, block, &p->found);
    if (p->wanted.count > p->found.count && !p->wanted_needed) {
        p->wanted_needed = flow_needed(&c->arena, c->input_flow);
        p->found_needed = flow_needed(&c->arena, c->flow);
    }
    uint32_t next = 0;
    for (uint32_t i = 0; i < p->found.count; i++, next++) {
        if (p->wanted.count - next > p->found.count - i)
            next = choose_partner(p, next, i);
        const Instr *instr = code_operation(c->code, p->found.items[i])->instr;
        if (!alike(p, next, i))
            return refuse(c, block, instr,
                          arena_format(&c->arena, "the input has no %s here", instr->opcode->name));
        if (!c->request->trace && p->wanted.count == p->found.count &&
            !have_same_constants(code_operation(c->input, p->wanted.items[next])->instr, instr))
            return refuse(
                c, block, instr,
                arena_format(&c->arena, "the input's %s has other constants", instr->opcode->name));
        c->partners[p->found.items[i]] = p->wanted.items[next];
    }
    for (; next < p->wanted.count; next++) {
        const Instr *lost = code_operation(c->input, p->wanted.items[next])->instr;
        if (p->wanted_needed[p->wanted.items[next]])
            return refuse(c, block, NULL,
                          arena_format(&c->arena, "the input's %s is missing", lost->opcode->name));
    }
    return true;
}

/* The allocator only repeats the input's computations. One that it lacks may be a wrong remat, but
 * two different ones are another program. */
static bool computations_match(Checker *c)
{
    Map known = {0};
    FOR_EACH (op, c->input->operations)
        if (op->kind == DOES_PURE)
            *map_at(&known, op->shape) = true;
    const Operation *foreign[2] = {0};
    FOR_EACH (op, c->code->operations)
        if (op->kind == DOES_PURE && !foreign[1] && !(*map_at(&known, op->shape))++)
            foreign[foreign[0] != NULL] = op;
    map_free(&known);
    return !foreign[1] ||
           refuse(c, foreign[0]->block, foreign[0]->instr,
                  arena_format(&c->arena, "the input computes neither this %s nor the %s in bb.%u",
                               foreign[0]->instr->opcode->name, foreign[1]->instr->opcode->name,
                               foreign[1]->block->label));
}

void pair_anchors(Checker *c)
{
    if (!graphs_match(c) || (!c->request->trace && !arguments_match(c)))
        return;
    c->input_flow = flow_build(&c->arena, c->input, c->fn);
    c->partners = ARENA_ARRAY(&c->arena, OperationId, c->code->operations.count);
    for (OperationId id = 0; id < c->code->operations.count; id++)
        c->partners[id] = NO_OPERATION;

    Pairing p = {.c = c};
    bool paired = true;
    FOR_BLOCKS (block, c->fn)
        if (paired && block_facts(c->fn, block)->reachable && pace_goes_on(&c->pace, p.found.count))
            paired = pair_block(&p, block);
    if (paired && !c->request->trace)
        computations_match(c);
    vec_free(p.wanted);
    vec_free(p.found);
}
