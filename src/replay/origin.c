#include "replay/origin.h"

#define THE_REPLAY "regscope's replay of LLVM 22's allocator"

const char *origin_name(Origin origin)
{
    static const char *const names[] = {[ORIGIN_FILE] = "file",
                                        [ORIGIN_REPLAY] = "replay",
                                        [ORIGIN_COMPILE] = "compile",
                                        [ORIGIN_LOG] = "log"};
    return names[origin];
}

const char *basis_name(Basis basis)
{
    static const char *const names[] = {
        [BASIS_ALONE] = "alone", [BASIS_INPUT] = "input", [BASIS_REPLAY] = "replay",
        [BASIS_COMPILE] = "llc", [BASIS_DUMP] = "dump",   [BASIS_LOG] = "log",
    };
    return names[basis];
}

static const Compile *compile_of(const Allocation *allocation)
{
    return allocation->setup.build->compile;
}

static bool has_steps(const Allocation *allocation)
{
    return allocation->trace && trace_last_step(allocation->trace);
}

bool allocation_is_exact(const Allocation *allocation)
{
    if (!has_steps(allocation))
        return false;
    if (allocation_is_compilers(allocation))
        return !trace_is_approximate(allocation->trace);
    return !allocation->is_what_if && !compile_of(allocation) &&
           module_kind(allocation_module(allocation)) == INPUT_MIR;
}

static void add_compiler(Text *out, const Allocation *allocation)
{
    const Compiler *compiler = &compile_of(allocation)->compiler;
    text_format(out, "%s (LLVM %s)", compiler->name, compiler->version);
}

void origin_compiler(Text *out, const Allocation *allocation)
{
    if (allocation->origin == ORIGIN_COMPILE)
        add_compiler(out, allocation);
    else if (allocation->origin == ORIGIN_REPLAY)
        text_format(out, "regscope (LLVM %d)", NEWEST_RELEASE);
}

void origin_label(Text *out, const Allocation *allocation, bool tersely)
{
    const Compile *compile = compile_of(allocation);
    if (allocation->origin == ORIGIN_FILE) {
        text_add(out, tersely ? "file" : "as in the file");
    } else if (allocation->origin == ORIGIN_LOG) {
        text_add(out, tersely ? "log" : "debug log");
    } else if (allocation->origin == ORIGIN_COMPILE) {
        text_format(out, "%s %s", tersely ? "LLVM" : compile->compiler.name,
                    compile->compiler.version);
        text_add(out, tersely ? "" : " compile");
    } else if (allocation->mishap) {
        text_format(out, "replay, not %s", compile->compiler.name);
    } else {
        text_add(out, allocation->is_what_if ? "what-if " : "");
        text_format(out, tersely ? "replay %d" : "replay of LLVM %d", NEWEST_RELEASE);
    }
}

static void describe_fidelity(Text *out, const Trace *trace)
{
    static const char *const names[] = {
        [ROUND_SGPR] = "SGPR", [ROUND_WWM] = "WWM", [ROUND_VGPR] = "VGPR"};
    if (!trace_is_approximate(trace)) {
        text_add(out, " Its steps are exact.");
        return;
    }
    if (trace->fidelity[ROUND_SGPR] == FIDELITY_OWN) {
        text_add(out, " It does not use the greedy allocator, so only its result is shown.");
        return;
    }
    text_add(out, " The last code is its own; the steps are a replay:");
    for (Round round = ROUND_SGPR; round <= ROUND_VGPR; round++)
        text_format(out, " %s round %s%c", names[round],
                    trace->fidelity[round] == FIDELITY_EXACT ? "exact" : "approximate",
                    round == ROUND_VGPR ? '.' : ',');
}

static void describe_import(Text *out, const Trace *trace)
{
    text_add(out, trace_is_approximate(trace)
                      ? " Its decisions are exact, but the code after some of them is approximate."
                      : " Its steps are exact, being those of its debug log.");
    if (trace->starts_late)
        text_add(out, " The log starts after allocation has begun.");
    if (trace->crash)
        text_add(out, " The compiler crashes after the last step.");
    else if (trace->is_cut)
        text_add(out, " The log ends before allocation does.");
    else if (trace->own_rewriter)
        text_add(out, " The log ends before the last rewriter, which regscope stands in for.");
}

