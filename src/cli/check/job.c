/* Decides what to compare a function with, from the kind of file that it came in. */
#include "cli/check/job.h"

#include "mir/copy.h"
#include "mir/edit.h"
#include "mir/print/print.h"

typedef struct {
    uint32_t all, scalar;
} VirtualOperands;

static VirtualOperands count_virtual_operands(const Function *fn)
{
    VirtualOperands count = {0};
    FOR_EACH (vreg, fn->vregs) {
        FOR_MENTIONS (op, fn, (*vreg)->reg) {
            count.all++;
            count.scalar += reg_is_scalar(fn, op->reg);
        }
    }
    return count;
}

/* SGPRs are allocated first, so code that is at least partly allocated has no virtual ones. */
static bool could_be_allocation_of(const Function *fn, const Function *before)
{
    VirtualOperands now = count_virtual_operands(fn);
    VirtualOperands then = count_virtual_operands(before);
    return !now.all || (!now.scalar && (then.scalar || now.all < then.all));
}

static Function *load_namesake(Job *job, const Module *module, const Function *fn)
{
    int32_t index = module_find_function(module, fn->name);
    if (index >= 0)
        return module_load(module, (uint32_t)index, &job->diag);
    diag_report(&job->diag, SEVERITY_ERROR, (Location){.source = module_source(module)},
                "there is no function '%s' to compare with", fn->name);
    return NULL;
}

static void judge(Job *job, CheckRequest request, Basis basis)
{
    request.rule = job->options->rule;
    Findings *findings = check_function(&request);
    report_function(job, request.after, basis);
    FOR_EACH (finding, findings->list) {
        report_finding(job, request.after, finding, NULL);
        /* A comparison that was asked for and not made must not pass for a clean result. */
        if (finding->kind == FINDING_UNCHECKED && basis == BASIS_INPUT && !findings->error_count)
            diag_report(&job->diag, SEVERITY_ERROR, request.after->where,
                        "this function cannot be compared with the one in %s",
                        module_source(job->input)->name);
    }
    findings_free(findings);
}

/* NULL if allocation is refused. */
static Trace *replay(Job *job, Function *fn)
{
    AllocOptions options = alloc_options(job->options);
    Trace *trace = allocate(fn, &options, &job->diag);
    if (!job->diag.error_count)
        return trace;
    trace_free(trace);
    return NULL;
}

static void judge_replay(Job *job, Function *fn)
{
    Function *before = function_copy(fn);
    Trace *trace = replay(job, fn);
    if (trace) {
        judge(job, (CheckRequest){.after = fn, .before = before, .trace = trace}, BASIS_REPLAY);
        trace_free(trace);
    }
    function_free(before);
}

static void judge_against_input(Job *job, Function *fn)
{
    Function *before = load_namesake(job, job->input, fn);
    if (!before)
        return;
    if (could_be_allocation_of(fn, before))
        judge(job, (CheckRequest){.after = fn, .before = before}, BASIS_INPUT);
    else
        diag_report(&job->diag, SEVERITY_ERROR, fn->where,
                    "@%s is not allocated here, so it cannot be judged against --input, which "
                    "names the code from before allocation; are the two files swapped?",
                    fn->name);
    function_free(before);
}

static void print_block(Text *out, const Function *fn, const Block *block)
{
    text_clear(out);
    FOR_INSTRS (instr, block) {
        if (!instr_is_debug(instr))
            print_instr(out, fn, instr, PRINT_BRIEF | PRINT_LLVM_NUMBERS);
    }
}

/* The first block of `real` that is not the same in `replayed`, or NULL. */
static const Block *first_difference(const Function *real, const Function *replayed)
{
    Text a = {0};
    Text b = {0};
    const Block *parting = NULL;
    for (uint32_t i = 0; i < real->blocks.count && !parting; i++) {
        print_block(&a, real, real->blocks.items[i]);
        if (i < replayed->blocks.count)
            print_block(&b, replayed, replayed->blocks.items[i]);
        if (i >= replayed->blocks.count || strcmp(text_string(&a), text_string(&b)) != 0)
            parting = real->blocks.items[i];
    }
    text_free(&a);
    text_free(&b);
    return parting;
}

/* Where the replay gives llc's own code, it is judged instead, since it also knows the steps. */
static void judge_compiled(Job *job, Function *fn)
{
    Function *real = load_namesake(job, job->compiled, fn);
    if (!real)
        return;
    Function *before = function_copy(fn);
    Trace *trace = replay(job, fn);
    if (trace) {
        const Block *parting = first_difference(real, fn);
        judge(job,
              parting ? (CheckRequest){.after = real, .before = before}
                      : (CheckRequest){.after = fn, .before = before, .trace = trace},
              BASIS_LLC);
        report_replay_match(job, real, parting);
        trace_free(trace);
    }
    function_free(before);
    function_free(real);
}

static void judge_function(Job *job, Function *fn)
{
    InputKind kind = module_kind(job->module);
    if (kind == INPUT_IR && job->compiled) {
        judge_compiled(job, fn);
    } else if (kind == INPUT_MIR && job->input) {
        judge_against_input(job, fn);
    } else if (function_has_virtual_registers(fn)) {
        judge_replay(job, fn);
    } else {
        judge(job, (CheckRequest){.after = fn}, BASIS_ALONE);
    }
}

void job_run(Job *job)
{
    if (module_kind(job->module) == INPUT_DUMP) {
        job_run_on_dump(job);
    } else {
        Function *fn = module_load(job->module, job->index, &job->diag);
        if (fn) {
            judge_function(job, fn);
            function_free(fn);
        }
    }
    job->status = job->errors ? STATUS_FOUND : STATUS_DONE;
    if (job->diag.error_count)
        job->status = STATUS_BAD;
}
