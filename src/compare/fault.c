#include "compare/fault.h"

/* Instructions that the allocator treats alike get the same words. */
static const char *describe(Arena *arena, const Instr *instr)
{
    if (instr->role == ROLE_REMAT)
        return "a rematerialised instruction";
    if (instr_has(instr, OPCODE_ANY_SPILL))
        return instr_has(instr, OPCODE_MAY_STORE) ? "a spill" : "a reload";
    if (instr_is_copy(instr))
        return "a copy";
    return arena_text(arena, instr->opcode->name);
}

Fault fault_of_finding(Arena *arena, const Finding *finding)
{
    const FindingPart *end = finding_part(finding, PART_PROLOGUE_END);
    const FindingPart *write = finding_part(finding, PART_WRITE);
    const Instr *culprit = write ? write->instr : finding->instr;
    Fault fault = {.severity = finding->severity,
                   .kind = finding_kind_name(finding->kind),
                   .block = finding->block ? (int32_t)finding->block->label : NO_BLOCK,
                   .step = finding->step,
                   .summary = arena_text(arena, finding->summary),
                   .cause_is_prologue = end && finding->kind != FINDING_HIDDEN_RESTORE};
    if (end)
        fault.cause = arena_format(arena, "%s ends the prologue", describe(arena, end->instr));
    else if (culprit && !fault_is_shortage(&fault))
        fault.cause = arena_format(arena, "%s at %s", fault.kind, describe(arena, culprit));
    else
        fault.cause = fault.kind;
    return fault;
}

/* A crash's cause is its message, without the function's name. */
Fault fault_of_compiler(Arena *arena, const char *kind, const char *message)
{
    const char *function = strcmp(kind, "crash") == 0 ? strstr(message, " on function ") : NULL;
    return (Fault){.severity = SEVERITY_ERROR,
                   .kind = kind,
                   .block = NO_BLOCK,
                   .summary = arena_text(arena, message),
                   .cause = function ? arena_string(arena, message, (size_t)(function - message))
                                     : kind};
}

static const char *last_error(const Diag *diag)
{
    FOR_EACH_REVERSE (said, diag->list)
        if (said->severity == SEVERITY_ERROR)
            return said->message;
    return "the compile failed";
}

static bool did_finish(const Build *build)
{
    const Compile *compile = build ? build->compile : NULL;
    return build && (!compile || compile->ending == COMPILE_RAN_OUT ||
                     (compile->ending == COMPILE_SUCCEEDED && !compile->crashed_later));
}

bool fault_of_build(Arena *arena, const Subject *subject, unsigned side, Fault *fault)
{
    const Build *build = subject->builds[side];
    if (did_finish(build) || (subject->repeats && !did_finish(subject->repeats->builds[side])))
        return false;
    if (!build) {
        *fault = fault_of_compiler(arena, "failure", last_error(&subject->diags[side]));
        return true;
    }
    const Compile *compile = build->compile;
    /* Under a budget that is too tight, LLVM often crashes on the code that it gave up on. */
    if (subject->is_swept && compile->shortages.count)
        return false;
    bool crashed = compile->ending != COMPILE_FAILED;
    const char *message =
        arena_format(arena, "%s %s%s%s%s", compile->compiler.name, crashed ? "crashed" : "failed",
                     compile->crashed_later ? " after allocation" : "",
                     *compile->complaint ? ": " : "", compile->complaint);
    *fault = fault_of_compiler(arena, crashed ? "crash" : "failure", message);
    return true;
}

Fault fault_copy(Arena *arena, const Fault *fault)
{
    Fault copy = *fault;
    copy.summary = arena_text(arena, fault->summary);
    copy.cause = arena_text(arena, fault->cause);
    return copy;
}
