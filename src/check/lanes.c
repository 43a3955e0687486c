/* Makes the lane runs, and traces each wrong read back to the write at fault. */
#include "base/memory.h"
#include "check/lane_run.h"

enum {
    FEWEST_RUNS = 3,
    MOST_RUNS = 96,
    WORK_PER_OPERATION = 6, /* runs stop once they have executed this many times the code */
    WORK_ALLOWANCE = 16000, /* and this much more, which gives small functions many runs */
    /* Where only a lane run can decide, it has to find one path among many. */
    MOST_DECIDING_RUNS = 256,
    DECIDING_ALLOWANCE = 300000,
    MOST_WATCHES = 16,
    MOST_WITNESSES = 256,
};

/* How well a write explains a wrong value, from worst to best. */
typedef enum {
    BLAME_NONE,
    BLAME_LAST_WRITE,
    BLAME_OVERWRITE,     /* it replaced the right value */
    BLAME_MISSED,        /* it would have brought the right value, but the lane was off */
    BLAME_WHOLE_WAVE,    /* it wrote a lane that was off, whose value was wrong already */
    BLAME_SLEEPING_LANE, /* it replaced the right value of a lane that was off */
    BLAME_PENDING_LANE,  /* a waterfall's header made it, in a lane that then sat out the trip */
    BLAME_MISSED_IN_WINDOW,
} Blame;

typedef struct {
    LaneRun run;
    WaveLog wanted, found;
    bool logged; /* the logs are of the current run */
    uint32_t watches, witnesses;
    bool gave_up;
} Tracer;

/* A wrong value on its way back from the witness to its cause. */
typedef struct {
    Cell cell;
    uint32_t right; /* the token that should be there */
    unsigned lane;
    uint32_t input_time;
    OperationId read; /* the earliest computation that read it */
    bool spill_lane;  /* it is a scalar that is kept in `lane` */
    bool slept;       /* the lane was off at some time while the value lay in `cell` */
    Blame blame;
    LoggedWrite culprit;
} Trail;

static bool watch(Tracer *t, unsigned lane)
{
    if (t->logged && t->found.lane == lane)
        return true;
    if (t->watches++ >= MOST_WATCHES) {
        t->gave_up = true;
        return false;
    }
    t->wanted.lane = t->found.lane = lane;
    lane_run_watch(&t->run, &t->wanted, &t->found);
    t->logged = true;
    t->gave_up |= t->run.c->pace.cancelled;
    return !t->gave_up;
}

/* Whether a helper lane is off for a stretch of its own path, after which it comes back. */
static bool is_outside_wqm(const Checker *c, const LoggedWrite *write)
{
    if (!write->helper || write->mask == NO_OPERATION)
        return false;
    Logic logic = instr_logic(code_operation(c->code, write->mask)->instr);
    return logic.kind == LOGIC_AND && logic.saves_exec;
}

static Blame blame_for(const Checker *c, const Trail *trail, const LoggedWrite *write)
{
    const Operation *op = code_operation(c->code, write->op);
    bool was_right = write->old == trail->right;
    if (write->reached && trail->slept && header_clobber_by(c, write->op))
        return BLAME_PENDING_LANE;
    if (write->reached && write->asleep && !trail->spill_lane && !c->code->scalar[write->cell])
        return was_right ? BLAME_SLEEPING_LANE : BLAME_WHOLE_WAVE;
    /* A lane that stays awake sees what the wave's path does, which Values has found right. */
    if (write->reached)
        return was_right && (trail->slept || trail->spill_lane) ? BLAME_OVERWRITE
                                                                : BLAME_LAST_WRITE;
    if (op->kind != DOES_MOVE && op->kind != DOES_PURE)
        return BLAME_NONE;
    if (c->window_of && c->window_of[write->op] != NO_WINDOW)
        return BLAME_MISSED_IN_WINDOW;
    return write->value == trail->right || (op->kind == DOES_MOVE && is_outside_wqm(c, write))
               ? BLAME_MISSED
               : BLAME_NONE;
}

