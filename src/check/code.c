#include "check/code.h"

#include "base/memory.h"
#include "check/cells.h"
#include "check/meaning.h"
#include "check/slots.h"
#include "exec/writes.h"
#include "mir/read/module.h"

enum {
    FIRST_SAVED_SGPR = 30
};

typedef VEC(Span) Spans;

typedef struct {
    Arena *arena;
    Code *code;
    const Block *block;
    Spans writes, reads; /* of the operation being built */
    RegMask clobbers_of; /* the last call's mask, which most calls share */
    Spans clobbers;
} Lowering;

static void emit(Lowering *l, const Instr *instr, OperationKind kind)
{
    Code *code = l->code;
    Operation op = {.instr = instr,
                    .block = l->block,
                    .kind = (uint8_t)kind,
                    .first_span = code->spans.count,
                    .write_count = (uint16_t)l->writes.count,
                    .read_count = (uint16_t)MIN(l->reads.count, UINT16_MAX)};
    if (instr && kind >= DOES_WIDEN)
        op.shape = instr_shape(instr, kind);
    if (instr && kind == DOES_PURE)
        op.ordinal = instr_load_offset(instr) / (code->cell_bits / 8);
    if (instr && (kind == DOES_LANE_READ || kind == DOES_LANE_WRITE))
        op.lane = (uint8_t)(instr->operands[2].imm & (code->fn->subtarget.wave_size - 1));
    op.whole_wave = kind == DOES_LANE_WRITE ||
                    (instr && (instr_has(instr, OPCODE_SGPR_SPILL | OPCODE_WWM_SPILL) ||
                               instr_is(instr, OP_WWM_COPY)));
    FOR_EACH (span, l->writes)
        vec_push_in(l->arena, code->spans, *span);
    FOR_EACH (span, l->reads)
        vec_push_in(l->arena, code->spans, *span);
    vec_push_in(l->arena, code->operations, op);
    l->writes.count = l->reads.count = 0;
}

static void emit_transfer(Lowering *l, const Instr *instr, OperationKind kind, Span to, Span from)
{
    to.count = from.count = MIN(to.count, from.count);
    vec_push(l->writes, to);
    vec_push(l->reads, from);
    if (kind == DOES_LANE_WRITE) {
        Span carrier = to;
        carrier.position = NO_POSITION;
        vec_push(l->reads, carrier);
    }
    emit(l, instr, kind);
}

static void lower_transfer(Lowering *l, const Instr *instr, OperationKind kind)
{
    const Operand *first = instr->operands;
    if (operand_is_register(first) && operand_is_register(first + 1))
        emit_transfer(l, instr, kind, operand_span(l->code, first),
                      operand_span(l->code, first + 1));
}

static void lower_slot_access(Lowering *l, const Instr *instr, SlotAccess access)
{
    const Code *code = l->code;
    const Cell *cells = &code->slot_cells[access.slot];
    Cell first = cells[0] + access.offset * 8 / code->cell_bits;
    if (!operand_is_register(instr->operands) || first >= cells[1])
        return;
    Span reg = operand_span(code, instr->operands);
    Span memory = {.first = first, .count = cells[1] - first, .position = 1};
    /* A 16-bit access names all of the register that it moves half of. */
    if (access.bytes && access.bytes * 8 == code->cell_bits && reg.count > 1) {
        reg.first += strstr(instr->opcode->name, "_HI") != NULL;
        reg.count = 1;
    }
    if (operand_is_def(instr->operands))
        emit_transfer(l, instr, DOES_MOVE, reg, memory);
    else
        emit_transfer(l, instr, DOES_MOVE, memory, reg);
}

static bool covers_any(const Spans *spans, Span outer, bool strictly)
{
    FOR_EACH (span, *spans)
        if (span->position != NO_POSITION && span_has(&outer, span->first) &&
            span->first + span->count <= outer.first + outer.count &&
            (!strictly || span->count < outer.count))
            return true;
    return false;
}

/* Beside a real result, the rewriter lists the parts of its tuple that are live but undefined. */
static bool is_marker_def(const Operand *op)
{
    const Instr *instr = op->instr;
    return instr->opcode->def_count && !instr_has(instr, OPCODE_CALL | OPCODE_UNKNOWN) &&
           reg_is_physical(op->reg) && !op->was && !reg_is_exec(op->reg) &&
           op->reg != special_regs.scc;
}

