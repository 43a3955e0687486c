/* Choosing, round by round, an order of operands under which the replay ends as the compiler did.
 * If two orders do so by different steps, there is no telling which the compiler took. */
#include "alloc/follow/follower.h"

#include "base/map.h"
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

/* What one order makes of one round. */
typedef struct {
    Fidelity fidelity;
    uint64_t digest; /* of its decisions */
} Outcome;

static void mix(uint64_t *digest, uint64_t value)
{
    *digest = (*digest ^ value) * 0x100000001B3U;
}

static void record_outcomes(Outcome outcomes[ROUND_COUNT], const Trace *trace)
{
    for (StepId id = 1; id <= trace_last_step(trace); id++) {
        const Step *step = &trace->steps.items[id];
        Outcome *outcome = &outcomes[step->round];
        outcome->fidelity = trace->fidelity[step->round];
        mix(&outcome->digest, map_pair(step->kind, step->reg));
        Effects effects = step_effects(trace, id);
        FOR_EACH (effect, effects)
            if (effect->kind != EFFECT_INSERTED && effect->kind != EFFECT_REMOVED)
                mix(&outcome->digest, map_pair(effect->reg, effect->phys * 4 + effect->kind));
    }
}

/* Sets Search.order[round], and returns whether another order is as good but decides otherwise. */
static bool choose_order(Search *search, Outcome outcomes[ORDER_COUNT][ROUND_COUNT], Round round)
{
    int best = 0;
    for (int order = 1; order < ORDER_COUNT; order++)
        if (outcomes[order][round].fidelity < outcomes[best][round].fidelity)
            best = order;
    search->order[round] = (uint8_t)best;
    bool has_rival = false;
    for (int order = 0; order < ORDER_COUNT; order++)
        has_rival |= outcomes[order][round].fidelity == FIDELITY_EXACT &&
                     outcomes[order][round].digest != outcomes[best][round].digest;
    return has_rival;
}

/* `first` is the attempt with the first order. Returns it, a better one, or one that was cancelled.
 */
static Trace *try_other_orders(Search *search, Trace *first)
{
    Outcome outcomes[ORDER_COUNT][ROUND_COUNT] = {0};
    record_outcomes(outcomes[0], first);
    for (int order = 1; order < ORDER_COUNT; order++) {
        memset(search->order, order, sizeof search->order);
        Trace *trace = attempt(search, true);
        if (!trace_last_step(trace)) {
            discard(first);
            return trace;
        }
        record_outcomes(outcomes[order], trace);
        discard(trace);
    }
    bool has_rival[ROUND_COUNT] = {0};
    bool first_is_best = true;
    for (Round round = ROUND_SGPR; round <= ROUND_VGPR; round++) {
        has_rival[round] = choose_order(search, outcomes, round);
        first_is_best &= search->order[round] == 0;
    }
    if (!first_is_best)
        discard(first);
    Trace *best = first_is_best ? first : attempt(search, true);
    for (Round round = ROUND_SGPR; round <= ROUND_VGPR; round++)
        if (has_rival[round] && best->fidelity[round] == FIDELITY_EXACT)
            best->fidelity[round] = FIDELITY_UNSURE;
    return best;
}

Trace *allocate_following(const Function *input, Reference *reference, const AllocOptions *options,
                          Diag *diag)
{
    Search search = {input, reference, options, diag, {0}};
    const CompileDumps *compile = reference_compile(reference);
    Trace *first = attempt(&search, true);
    bool order_is_open =
        compile->same_allocator && !compile->read_mir && reference_is_greedy(reference);
    return order_is_open && trace_last_step(first) ? try_other_orders(&search, first) : first;
}

Trace *allocate_from_seed(const Function *input, Reference *reference, const AllocOptions *options,
                          Diag *diag)
{
    return attempt(&(Search){input, reference, options, diag, {0}}, false);
}
