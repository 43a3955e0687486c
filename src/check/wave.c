#include "check/wave.h"

#include "base/memory.h"

#define EVERY_LANE (~(uint64_t)0)

static void fill(Tokens *tokens, uint32_t token)
{
    for (unsigned lane = 0; lane < MOST_LANES; lane++)
        tokens->in[lane] = token;
}

static void blend(Tokens *restrict to, const Tokens *restrict from, const Tokens *restrict selector)
{
    for (unsigned lane = 0; lane < MOST_LANES; lane++)
        to->in[lane] ^= (to->in[lane] ^ from->in[lane]) & selector->in[lane];
}

/* Shifts and additions only, which vectorise on any processor. */
static void stir(Tokens *restrict hash, const Tokens *restrict input)
{
    for (unsigned lane = 0; lane < MOST_LANES; lane++) {
        uint32_t mixed = hash->in[lane] + input->in[lane];
        mixed += mixed << 10;
        hash->in[lane] = mixed ^ mixed >> 6;
    }
}

Wave wave_new(const Code *code, const uint64_t *blanks)
{
    return (Wave){.code = code,
                  .blanks = blanks,
                  .cells = NEW_ARRAY(Tokens, code->cell_count),
                  .defined = NEW_ARRAY(uint64_t, code->cell_count),
                  .whole = NEW_ARRAY(uint64_t, code->cell_count),
                  .settled = NEW_ARRAY(uint32_t, code->cell_count),
                  .all = EVERY_LANE >> (MOST_LANES - code->fn->subtarget.wave_size)};
}

void wave_free(Wave *wave)
{
    free(wave->cells);
    free(wave->defined);
    free(wave->whole);
    free(wave->settled);
}

/* ---- Lane masks ---- */

static Mask read_mask(const Wave *wave, const Span *span)
{
    unsigned bits = wave->code->cell_bits;
    uint32_t part = UINT32_MAX >> (32 - bits);
    Mask mask = {0};
    for (unsigned i = 0; i < span->count && i * bits < MOST_LANES; i++) {
        mask.bits |= (uint64_t)(wave->cells[span->first + i].in[0] & part) << (i * bits);
        mask.settled |= (uint64_t)(wave->settled[span->first + i] & part) << (i * bits);
    }
    return mask;
}

static uint32_t mask_part(const Wave *wave, uint64_t mask, uint32_t index)
{
    unsigned bits = wave->code->cell_bits;
    return (uint32_t)(mask >> (index * bits % MOST_LANES)) & (UINT32_MAX >> (32 - bits));
}

Mask wave_mask_operand(const Wave *wave, const Operation *op, unsigned position)
{
    const Span *span = operation_span(wave->code, op, position);
    if (span)
        return read_mask(wave, span);
    bool is_number =
        position < op->instr->operand_count && op->instr->operands[position].kind == OPERAND_IMM;
    return is_number ? settled_mask((uint64_t)op->instr->operands[position].imm) : (Mask){0};
}

static void load_exec(Wave *wave)
{
    wave->exec = read_mask(wave, &wave->code->exec).bits & wave->all;
    FOR_CELLS (cell, &wave->code->exec)
        wave->settled[cell] = UINT32_MAX;
    for (unsigned lane = 0; lane < MOST_LANES; lane++)
        wave->selector.in[lane] = wave->exec >> lane & 1 ? UINT32_MAX : 0;
}

void wave_set_exec(Wave *wave, uint64_t exec)
{
    const Span *span = &wave->code->exec;
    FOR_CELLS (cell, span) {
        fill(&wave->cells[cell], mask_part(wave, exec, cell - span->first));
        wave->defined[cell] = EVERY_LANE;
    }
    load_exec(wave);
    wave->awake = wave->exec;
}

static void follow_exec(Wave *wave, OperationId id)
{
    const Operation *op = code_operation(wave->code, id);
    const Span *exec = &wave->code->exec;
    if (!operation_writes_cell(wave->code, op, exec->first) &&
        !operation_writes_cell(wave->code, op, exec->first + exec->count - 1))
        return;
    load_exec(wave);
    if (op->kind == DOES_WIDEN || wave->exec == wave->awake)
        return;
    wave->dozing = wave->awake & ~wave->exec;
    wave->awake = wave->exec;
    wave->mask_op = id;
}