/* Leaves out the implicit operands that only keep the liveness of a tuple right. */
static void gather_operands(Lowering *l, const Instr *instr)
{
    unsigned declared = instr->opcode->implicit_def_count + instr->opcode->implicit_use_count;
    unsigned implicit_seen = 0;
    FOR_OPERANDS (op, instr) {
        if (!operand_is_register(op))
            continue;
        Span span = operand_span(l->code, op);
        bool extra = (op->flags & OPERAND_IMPLICIT) && implicit_seen++ >= declared;
        if (operand_is_def(op)) {
            if (!extra || !(is_marker_def(op) || covers_any(&l->writes, span, false)))
                vec_push(l->writes, span);
        } else if (!extra ||
                   !(covers_any(&l->writes, span, true) || covers_any(&l->reads, span, true))) {
            vec_push(l->reads, span);
        }
    }
}

static void add_cell(Spans *spans, const Code *code, Cell cell)
{
    Span *last = spans->count ? &vec_last(*spans) : NULL;
    if (last && last->position == NO_POSITION && last->scalar == code->scalar[cell] &&
        last->first + last->count >= cell && last->first <= cell)
        last->count = cell + 1 - last->first;
    else
        vec_push(*spans, (Span){cell, 1, NO_POSITION, code->scalar[cell], false});
}

static bool is_default_convention(RegMask mask)
{
    return regmask_preserves(mask, phys_tuple(BANK_SGPR, FIRST_SAVED_SGPR, 1)) &&
           !regmask_preserves(mask, phys_tuple(BANK_SGPR, FIRST_SAVED_SGPR - 1, 1));
}

/* Masks do not list exec, the mode and the like, which every function leaves as it found them. */
static bool call_clobbers(const Code *code, RegMask mask, Reg phys)
{
    /* Before LLVM 21 the same name stood for a mask that keeps every SGPR from s30 up. */
    if (!code->is_replay && phys_info(phys)->bank == BANK_SGPR &&
        phys_info(phys)->index >= FIRST_SAVED_SGPR && is_default_convention(mask))
        return false;
    /* Frame lowering may leave the scratch descriptor in s[0:3], which no callee then changes. */
    if (code->fn->info.scratch_rsrc && phys_overlap(phys, code->fn->info.scratch_rsrc))
        return false;
    bool tracked = phys_info(phys)->bank != BANK_SPECIAL || phys == special_regs.scc ||
                   phys_overlap(phys, special_regs.vcc);
    return tracked && !regmask_preserves(mask, phys);
}

static void gather_clobbers(Lowering *l, RegMask mask)
{
    const Code *code = l->code;
    if (mask != l->clobbers_of) {
        l->clobbers_of = mask;
        l->clobbers.count = 0;
        for (Unit unit = 0; unit < unit_count; unit++)
            if (code->mentioned[code->unit_cells[unit]] &&
                call_clobbers(code, mask, unit_register(unit)))
                add_cell(&l->clobbers, code, code->unit_cells[unit]);
    }
    FOR_EACH (span, l->clobbers)
        vec_push(l->writes, *span);
}

/* Code that is out of sight may read any vector cell below `end`. */
static void gather_unseen_reads(Lowering *l, Cell end)
{
    for (Cell cell = 0; cell < end; cell++)
        if (l->code->mentioned[cell] && !l->code->scalar[cell])
            add_cell(&l->reads, l->code, cell);
}

static void lower_computation(Lowering *l, const Instr *instr, OperationKind kind)
{
    InputKind input = function_input_kind(l->code->fn);
    /* A dump cuts register masks short, so what the reader puts in their place is a guess. */
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_REGMASK && op->mask && input != INPUT_DUMP)
            gather_clobbers(l, op->mask);
    gather_operands(l, instr);
    /* Assembly does not say which registers hold arguments and results. */
    if (input == INPUT_ASSEMBLY &&
        (instr_has(instr, OPCODE_CALL) || opcode_starts(instr, "S_SETPC") ||
         opcode_starts(instr, "S_SWAPPC")))
        gather_unseen_reads(l, l->code->physical_cells);
    if (kind == DOES_PURE && l->writes.count != 1)
        kind = DOES_ANCHOR;
    /* A remat runs under another mask than its original. */
    for (uint32_t i = l->reads.count; kind == DOES_PURE && i-- > 0;)
        if (l->reads.items[i].first == l->code->exec.first &&
            (instr->operands[l->reads.items[i].position].flags & OPERAND_IMPLICIT))
            vec_remove(l->reads, i, 1);
    emit(l, instr, kind);
}

