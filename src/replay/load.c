/* Loading a function, and settling whose allocation it will be and what it is checked against. */
#include "alloc/follow/reference.h"
#include "analysis/function_budget.h"
#include "base/memory.h"
#include "check/snapshots.h"
#include "mir/copy.h"
#include "mir/edit.h"
#include "replay/allocation.h"

/* ---- Code that is allocated already ---- */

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

static void take_named_input(Allocation *allocation, Diag *diag)
{
    const Module *module = allocation->setup.before->module;
    const Function *fn = allocation->fn;
    int32_t index = module_find_function(module, fn->name);
    if (index < 0)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = module_source(module)},
                    "there is no function '%s' to compare with", fn->name);
    Function *input = index < 0 ? NULL : module_load(module, (uint32_t)index, diag);
    if (input && could_be_allocation_of(fn, input)) {
        allocation->input = input;
        allocation->origin = ORIGIN_FILE;
        allocation->basis = BASIS_INPUT;
    } else if (input) {
        diag_report(diag, SEVERITY_ERROR, fn->where,
                    "@%s is not allocated here, so it cannot be judged against --input, which "
                    "names the code from before allocation; are the two files swapped?",
                    fn->name);
        function_free(input);
    }
}

/* Only the snapshots of the allocator's own passes can be compared with its input. */
static void take_earlier_snapshot(Allocation *allocation, Diag *diag)
{
    const Setup *setup = &allocation->setup;
    const Module *module = setup->build->module;
    AllocationSpan span = allocation_span(module, setup->function);
    allocation->basis = BASIS_DUMP;
    if (setup->snapshot < span.first || setup->snapshot > span.last)
        return;
    int32_t index =
        setup->before ? module_find_function(setup->before->module, allocation->fn->name) : -1;
    if (index >= 0)
        allocation->input = module_load(setup->before->module, (uint32_t)index, diag);
    else if (setup->snapshot) /* a dump that starts within allocation has its first to go by */
        allocation->input =
            module_load_snapshot(module, setup->function, MAX(span.first, 1) - 1, diag);
    if (allocation->input && function_is_too_early(allocation->input)) {
        function_free(allocation->input);
        allocation->input = NULL;
    }
}

static void settle_file(Allocation *allocation, Diag *diag)
{
    const Setup *setup = &allocation->setup;
    InputKind kind = module_kind(setup->build->module);
    bool replays = setup->treatment == ALLOCATE_ANYWAY ||
                   (setup->treatment == ALLOCATE_IF_NEEDED && allocation->has_virtuals);
    allocation->origin = replays ? ORIGIN_REPLAY : ORIGIN_FILE;
    allocation->basis = replays ? BASIS_REPLAY : BASIS_ALONE;
    if (kind == INPUT_DUMP && !replays)
        take_earlier_snapshot(allocation, diag);
    else if (kind == INPUT_MIR && setup->before && setup->treatment != ALLOCATE_ANYWAY)
        take_named_input(allocation, diag);
}

/* ---- A compile ---- */

static const char *find_shortage(const Compile *compile, const char *function)
{
    FOR_EACH (shortage, compile->shortages)
        if (shortage->function && strcmp(shortage->function, function) == 0)
            return shortage->message;
    return NULL;
}

static const char *describe_mishap(Allocation *allocation)
{
    const Compile *compile = allocation->setup.build->compile;
    Arena *arena = &allocation->fn->arena;
    if (allocation->shortage)
        return "ran out of registers";
    if (compile->ending == COMPILE_SUCCEEDED)
        return "printed no usable dump of this function";
    return arena_format(arena, "%s before it had allocated this function",
                        compile->ending == COMPILE_CRASHED ? "crashed" : "failed");
}

static Reference *find_reference(const Build *build, const char *name)
{
    int32_t index = build->dumps ? module_find_function(build->dumps, name) : -1;
    if (index < 0)
        return NULL;
    return reference_new(
        &(CompileDumps){.dumps = build->dumps,
                        .function = (uint32_t)index,
                        .read_mir = build->read_mir,
                        .same_allocator = build->compile->compiler.release == NEWEST_RELEASE});
}

static bool takes_own_log(Allocation *allocation)
{
    const Build *build = allocation->setup.build;
    int32_t index = build->log ? log_find_function(build->log, allocation->fn->name) : -1;
    if (index < 0 || !log_fits(build->log, (uint32_t)index, allocation->fn))
        return false;
    allocation->logged_function = index;
    allocation->origin = ORIGIN_COMPILE;
    allocation->basis = BASIS_COMPILE;
    allocation->shortage = find_shortage(build->compile, allocation->fn->name);
    return true;
}

static void settle_compile(Allocation *allocation, Diag *diag)
{
    const Build *build = allocation->setup.build;
    if (!allocation->is_what_if && takes_own_log(allocation))
        return;
    Reference *reference = find_reference(build, allocation->fn->name);
    if (reference && reference_seed(reference, allocation->fn))
        allocation->reference = reference;
    else
        reference_free(reference);
    allocation->origin = ORIGIN_REPLAY;
    allocation->basis = BASIS_REPLAY;
    if (allocation->is_what_if)
        return;
    allocation->shortage = find_shortage(build->compile, allocation->fn->name);
    if (allocation->shortage || !allocation->reference ||
        !reference_result(allocation->reference, diag)) {
        allocation->mishap = describe_mishap(allocation);
        return;
    }
    allocation->origin = ORIGIN_COMPILE;
    allocation->basis = BASIS_COMPILE;
}

/* ---- A debug log ---- */

static void settle_log(Allocation *allocation)
{
    const Setup *setup = &allocation->setup;
    log_narrow_budget(setup->build->log, setup->function, &setup->budget, &allocation->fn->budget);
    bool replays = allocation->is_what_if;
    allocation->origin = replays ? ORIGIN_REPLAY : ORIGIN_LOG;
    allocation->basis = replays ? BASIS_REPLAY : BASIS_LOG;
    allocation->logged_function = replays ? -1 : (int32_t)setup->function;
}

static Allocation *allocation_of(Function *fn, const Setup *setup, Diag *diag)
{
    fn->budget = function_budget(fn, &setup->budget);
    Allocation *allocation = NEW(Allocation);
    allocation->setup = *setup;
    allocation->fn = fn;
    allocation->has_virtuals = function_has_virtual_registers(fn);
    allocation->is_what_if = setup_is_what_if(setup);
    allocation->logged_function = -1;
    if (setup->build->compile)
        settle_compile(allocation, diag);
    else if (setup->build->log)
        settle_log(allocation);
    else
        settle_file(allocation, diag);
    allocation->is_what_if &= allocation->origin == ORIGIN_REPLAY;
    return allocation;
}

Allocation *allocation_load(const Setup *setup, Diag *diag)
{
    Function *fn = setup_load_function(setup, diag);
    return fn ? allocation_of(fn, setup, diag) : NULL;
}

Allocation *allocation_load_copy(const Function *loaded, const Setup *setup, Diag *diag)
{
    return allocation_of(function_copy(loaded), setup, diag);
}

void allocation_take_as_it_is(Allocation *allocation)
{
    if (allocation->setup.build->compile || allocation->origin == ORIGIN_LOG)
        return;
    allocation->origin = ORIGIN_FILE;
    allocation->is_what_if = false;
}

void allocation_free(Allocation *allocation)
{
    if (!allocation)
        return;
    if (allocation->findings)
        findings_free(allocation->findings);
    trace_free(allocation->trace);
    reference_free(allocation->reference);
    function_free(allocation->fn);
    if (!allocation->borrows_input)
        function_free(allocation->input);
    free(allocation);
}
