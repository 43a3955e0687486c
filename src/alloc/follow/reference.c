/* Which dump belongs to which point of the allocation. The compiler prints one after each
 * allocator pass, and one after each later pass that changes the code. */
#include "alloc/follow/follower.h"
#include "base/memory.h"

enum {
    NO_SNAPSHOT = -1
};

struct Reference {
    CompileDumps compile;
    bool is_greedy;
    int32_t decided[ROUND_COUNT], settled[ROUND_COUNT];
    Function **loaded; /* by snapshot */
};

static bool is_allocator(const Snapshot *snapshot)
{
    return strcmp(snapshot->pass, "greedy") == 0 || strncmp(snapshot->pass, "regalloc", 8) == 0;
}

/* Before LLVM 20, whole-wave registers had no round of their own. */
static Round round_of_pass(uint32_t position, uint32_t passes, bool finished)
{
    return position == 1 && passes == 2 && finished ? ROUND_VGPR : (Round)(ROUND_SGPR + position);
}

Reference *reference_new(const CompileDumps *compile)
{
    uint32_t count = module_snapshot_count(compile->dumps, compile->function);
    const Snapshot *last = module_snapshot(compile->dumps, compile->function, count - 1);
    Reference *reference = NEW(Reference);
    reference->compile = *compile;
    reference->is_greedy = true;
    reference->loaded = NEW_ARRAY(Function *, count);
    for (int round = 0; round < ROUND_COUNT; round++)
        reference->decided[round] = reference->settled[round] = NO_SNAPSHOT;

    Numbers passes = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Snapshot *snapshot = module_snapshot(compile->dumps, compile->function, i);
        if (!is_allocator(snapshot) || passes.count == ROUND_VGPR)
            continue;
        vec_push(passes, i);
        reference->is_greedy &= strcmp(snapshot->pass, "greedy") == 0;
    }
    for (uint32_t i = 0; i < passes.count; i++) {
        Round round = round_of_pass(i, passes.count, last->allocated);
        reference->decided[round] = (int32_t)passes.items[i];
        if (i + 1 < passes.count)
            reference->settled[round] = (int32_t)passes.items[i + 1] - 1;
    }
    /* A rewriter that has nothing to do prints nothing. */
    if (last->allocated || passes.count == ROUND_VGPR)
        reference->settled[ROUND_VGPR] = (int32_t)count - 1;
    vec_free(passes);
    return reference;
}

void reference_free(Reference *reference)
{
    if (!reference)
        return;
    const CompileDumps *compile = &reference->compile;
    for (uint32_t i = module_snapshot_count(compile->dumps, compile->function); i-- > 0;)
        function_free(reference->loaded[i]);
    free((void *)reference->loaded);
    free(reference);
}

/* Warnings are left out, since the function's input has had them. */
static const Function *load(Reference *reference, int32_t snapshot, Diag *diag)
{
    if (snapshot == NO_SNAPSHOT)
        return NULL;
    if (reference->loaded[snapshot])
        return reference->loaded[snapshot];
    Diag said = {0};
    const CompileDumps *compile = &reference->compile;
    reference->loaded[snapshot] =
        module_load_snapshot(compile->dumps, compile->function, (uint32_t)snapshot, &said);
    FOR_EACH (problem, said.list)
        if (diag && problem->severity == SEVERITY_ERROR)
            diag_add(diag, problem);
    diag_free(&said);
    return reference->loaded[snapshot];
}

const Function *reference_result(Reference *reference, Diag *diag)
{
    const Function *result = load(reference, reference->settled[ROUND_VGPR], diag);
    return result && !function_has_virtual_registers(result) ? result : NULL;
}

bool reference_is_greedy(const Reference *reference)
{
    return reference->is_greedy;
}

const CompileDumps *reference_compile(const Reference *reference)
{
    return &reference->compile;
}

const Function *reference_decided(Reference *reference, Round round)
{
    return load(reference, reference->decided[round], NULL);
}

const Function *reference_settled(Reference *reference, Round round)
{
    return load(reference, reference->settled[round], NULL);
}
