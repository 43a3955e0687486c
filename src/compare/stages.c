/* The first stage at which two compiles part. Releases of LLVM spell the same code in different
 * ways, so flags, implicit operands, metadata and the numbers of virtual registers do not count. */
#include "base/map.h"
#include "base/memory.h"
#include "compare/parts.h"
#include "mir/print/print.h"
#include "mir/read/syntax.h"

#include <ctype.h>

/* ---- IR ---- */

static const char *end_of_word(const char *at, const char *end)
{
    while (at < end && (isalnum((uint8_t)*at) || *at == '_'))
        at++;
    return at;
}

/* The lines after its `define`; none if the module has no IR for it. */
static Lines ir_body(const Allocation *allocation)
{
    const Module *module = allocation_module(allocation);
    Lines rest = module_kind(module) == INPUT_IR ? source_lines(module_source(module)) : (Lines){0};
    const char *wanted = allocation->fn->name;
    size_t length = strlen(wanted);
    for (Lines line; lines_take(&rest, &line);) {
        const char *name =
            line_starts(line_trimmed(line), "define ") ? lines_find(line, "@") : NULL;
        if (!name)
            continue;
        name += 1 + (name[1] == '"');
        if (line_starts((Lines){name, line.end, 0}, wanted) && strchr("(\"", name[length]))
            return rest;
    }
    return (Lines){0};
}

/* Takes the next instruction, and returns its opcode; an empty one at the end of the body. */
static Lines take_ir_instruction(Lines *body, Lines *instruction)
{
    for (Lines line; lines_take(body, &line) && !line_starts(line = line_trimmed(line), "}");) {
        const char *equals = line_starts(line, "%") ? lines_find(line, " = ") : NULL;
        Lines opcode = {equals ? equals + strlen(" = ") : line.start, NULL, line.line};
        opcode.end = end_of_word(opcode.start, line.end);
        if (opcode.end == opcode.start || (opcode.end < line.end && *opcode.end != ' ') ||
            lines_find(line, "@llvm.dbg."))
            continue;
        const char *metadata = lines_find(line, ", !");
        *instruction = (Lines){line.start, metadata ? metadata : line.end, line.line};
        return opcode;
    }
    *body = *instruction = (Lines){"", "", 0};
    return (Lines){body->start, body->start, 0};
}

static bool ir_differs(AllocationComparison *comparison, Allocation *const allocations[SIDES])
{
    Lines bodies[SIDES] = {ir_body(allocations[0]), ir_body(allocations[1])};
    if (!bodies[0].start || !bodies[1].start)
        return false;
    Lines at[SIDES];
    for (;;) {
        Lines a = take_ir_instruction(&bodies[0], &at[0]);
        Lines b = take_ir_instruction(&bodies[1], &at[1]);
        size_t length = (size_t)(a.end - a.start);
        if (length != (size_t)(b.end - b.start) || memcmp(a.start, b.start, length) != 0)
            break;
        if (!length)
            return false;
    }
    for (unsigned side = 0; side < SIDES; side++)
        comparison->sides[side].first_difference =
            at[side].line ? arena_string(&comparison->arena, at[side].start,
                                         (size_t)(at[side].end - at[side].start))
                          : NULL;
    return true;
}

/* ---- Machine code ---- */

typedef struct {
    const Function *fn;
    const Instr *instr; /* NULL at the end */
    Map order;          /* of its virtual registers' first mentions, from 1 */
} Cursor;

/* Moves to `instr` or the first real instruction after it, from `block` on. */
static void settle(Cursor *cursor, const Block *block, const Instr *instr)
{
    while (block && (!instr || instr_is_debug(instr))) {
        if (instr) {
            instr = instr->next;
        } else {
            block = block_next(cursor->fn, block);
            instr = block ? block->first : NULL;
        }
    }
    cursor->instr = instr;
}