/* Finds the execution of the input that made the right token, and moves the trail to the first
 * operand in which `write` differs from it. */
static bool follow_computation(const Tracer *t, Trail *trail, const LoggedWrite *write)
{
    const Checker *c = t->run.c;
    const Operation *op = code_operation(c->code, write->op);
    const LoggedWrite *model = NULL;
    while (!model && trail->input_time > 0) {
        const LoggedWrite *made = &t->wanted.writes.items[--trail->input_time];
        const Operation *maker = code_operation(c->input, made->op);
        if (made->reached && made->value == trail->right && maker->kind == DOES_PURE)
            model = made;
    }
    uint32_t left = 0;
    FOR_READS (span, c->code, op)
        left += span->count;
    const Operation *maker = model ? code_operation(c->input, model->op) : NULL;
    /* A write to a sleeping lane that the input does not make is the fault, whatever it reads. */
    if (!maker || maker->shape != op->shape || model->inputs < left ||
        (write->asleep && maker->block->index != op->block->index))
        return false;
    FOR_READS (span, c->code, op) {
        FOR_CELLS (cell, span) {
            uint32_t right = t->wanted.inputs.items[model->inputs - left];
            if (t->found.inputs.items[write->inputs - left--] == right)
                continue;
            *trail = (Trail){cell, right, trail->lane, trail->input_time, .read = write->op};
            return true;
        }
    }
    return false;
}

/* Moves the trail past a write that reached its lane. False if the trail ends there. */
static bool follow(Tracer *t, Trail *trail, LoggedWrite write)
{
    const Code *code = t->run.c->code;
    const Operation *op = code_operation(code, write.op);
    /* After a missed write, what is found further up is just the register's older value. */
    if (op->kind == DOES_PURE)
        return write.old != trail->right && trail->blame != BLAME_MISSED &&
               follow_computation(t, trail, &write);
    if (op->kind > DOES_LANE_READ)
        return false;
    trail->slept = false;
    trail->cell += operation_reads(code, op)->first - operation_writes(code, op)->first;
    if (op->kind != DOES_LANE_READ)
        return true;
    trail->lane = op->lane;
    trail->spill_lane = true;
    return watch(t, op->lane);
}

static Trail trace_back(Tracer *t, const Witness *witness, unsigned lane)
{
    Trail trail = {witness->cell, witness->wanted.in[lane], lane, witness->input_time,
                   .read = witness->op};
    for (uint32_t time = witness->time; time-- > 0 && trail.blame < BLAME_PENDING_LANE;) {
        const LoggedWrite *write = &t->found.writes.items[time];
        trail.slept |= write->asleep;
        if (write->cell != trail.cell)
            continue;
        Blame blame = blame_for(t->run.c, &trail, write);
        if (blame > trail.blame) {
            trail.blame = blame;
            trail.culprit = *write;
        }
        if (write->reached && !follow(t, &trail, *write))
            break;
    }
    return trail;
}

/* ---- Findings ---- */

static void convict_window(Checker *c, const Trail *trail, uint64_t lanes)
{
    Window *window = &c->windows.items[c->window_of[trail->culprit.op]];
    if (window->verdict == WINDOW_HARMFUL)
        return;
    if (window->write != trail->culprit.op || window->read == NO_OPERATION)
        window->read = trail->read;
    window->verdict = WINDOW_HARMFUL;
    window->write = trail->culprit.op;
    window->lanes = lanes;
}