void wave_start(Wave *wave, uint64_t exec)
{
    const Code *code = wave->code;
    memset(wave->defined, 0, code->cell_count * sizeof *wave->defined);
    memset(wave->settled, 0, code->cell_count * sizeof *wave->settled);
    memset(wave->whole, 0, code->cell_count * sizeof *wave->whole);
    for (Cell cell = 0; cell < code->cell_count; cell++) {
        bool physical = cell < code->physical_cells;
        /* An undefined scalar of the input may still steer a run, which must be repeatable. */
        if (code->mentioned[cell] && (physical || !code->is_input || code->scalar[cell]))
            fill(&wave->cells[cell], hash_mix(1, cell));
        if (physical)
            wave->defined[cell] = code->scalar[cell] ? EVERY_LANE : exec;
    }
    wave->write_count = 0;
    wave->dozing = wave->helpers = 0;
    wave->mask_op = NO_OPERATION;
    wave_set_exec(wave, exec);
}

/* ---- Reading and writing ---- */

uint64_t wave_reliable_lanes(const Wave *wave, const Span *read, Cell cell)
{
    if (read->undefined)
        return 0;
    return wave->defined[cell] & (read->scalar ? EVERY_LANE : wave->awake | wave->whole[cell]);
}

static void log_write(Wave *wave, OperationId id, Cell cell, uint32_t value, uint64_t lanes)
{
    WaveLog *log = wave->log;
    vec_push(log->writes, (LoggedWrite){.op = id,
                                        .cell = cell,
                                        .old = wave->cells[cell].in[log->lane],
                                        .value = value,
                                        .inputs = log->inputs.count,
                                        .reached = lanes >> log->lane & 1,
                                        .asleep = !(wave->awake >> log->lane & 1),
                                        .helper = wave->helpers >> log->lane & 1,
                                        .exec_zero = !wave->exec,
                                        .mask = wave->mask_op});
}

static void write_cell(Wave *wave, OperationId id, const Span *span, Cell cell, const Tokens *value,
                       uint64_t defined)
{
    bool unmasked = span->scalar || code_operation(wave->code, id)->whole_wave;
    uint64_t lanes = unmasked ? EVERY_LANE : wave->exec;
    wave->write_count++;
    if (wave->log)
        log_write(wave, id, cell, value->in[wave->log->lane], lanes);
    if (unmasked || lanes == EVERY_LANE)
        wave->cells[cell] = *value;
    else if (lanes)
        blend(&wave->cells[cell], value, &wave->selector);
    wave->defined[cell] = (wave->defined[cell] & ~lanes & ~wave->helpers) | (defined & lanes);
    wave->whole[cell] = lanes & ~wave->awake;
    wave->settled[cell] = 0;
}

static void undefine(Wave *wave, const Span *span)
{
    FOR_CELLS (cell, span) {
        wave->defined[cell] &= span->scalar ? 0 : ~(wave->exec | wave->helpers);
        wave->whole[cell] = 0;
        wave->settled[cell] = 0;
    }
}

/* ---- Operations ---- */

static void execute_move(Wave *wave, OperationId id, const Span *to, const Span *from)
{
    for (uint32_t step = 0; step < to->count; step++) {
        /* The two may overlap. */
        uint32_t i = to->first > from->first ? to->count - 1 - step : step;
        Tokens value = wave->cells[from->first + i];
        uint32_t settled = wave->settled[from->first + i];
        write_cell(wave, id, to, to->first + i, &value,
                   wave_reliable_lanes(wave, from, from->first + i));
        wave->settled[to->first + i] = settled;
    }
}

static void execute_lane_write(Wave *wave, OperationId id, const Span *to, const Span *from)
{
    unsigned lane = code_operation(wave->code, id)->lane;
    uint64_t bit = (uint64_t)1 << lane;
    for (uint32_t i = 0; i < to->count; i++) {
        Cell cell = to->first + i;
        uint32_t value = wave->cells[from->first + i].in[0];
        wave->write_count++;
        if (wave->log)
            log_write(wave, id, cell, value, bit);
        wave->cells[cell].in[lane] = value;
        wave->defined[cell] &= ~bit;
        wave->defined[cell] |= wave_reliable_lanes(wave, from, from->first + i) & bit;
        wave->whole[cell] |= bit;
    }
}