static uint32_t order_of(Cursor *cursor, Reg reg)
{
    uint32_t *order = map_at(&cursor->order, reg);
    if (!*order)
        *order = cursor->order.count;
    return *order;
}

static bool same_operand(Cursor cursors[SIDES], const Operand *a, const Operand *b)
{
    if (a->kind != b->kind)
        return false;
    /* The flags of inline assembly hold the numbers of register classes. */
    if (a->kind == OPERAND_IMM || a->kind == OPERAND_BLOCK)
        return a->imm == b->imm || strstr(a->instr->opcode->name, "INLINEASM");
    if (a->kind != OPERAND_REG)
        return true;
    if (a->subreg != b->subreg || !reg_is_virtual(a->reg) || !reg_is_virtual(b->reg))
        return a->subreg == b->subreg && a->reg == b->reg;
    return order_of(&cursors[0], a->reg) == order_of(&cursors[1], b->reg) &&
           function_vreg(cursors[0].fn, a->reg)->rc == function_vreg(cursors[1].fn, b->reg)->rc;
}

static unsigned explicit_operands(const Instr *instr)
{
    unsigned count = 0;
    while (count < instr->operand_count && !(instr->operands[count].flags & OPERAND_IMPLICIT))
        count++;
    return count;
}

/* The modifiers of an instruction in assembly are only in its text. Labels differ with the file. */
static bool same_text(const Cursor cursors[SIDES])
{
    Text texts[SIDES] = {0};
    for (const Cursor *cursor = cursors; cursor < cursors + SIDES; cursor++)
        if (function_input_kind(cursor->fn) != INPUT_ASSEMBLY ||
            instr_has(cursor->instr, OPCODE_BRANCH))
            return true;
    for (unsigned side = 0; side < SIDES; side++)
        print_instr(&texts[side], cursors[side].fn, cursors[side].instr, PRINT_BRIEF);
    bool same = strcmp(text_string(&texts[0]), text_string(&texts[1])) == 0;
    text_free(&texts[0]);
    text_free(&texts[1]);
    return same;
}

static bool same_instruction(Cursor cursors[SIDES])
{
    const Instr *a = cursors[0].instr;
    const Instr *b = cursors[1].instr;
    unsigned count = explicit_operands(a);
    bool same = a->block->index == b->block->index && count == explicit_operands(b) &&
                strcmp(a->opcode->name, b->opcode->name) == 0;
    for (unsigned i = 0; same && i < count; i++)
        same = same_operand(cursors, &a->operands[i], &b->operands[i]);
    return same && same_text(cursors);
}

static const char *describe_instruction(Arena *arena, const Cursor *cursor)
{
    if (!cursor->instr)
        return NULL;
    Text text = {0};
    text_format(&text, "bb.%u: ", cursor->instr->block->label);
    print_instr(&text, cursor->fn, cursor->instr, PRINT_BRIEF & ~(unsigned)PRINT_NO_CLASSES);
    const char *kept = arena_text(arena, text_string(&text));
    text_free(&text);
    return kept;
}

bool code_differs(AllocationComparison *comparison, const Function *first, const Function *second)
{
    Cursor cursors[SIDES] = {{.fn = first}, {.fn = second}};
    for (Cursor *cursor = cursors; cursor < cursors + SIDES; cursor++)
        if (cursor->fn->blocks.count)
            settle(cursor, cursor->fn->blocks.items[0], cursor->fn->blocks.items[0]->first);
    while (cursors[0].instr && cursors[1].instr && same_instruction(cursors))
        for (Cursor *cursor = cursors; cursor < cursors + SIDES; cursor++)
            settle(cursor, cursor->instr->block, cursor->instr->next);
    bool differs = cursors[0].instr || cursors[1].instr;
    for (unsigned side = 0; side < SIDES; side++) {
        if (differs && comparison)
            comparison->sides[side].first_difference =
                describe_instruction(&comparison->arena, &cursors[side]);
        map_free(&cursors[side].order);
    }
    return differs;
}