static Finding *add_missed_write(Checker *c, const Trail *trail, const Operation *op,
                                 const char *target)
{
    const char *noun = operation_noun(op);
    FindingKind kind = trail->culprit.exec_zero ? FINDING_EXEC_ZERO : FINDING_LOST_LANES;
    if (finding_exists(c, FINDING_EXEC_ZERO, op->instr) ||
        finding_exists(c, FINDING_LOST_LANES, op->instr))
        return NULL;
    Finding *finding =
        finding_add(c, SEVERITY_ERROR, kind, op->instr, "%s %s", noun,
                    kind == FINDING_EXEC_ZERO ? "runs with exec = 0" : "misses lanes that need it");
    if (trail->spill_lane)
        finding_tell(c, finding,
                     "%s to %s obeys exec, but lane %u holds a spilled SGPR and is off.", noun,
                     target, trail->lane);
    else if (trail->culprit.helper)
        finding_tell(c, finding,
                     "%s to %s runs outside whole-quad mode, so it misses the helper lanes, and "
                     "the value feeds a derivative.",
                     noun, target);
    else
        finding_tell(c, finding, "%s to %s would bring the right value, but some lanes are off.",
                     noun, target);
    return finding;
}

static Finding *add_overwrite(Checker *c, const Trail *trail, const Operation *op,
                              const char *target)
{
    const char *noun = operation_noun(op);
    if (finding_exists(c, FINDING_CLOBBERED_LANES, op->instr))
        return NULL;
    Finding *finding = finding_add(c, SEVERITY_ERROR, FINDING_CLOBBERED_LANES, op->instr,
                                   "%s destroys a value that lanes still keep in %s", noun, target);
    if (trail->blame >= BLAME_WHOLE_WAVE)
        finding_tell(c, finding,
                     "%s runs with all lanes on, so it also writes %s in lanes that are waiting "
                     "outside the region. Liveness follows the wave's path, on which the register "
                     "is free here.",
                     noun, target);
    else if (trail->spill_lane)
        finding_tell(c, finding, "Lane %u of %s holds a spilled SGPR.", trail->lane, target);
    else
        finding_tell(c, finding,
                     "On the wave's own path %s looks free here, but some lanes sleep through the "
                     "code that would give it a new value, and still need the old one.",
                     target);
    return finding;
}

static void report(Checker *c, const Trail *trail, uint64_t lanes)
{
    const Operation *read = code_operation(c->code, trail->read);
    if (trail->blame <= BLAME_LAST_WRITE) {
        if (finding_exists(c, FINDING_WRONG_VALUE, read->instr))
            return;
        Finding *finding =
            finding_add(c, SEVERITY_ERROR, FINDING_WRONG_VALUE, read->instr,
                        "%s reads a wrong value in some lanes", read->instr->opcode->name);
        finding_tell_lanes(c, finding, lanes);
        if (trail->blame == BLAME_LAST_WRITE)
            finding_add_part(c, finding, PART_WRITE,
                             code_operation(c->code, trail->culprit.op)->instr,
                             "the last write that reaches them");
        finding_add_part(c, finding, PART_READ, read->instr, "the read");
        return;
    }
    const Operation *op = code_operation(c->code, trail->culprit.op);
    const Span *written = operation_writes(c->code, op);
    while (!span_has(written, trail->culprit.cell))
        written++;
    RegName target = span_name(c->code, op, written);
    Finding *finding = trail->blame == BLAME_MISSED ? add_missed_write(c, trail, op, target.text)
                                                    : add_overwrite(c, trail, op, target.text);
    if (!finding)
        return;
    finding_tell(c, finding, "The value is next needed in bb.%u.", read->block->label);
    finding_tell_lanes(c, finding, lanes);
    finding_add_part(c, finding, PART_WRITE, op->instr, operation_noun(op));
    if (trail->culprit.mask != NO_OPERATION)
        finding_add_part(c, finding, PART_MASK, code_operation(c->code, trail->culprit.mask)->instr,
                         "the program's mask");
    finding_add_part(c, finding, PART_READ, read->instr, "the read");
}