static void execute_lane_read(Wave *wave, OperationId id, const Span *to, const Span *from)
{
    unsigned lane = code_operation(wave->code, id)->lane;
    for (uint32_t i = 0; i < to->count; i++) {
        Tokens value;
        fill(&value, wave->cells[from->first + i].in[lane]);
        bool reliable = wave_reliable_lanes(wave, from, from->first + i) >> lane & 1;
        write_cell(wave, id, to, to->first + i, &value, reliable ? EVERY_LANE : 0);
    }
}

static void write_mask(Wave *wave, OperationId id, const Span *span, Mask mask)
{
    FOR_CELLS (cell, span) {
        Tokens value;
        fill(&value, mask_part(wave, mask.bits, cell - span->first));
        write_cell(wave, id, span, cell, &value, EVERY_LANE);
        wave->settled[cell] = mask_part(wave, mask.settled, cell - span->first);
    }
}

static void execute_widening(Wave *wave, OperationId id, const Operation *op)
{
    Mask lanes = instr_is(op->instr, OP_ENTER_STRICT_WQM)
                     ? logic_apply(LOGIC_QUADS, settled_mask(wave->exec), (Mask){0})
                     : (Mask){wave->all, 0};
    FOR_WRITES (span, wave->code, op)
        write_mask(wave, id, span, lanes);
}

/* Its result is a hash of its inputs, so a remat gives what the original gave. */
static void execute_pure(Wave *wave, OperationId id, const Operation *op)
{
    const Span *to = operation_writes(wave->code, op);
    if (to->scalar && !op->read_count && op->instr->operand_count > 1 &&
        op->instr->operands[1].kind == OPERAND_IMM && instr_logic(op->instr).kind == LOGIC_MOVE) {
        write_mask(wave, id, to, wave_mask_operand(wave, op, 1));
        return;
    }
    Tokens hash;
    fill(&hash, op->shape);
    uint64_t defined = EVERY_LANE;
    FOR_READS (span, wave->code, op) {
        uint64_t blanks = wave->blanks ? wave->blanks[span - wave->code->spans.items] : 0;
        FOR_CELLS (cell, span) {
            bool blank = blanks >> (cell - span->first) % 64 & 1;
            if (wave->log)
                vec_push(wave->log->inputs, blank ? 0 : wave->cells[cell].in[wave->log->lane]);
            if (blank)
                continue;
            stir(&hash, &wave->cells[cell]);
            defined &= wave_reliable_lanes(wave, span, cell);
        }
    }
    FOR_CELLS (cell, to) {
        Tokens value;
        fill(&value, hash_mix(1, result_key(op, to, cell)));
        stir(&value, &hash);
        write_cell(wave, id, to, cell, &value, defined);
    }
}

void wave_execute(Wave *wave, OperationId id)
{
    const Operation *op = code_operation(wave->code, id);
    const Span *to = operation_writes(wave->code, op);
    const Span *from = operation_reads(wave->code, op);
    switch (op->kind) {
    case DOES_MOVE:
        execute_move(wave, id, to, from);
        break;
    case DOES_LANE_WRITE:
        execute_lane_write(wave, id, to, from);
        break;
    case DOES_LANE_READ:
        execute_lane_read(wave, id, to, from);
        break;
    case DOES_UNDEFINE:
        FOR_WRITES (span, wave->code, op)
            undefine(wave, span);
        break;
    case DOES_WIDEN:
        execute_widening(wave, id, op);
        break;
    default:
        execute_pure(wave, id, op);
    }
    follow_exec(wave, id);
}

void wave_execute_anchor(Wave *wave, OperationId id, const Outcome *outcome)
{
    const Code *code = wave->code;
    const Operation *op = code_operation(code, id);
    FOR_WRITES (span, code, op) {
        if (span_has(&code->exec, span->first)) {
            write_mask(
                wave, id, span,
                settled_mask(outcome->exec >> (span->first - code->exec.first) * code->cell_bits));
        } else if (span->position == NO_POSITION && code->is_input) {
            undefine(wave, span);
        } else if (span->scalar && outcome->is_mask) {
            write_mask(wave, id, span, outcome->mask);
        } else {
            FOR_CELLS (cell, span) {
                Tokens value;
                fill(&value, hash_mix(outcome->token, result_key(op, span, cell)));
                write_cell(wave, id, span, cell, &value, EVERY_LANE);
            }
        }
    }
    follow_exec(wave, id);
}
