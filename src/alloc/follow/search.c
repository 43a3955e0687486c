/* Choosing, round by round, an order of operands under which the replay ends as the compiler did.
 */
#include "alloc/follow/follower.h"

#include "mir/copy.h"

typedef struct {
    const Function *input;
    Reference *reference;
    const AllocOptions *options;
    Diag *diag;
    uint8_t order[ROUND_COUNT];
} Search;

static Trace *attempt(const Search *search, bool adopts)
{
    Follower follower = {.reference = search->reference,
                         .adopts = adopts,
                         .input_info = search->input->info,
                         .knows_holes = reference_compile(search->reference)->read_mir};
    memcpy(follower.order, search->order, sizeof follower.order);
    return allocate_with(function_copy(search->input), search->options, &follower, search->diag);
}

static void discard(Trace *trace)
{
    Function *fn = trace->fn;
    trace_free(trace);
    function_free(fn);
}

/* Returns the better of `best` and the attempts. */
static Trace *search_round(Search *search, Round round, Trace *best)
{
    uint8_t chosen = search->order[round];
    for (int order = 1; order < ORDER_COUNT && best->fidelity[round] > FIDELITY_EXACT; order++) {
        search->order[round] = (uint8_t)order;
        Trace *trace = attempt(search, true);
        bool better = trace_last_step(trace) && trace->fidelity[round] < best->fidelity[round];
        discard(better ? best : trace);
        best = better ? trace : best;
        chosen = better ? (uint8_t)order : chosen;
    }
    search->order[round] = chosen;
    return best;
}

Trace *allocate_following(const Function *input, Reference *reference, const AllocOptions *options,
                          Diag *diag)
{
    Search search = {input, reference, options, diag, {ORDER_LAYOUT}};
    const CompileDumps *compile = reference_compile(reference);
    Trace *best = attempt(&search, true);
    if (compile->same_allocator && !compile->read_mir && reference_is_greedy(reference))
        for (Round round = ROUND_SGPR; round <= ROUND_VGPR; round++)
            best = search_round(&search, round, best);
    return best;
}

Trace *allocate_from_seed(const Function *input, Reference *reference, const AllocOptions *options,
                          Diag *diag)
{
    return attempt(&(Search){input, reference, options, diag, {ORDER_LAYOUT}}, false);
}