static void lower_widening(Lowering *l, const Instr *instr)
{
    /* With no sgprForEXECCopy, LLVM saves exec in $noreg. The frame check tells of that. */
    if (!operand_is_register(instr->operands))
        return;
    Span saved = operand_span(l->code, instr->operands);
    if (saved.first != l->code->exec.first)
        emit_transfer(l, instr, DOES_MOVE, saved, l->code->exec);
    Span exec = l->code->exec;
    exec.position = 0;
    vec_push(l->writes, exec);
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && op->reg == special_regs.scc)
            vec_push(l->writes, operand_span(l->code, op));
    emit(l, instr, DOES_WIDEN);
}

static void lower_undefining(Lowering *l, const Instr *instr)
{
    /* A KILL with a def is what is left of a copy to the same register, whose value stays. */
    if (!instr->operand_count || !operand_is_def(instr->operands) ||
        !operand_is_register(instr->operands))
        return;
    if (instr_is(instr, OP_KILL) && reg_is_physical(instr->operands[0].reg))
        return;
    vec_push(l->writes, operand_span(l->code, instr->operands));
    emit(l, instr, DOES_UNDEFINE);
}

/* `undef %1.sub0 = ...` also ends the other parts of %1. */
static void lower_undefined_rest(Lowering *l, const Instr *instr, const Operand *def)
{
    const Cell *cells = &l->code->vreg_cells[vreg_index(def->reg)];
    for (Cell cell = cells[0]; cell < cells[1]; cell++) {
        bool written = false;
        FOR_OPERANDS (op, instr) {
            if (op->reg == def->reg && operand_is_def(op) && op->subreg) {
                Span span = operand_span(l->code, op);
                written |= span_has(&span, cell);
            }
        }
        if (!written)
            add_cell(&l->writes, l->code, cell);
    }
    emit(l, instr, DOES_UNDEFINE);
}

static void lower_instr(Lowering *l, const Instr *instr)
{
    if (instr_has(instr, OPCODE_DEBUG | OPCODE_LABEL) || instr_is(instr, OP_BUNDLE))
        return;
    OperationKind kind = instr_operation_kind(instr);
    SlotAccess access = instr_slot_access(l->code->fn, instr);
    if (access.slot != NO_FRAME_OBJECT)
        lower_slot_access(l, instr, access);
    else if (kind == DOES_UNDEFINE)
        lower_undefining(l, instr);
    else if (kind == DOES_WIDEN)
        lower_widening(l, instr);
    else if (kind == DOES_PURE || kind == DOES_ANCHOR)
        lower_computation(l, instr, kind);
    else
        lower_transfer(l, instr, kind);
    FOR_OPERANDS (op, instr)
        if (reg_is_virtual(op->reg) && operand_is_def(op) && op->subreg &&
            (op->flags & OPERAND_UNDEF))
            lower_undefined_rest(l, instr, op);
}

/* An excerpt can also be left by a branch to a label that it lacks. */
static bool leaves_excerpt(const Function *fn, const Block *block)
{
    if (!function_is_cut(fn))
        return false;
    const Instr *last = block->last;
    if (last && instr_has(last, OPCODE_BRANCH) && last->operand_count &&
        last->operands[0].kind != OPERAND_BLOCK)
        return true;
    return !(last && instr_has(last, OPCODE_RETURN)) &&
           (!block->successors.count ||
            (!block_next(fn, block) && !(last && instr_has(last, OPCODE_BARRIER))));
}

Code *code_lower(Arena *arena, const Function *fn, CodeOptions options, Pace *pace)
{
    Code *code = ARENA_NEW(arena, Code);
    *code = (Code){.fn = fn,
                   .pace = pace,
                   .is_input = options.is_input,
                   .is_replay = options.is_replay,
                   .cell_bits = options.halves ? 16 : 32};
    cells_number(arena, code);

    Lowering l = {.arena = arena, .code = code};
    code->block_starts = ARENA_ARRAY(arena, OperationId, fn->blocks.count + 1);
    vec_reserve_in(arena, code->operations, fn->instr_count + 1);
    vec_reserve_in(arena, code->spans, 3 * (size_t)fn->instr_count + 1);
    FOR_BLOCKS (block, fn) {
        l.block = block;
        FOR_INSTRS (instr, block)
            if (pace_goes_on(pace, 1))
                lower_instr(&l, instr);
        if (leaves_excerpt(fn, block)) {
            gather_unseen_reads(&l, code->cell_count);
            emit(&l, NULL, DOES_ANCHOR);
        }
        code->block_starts[block->index + 1] = code->operations.count;
    }
    vec_free(l.writes);
    vec_free(l.reads);
    vec_free(l.clobbers);
    return code;
}
