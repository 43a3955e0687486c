/* The whole allocation: three greedy rounds, and the passes between them.
 * In LLVM: GCNPassConfig::addRegAssignAndRewriteOptimized. */
#include "alloc/calls.h"
#include "alloc/follow/follow.h"
#include "alloc/matrix.h"
#include "alloc/passes/passes.h"
#include "alloc/registers.h"
#include "alloc/rewrite/rewrite.h"
#include "alloc/round.h"
#include "analysis/analyse.h"
#include "base/memory.h"

/* Why the instruction shows that the function is not ready for allocation, or NULL. */
static const char *too_early_because(const Function *fn, const Instr *instr)
{
    if (instr_is(instr, OP_PHI))
        return "is still in SSA form";
    if (instr_has(instr, OPCODE_GENERIC))
        return "still has generic instructions";
    FOR_OPERANDS (op, instr)
        if (reg_is_virtual(op->reg) && !function_vreg(fn, op->reg)->rc && !instr_is_debug(instr))
            return "still has registers without a class";
    return NULL;
}

static bool check_ready(const Function *fn, Diag *diag)
{
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            const char *reason = too_early_because(fn, instr);
            if (!reason)
                continue;
            diag_report(diag, SEVERITY_ERROR, (Location){fn->where.source, instr->line, 0},
                        "cannot allocate %s: it %s (%s). Make the input with "
                        "`llc -mtriple=amdgcn-amd-amdhsa -mcpu=%s -stop-before=greedy FILE.ll`; "
                        "from MIR, add -start-after=PASS, naming the pass that wrote it",
                        fn->name, reason, instr->opcode->name, fn->subtarget.cpu);
            return false;
        }
    }
    return true;
}

/* Each of the three returns false if the user cancelled it. */
static bool allocate_sgprs(Allocator *a)
{
    matrix_reset(a);
    round_run(a, ROUND_SGPR);
    if (a->cancelled)
        return false;
    rewrite_registers(a);
    if (!a->options->keep_sgpr_slots)
        colour_stack_slots(a);
    lower_sgpr_spills(a);
    return true;
}

static bool allocate_whole_wave_values(Allocator *a)
{
    matrix_reset(a);
    preallocate_wwm(a);
    follow_settle(a, ROUND_SGPR);
    round_run(a, ROUND_WWM);
    if (a->cancelled)
        return false;
    lower_wwm_copies(a);
    rewrite_registers(a);
    follow_settle(a, ROUND_WWM);
    reserve_wwm_registers(a);
    return true;
}

static bool allocate_vgprs(Allocator *a)
{
    matrix_reset(a);
    round_run(a, ROUND_VGPR);
    if (a->cancelled)
        return false;
    gather_image_addresses(a);
    if (move_mfmas_to_agprs(a))
        unspill_into_free_registers(a);
    rewrite_registers(a);
    return true;
}

static bool run_passes(Allocator *a)
{
    if (follow_skips_rounds(a)) {
        follow_settle(a, ROUND_VGPR);
        return true;
    }
    if (!allocate_sgprs(a))
        return false;
    uint32_t first_vector_slot = a->fn->frame.count;
    if (!allocate_whole_wave_values(a) || !allocate_vgprs(a))
        return false;
    follow_settle(a, ROUND_VGPR);
    if (a->recorder.trace->fidelity[ROUND_VGPR] != FIDELITY_DIFFERENT)
        preview_stack_slot_colours(a, first_vector_slot);
    return true;
}

static void allocator_free(Allocator *a)
{
    matrix_free(a);
    registers_free(a);
    liveness_free(a->liveness);
    free(a->units_seen);
    vec_free(a->calls);
    vec_free(a->first_calls);
    vec_free(a->distinct_masks);
    vec_free(a->queue);
    vec_free(a->broken_hints);
    vec_free(a->remat_sources);
    vec_free(a->instr_marks);
}

Trace *trace_of_input(Function *fn, const PrologueRule *rule)
{
    Recorder recorder = record_start(fn, rule);
    return record_finish(&recorder);
}

Trace *allocate_with(Function *fn, const AllocOptions *options, Follower *follower, Diag *diag)
{
    function_analyse(fn);
    if (!fn->blocks.count || !check_ready(fn, diag))
        return trace_of_input(fn, options->rule);
    prologue_prepare(options->rule, fn);

    Allocator a = {
        .fn = fn, .options = options, .follower = follower, .liveness = liveness_new(fn)};
    a.recorder = record_start(fn, options->rule);
    a.units_seen = NEW_ARRAY(bool, unit_count);
    calls_collect(&a);
    bool finished = run_passes(&a);
    Trace *trace = record_finish(&a.recorder);
    allocator_free(&a);
    if (finished)
        return trace;
    trace_seek(trace, 0);
    trace_free(trace);
    return trace_of_input(fn, options->rule);
}

Trace *allocate(Function *fn, const AllocOptions *options, Diag *diag)
{
    return allocate_with(fn, options, NULL, diag);
}