/* What follows "this is" or "checked". */
static void add_maker(Text *out, const Allocation *allocation)
{
    const char *label = allocation->setup.build->label;
    if (allocation->origin == ORIGIN_COMPILE) {
        text_add(out, "the compile by ");
        add_compiler(out, allocation);
    } else if (allocation->origin == ORIGIN_LOG) {
        text_add(out, "the compile that wrote the log, which does not name its LLVM");
    } else if (allocation->origin == ORIGIN_FILE) {
        text_add(out, "the code as the file has it");
    } else {
        text_add(out, allocation->is_what_if ? "a what-if in " THE_REPLAY : THE_REPLAY);
    }
    /* A library has hundreds of code objects, and their findings say which is meant. */
    if (label && module_kind(allocation->setup.build->module) != INPUT_ASSEMBLY)
        text_format(out, ", for %s", label);
}

static void add_disclaimer(Text *out, const Allocation *allocation)
{
    if (allocation->origin == ORIGIN_REPLAY && !compile_of(allocation) &&
        allocation->setup.build->log)
        text_add(out, " It starts from the log's input, but is not the logged compile.");
    if (allocation->origin != ORIGIN_REPLAY || !compile_of(allocation))
        return;
    text_add(out, " It is not the code of ");
    add_compiler(out, allocation);
    if (allocation->mishap)
        text_format(out, ", which %s", allocation->mishap);
    text_add(out, ".");
}

void origin_describe_code(Text *out, const Allocation *allocation)
{
    text_add(out, "This is ");
    add_maker(out, allocation);
    text_add(out, ".");
    add_disclaimer(out, allocation);
}

void origin_describe(Text *out, const Allocation *allocation)
{
    origin_describe_code(out, allocation);
    if (allocation->imported)
        describe_import(out, allocation->trace);
    else if (allocation->origin == ORIGIN_COMPILE && has_steps(allocation))
        describe_fidelity(out, allocation->trace);
}

/* The checker judges the code alone if it refuses the input, or if either is cut short. */
static Basis checked_basis(const Allocation *allocation)
{
    const Findings *findings = allocation->findings;
    bool alone = findings && findings->alone && allocation->basis != BASIS_DUMP;
    return alone ? BASIS_ALONE : allocation->basis;
}

void origin_describe_check(Text *out, const Allocation *allocation)
{
    static const char *const scopes[] = {
        [BASIS_ALONE] =
            ", for writes under the wrong exec mask and reads that no write reaches. Not "
            "checked: whether the right values arrive, which needs the code from before "
            "allocation.",
        [BASIS_INPUT] = ", against --input. Not checked: the passes before and after allocation.",
        [BASIS_REPLAY] = ", against its input.",
        [BASIS_COMPILE] = ", against the allocator's input. Not checked: the passes before and "
                          "after allocation.",
        [BASIS_LOG] = ", against the logged input. Not checked: the passes before and after "
                      "allocation, and what calls clobber.",
        [BASIS_DUMP] =
            ", pass by pass. Not checked: whether the right values arrive, except where the "
            "dump has the code both before and after an allocator's pass.",
    };
    text_add(out, "Checked ");
    add_maker(out, allocation);
    text_add(out, scopes[checked_basis(allocation)]);
    add_disclaimer(out, allocation);
    if (allocation->basis == BASIS_REPLAY && !compile_of(allocation))
        text_add(out, " Not checked: any real compiler, which --llc=PATH would run.");
}

static void add_figure(Text *out, const char **separator, uint32_t figure, const char *noun)
{
    if (figure == FIGURE_UNKNOWN)
        return;
    text_format(out, "%s%u %s%s", *separator, figure, noun, plural(figure));
    *separator = ", ";
}

void result_describe(Text *out, const Allocation *allocation, const Resources *resources)
{
    const Trace *trace = allocation->trace;
    if (resources->vgprs == FIGURE_UNKNOWN || (trace && (trace_ran_out(trace) || trace->is_cut)))
        return;
    if (allocation->origin == ORIGIN_COMPILE && resources->reported)
        text_format(out, "%s reports", compile_of(allocation)->compiler.name);
    else if (allocation->origin == ORIGIN_REPLAY)
        text_add(out, "The replay ends with");
    else
        text_add(out, resources->reported ? "The file states" : "The code has");
    const char *separator = resources->registers_at_least ? " at least " : " ";
    add_figure(out, &separator, resources->vgprs, "VGPR");
    if (resources->agprs)
        add_figure(out, &separator, resources->agprs, "AGPR");
    add_figure(out, &separator, resources->sgprs, "SGPR");
    add_figure(out, &separator, resources->vgpr_spills, "VGPR spill");
    add_figure(out, &separator, resources->sgpr_spills, "SGPR spill");
    if (resources->scratch_bytes)
        add_figure(out, &separator, resources->scratch_bytes, "scratch byte");
    text_add(out, ". Occupancy: ");
    resources_describe_occupancy(out, allocation->fn, resources);
    text_add(out, ".");
}
