/* Each round starts from the compiler's code, and is judged by what the compiler made of it. */
#include "alloc/follow/follower.h"

bool follow_skips_rounds(const Allocator *a)
{
    return a->follower && a->follower->adopts && !reference_is_greedy(a->follower->reference);
}

void follow_start_round(Allocator *a, const Vregs *members)
{
    Follower *follower = a->follower;
    if (!follower)
        return;
    Function *fn = a->fn;
    Round round = a->recorder.round;
    FOR_EACH (member, *members)
        if (!(*member)->step)
            order_mentions(fn, *member, follower->order[round]);
    follower->decided = reference_decided(follower->reference, round);
    if (!follower->decided || !reference_is_greedy(follower->reference))
        return;
    follower->partners = align_across_round(&(Pair){follower->reference, fn, follower->decided});
    follower->partner_count = fn->instr_count;
    if (!follower->knows_holes)
        holes_restore(fn, follower);
    follower->knows_holes = true;
}

void follow_end_round(Allocator *a)
{
    Follower *follower = a->follower;
    if (!follower)
        return;
    Pair pair = {follower->reference, a->fn, follower->decided};
    follower->strayed |= !follower->partners || !code_agrees(&pair) || !slot_numbers_agree(&pair);
    free((void *)follower->partners);
    follower->partners = NULL;
}

void follow_doubt_order(Allocator *a)
{
    if (a->follower && !reference_compile(a->follower->reference)->read_mir)
        a->follower->strayed = true;
}

static void tell_adoption(Allocator *a)
{
    const Reference *reference = a->follower->reference;
    if (!reference_is_greedy(reference))
        record_plain(&a->recorder, REMARK_NOT_GREEDY);
    else if (!reference_compile(reference)->same_allocator)
        record_plain(&a->recorder, REMARK_OTHER_ALLOCATOR);
    else
        record_plain(&a->recorder, REMARK_STRAYED);
}

static Fidelity judge_round(const Follower *follower, const Pair *pair)
{
    if (!code_agrees(pair) || !reference_is_greedy(follower->reference))
        return FIDELITY_DIFFERENT;
    bool same_allocator = reference_compile(follower->reference)->same_allocator;
    return same_allocator && !follower->strayed ? FIDELITY_EXACT : FIDELITY_UNSURE;
}

void follow_settle(Allocator *a, Round round)
{
    Follower *follower = a->follower;
    if (!follower || !follower->adopts)
        return;
    Trace *trace = a->recorder.trace;
    const Function *theirs = reference_settled(follower->reference, round);
    if (!theirs) {
        trace->fidelity[round] = FIDELITY_UNSURE;
        return;
    }
    Fidelity fidelity = judge_round(follower, &(Pair){follower->reference, a->fn, theirs});
    bool ran_out = trace->failures.count && vec_last(trace->failures) >= follower->round_start;
    trace->fidelity[round] = (uint8_t)(ran_out ? FIDELITY_DIFFERENT : fidelity);
    if (trace->fidelity[round] == FIDELITY_DIFFERENT) {
        a->recorder.round = round;
        record_pass(&a->recorder, PASS_ADOPT);
        tell_adoption(a);
        trace->adopted = true;
        adopt_code(a, theirs);
        resume_after_adoption(a, round);
    }
    /* For the flags, implicit operands and live-ins. Building ranges has cleared some flags. */
    if (round == ROUND_VGPR)
        adopt_code(a, theirs);
    follower->strayed = false;
    follower->round_start = a->fn->step + 1;
}