static bool confirms_doubt(Checker *c, const Trail *trail, const Witness *witness)
{
    bool confirmed = false;
    FOR_EACH (doubt, c->doubts) {
        Finding *finding = &c->findings->list.items[doubt->finding];
        if (doubt->read != trail->read && doubt->read != witness->op)
            continue;
        if (finding->severity != SEVERITY_ERROR)
            finding_tell_lanes(c, finding, witness->lanes);
        finding->severity = SEVERITY_ERROR;
        confirmed = true;
    }
    return confirmed;
}

static void explain_witness(Tracer *t, const Witness *witness)
{
    bool lane_serves = t->logged && (witness->lanes >> t->found.lane & 1);
    unsigned lane = lane_serves ? t->found.lane : (unsigned)__builtin_ctzll(witness->lanes);
    t->gave_up |= t->witnesses++ >= MOST_WITNESSES || !pace_goes_on(&t->run.c->pace, witness->time);
    if (t->gave_up || !watch(t, lane))
        return;
    Trail trail = trace_back(t, witness, lane);
    if (trail.blame == BLAME_MISSED_IN_WINDOW)
        convict_window(t->run.c, &trail, witness->lanes);
    else if (trail.blame == BLAME_PENDING_LANE)
        report_header_clobber(t->run.c, header_clobber_by(t->run.c, trail.culprit.op),
                              witness->lanes);
    else if (!confirms_doubt(t->run.c, &trail, witness) && !t->gave_up)
        report(t->run.c, &trail, witness->lanes);
}

static bool tells_lanes_apart(const Code *code)
{
    FOR_EACH (op, code->operations)
        if (operation_writes_cell(code, op, code->exec.first) || op->kind == DOES_LANE_WRITE)
            return true;
    return false;
}

/* Agreeing with the input proves nothing about spill code that the input has too. */
static bool is_acquitted(const Checker *c, const Window *window)
{
    if (window->verdict != WINDOW_SUSPECT || !window->passed_with_lanes_off)
        return false;
    const Instr *write = code_operation(c->code, window->write)->instr;
    FOR_INSTRS (instr, c->input->fn->blocks.items[window->block->index])
        if (instr->opcode == write->opcode && instr_has(instr, OPCODE_ANY_SPILL))
            return false;
    return true;
}

static bool is_undecided(const Checker *c)
{
    FOR_EACH (doubt, c->doubts)
        if (c->findings->list.items[doubt->finding].severity != SEVERITY_ERROR)
            return true;
    FOR_EACH (window, c->windows)
        if (window->verdict == WINDOW_SUSPECT)
            return true;
    return c->header_clobbers.count && !c->findings->list.count;
}

static bool needs_another_run(const Tracer *t, uint32_t runs)
{
    const Checker *c = t->run.c;
    uint64_t budget = (uint64_t)c->code->operations.count * WORK_PER_OPERATION + WORK_ALLOWANCE;
    if (t->gave_up || c->pace.cancelled)
        return false;
    return runs < FEWEST_RUNS || (runs < MOST_RUNS && t->run.work < budget) ||
           (runs < MOST_DECIDING_RUNS && t->run.work < 8 * budget + DECIDING_ALLOWANCE &&
            is_undecided(c));
}

void check_lanes(Checker *c)
{
    /* Otherwise every lane follows the wave's own path, which Values has checked in full. */
    if (!tells_lanes_apart(c->code) && !c->doubts.count)
        return;
    Tracer t = {.run = lane_run_new(c)};
    for (uint32_t seed = 0; needs_another_run(&t, seed); seed++) {
        if (lane_run_once(&t.run, seed))
            FOR_EACH (index, t.run.passed)
                c->windows.items[*index].passed_with_lanes_off = true;
        t.logged = false;
        FOR_EACH (witness, t.run.witnesses)
            explain_witness(&t, witness);
    }
    FOR_EACH (window, c->windows)
        if (!t.gave_up && is_acquitted(c, window))
            window->verdict = WINDOW_SURVIVED;
    lane_run_free(&t.run);
    vec_free(t.wanted.writes);
    vec_free(t.wanted.inputs);
    vec_free(t.found.writes);
    vec_free(t.found.inputs);
}