/* ---- The stages ---- */

/* The last step before the vector rounds; 0 if the trace has no rounds. */
static StepId end_of_sgpr_round(const Trace *trace)
{
    for (StepId step = 1; step <= trace_last_step(trace); step++)
        if (trace->steps.items[step].kind == STEP_ROUND &&
            trace->steps.items[step].round != ROUND_SGPR)
            return step - 1;
    return 0;
}

static bool sgpr_rounds_differ(AllocationComparison *comparison, Trace *const traces[SIDES])
{
    if (!end_of_sgpr_round(traces[0]) || !end_of_sgpr_round(traces[1]))
        return false;
    for (unsigned side = 0; side < SIDES; side++)
        trace_seek(traces[side], end_of_sgpr_round(traces[side]));
    bool differs = code_differs(comparison, traces[0]->fn, traces[1]->fn);
    for (unsigned side = 0; side < SIDES; side++)
        trace_seek(traces[side], trace_last_step(traces[side]));
    return differs;
}

static bool budgets_differ(const Budget *a, const Budget *b)
{
    return memcmp(a->registers, b->registers, sizeof a->registers) != 0 || a->stress != b->stress;
}

static bool figures_differ(const Resources *a, const Resources *b)
{
    return a->vgprs != b->vgprs || a->agprs != b->agprs || a->sgprs != b->sgprs ||
           a->vgpr_spills != b->vgpr_spills || a->sgpr_spills != b->sgpr_spills ||
           a->scratch_bytes != b->scratch_bytes || a->lds_bytes != b->lds_bytes ||
           a->occupancy != b->occupancy;
}

/* Compiles that part and come together again in the same code and figures do not differ. */
static PartingStage find_stage(AllocationComparison *comparison,
                               Allocation *const allocations[SIDES])
{
    const Allocation *a = allocations[0];
    const Allocation *b = allocations[1];
    const ComparedSide *sides = comparison->sides;
    if (!code_differs(comparison, a->fn, b->fn))
        return figures_differ(&sides[0].resources, &sides[1].resources) ? PARTS_AFTER_ALLOCATION
                                                                        : PARTS_NOWHERE;
    if (!comparison->has_costs)
        return PARTS_SOMEWHERE;
    if (code_differs(comparison, a->input, b->input))
        return ir_differs(comparison, allocations) ? PARTS_IN_IR : PARTS_IN_INPUT;
    if (budgets_differ(&a->fn->budget, &b->fn->budget))
        return PARTS_IN_BUDGET;
    return sgpr_rounds_differ(comparison, (Trace *const[]){a->trace, b->trace})
               ? PARTS_IN_SGPR_ROUND
               : PARTS_IN_VECTOR_ROUNDS;
}

void compare_stages(AllocationComparison *comparison, Allocation *const allocations[SIDES])
{
    comparison->stage = find_stage(comparison, allocations);
}

static const struct {
    const char *name, *words;
} stages[] = {
    [PARTS_NOWHERE] = {NULL, "nowhere"},
    [PARTS_IN_IR] = {"ir", "in the IR, before instruction selection"},
    [PARTS_IN_INPUT] = {"input", "before allocation, in the machine code"},
    [PARTS_IN_BUDGET] = {"budget", "at the budget, with the same code to allocate"},
    [PARTS_IN_SGPR_ROUND] = {"sgpr-round", "in the allocation of SGPRs, from the same code"},
    [PARTS_IN_VECTOR_ROUNDS] = {"vector-rounds", "in the allocation of VGPRs, from the same code"},
    [PARTS_AFTER_ALLOCATION] = {"after", "in their figures alone: the allocated code is the same"},
    [PARTS_SOMEWHERE] = {"unknown", "at a stage that allocated code does not show"},
};

const char *parting_stage_name(PartingStage stage)
{
    return stages[stage].name;
}

const char *parting_stage_words(PartingStage stage)
{
    return stages[stage].words;
}
