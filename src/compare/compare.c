#include "compare/parting.h"

#include "base/memory.h"

/* Any scalar register stands for them all. */
static Reg representative(bool scalar)
{
    return scalar ? special_regs.vcc : REG_NONE;
}

static void compare_block(RuleComparison *comparison, Trace *const traces[SIDES], uint32_t index,
                          MovedBoundary moved, Prologue prologues[SIDES])
{
    for (unsigned side = 0; side < SIDES; side++) {
        const Function *fn = traces[side]->fn;
        prologue_explain(traces[side]->rule, fn, fn->blocks.items[index],
                         representative(moved.scalar), &prologues[side]);
        moved.length[side] = prologues[side].members.count;
    }
    if (moved.length[0] == moved.length[1])
        return;
    Text end = {0};
    for (unsigned side = 0; side < SIDES; side++) {
        text_clear(&end);
        prologue_describe_end(&end, &prologues[side]);
        moved.end[side] = arena_string(&comparison->arena, text_string(&end), end.count);
    }
    text_free(&end);
    vec_push_in(&comparison->arena, comparison->boundaries, moved);
}

/* Adds the blocks that are not `listed` yet and whose boundaries differ after `step`. */
static void compare_boundaries(RuleComparison *comparison, Trace *const traces[SIDES], StepId step,
                               bool scalar, const bool *decisive, bool *listed)
{
    trace_seek(traces[0], step);
    trace_seek(traces[1], step);
    Prologue prologues[SIDES] = {0};
    FOR_BLOCKS (block, traces[0]->fn) {
        if (listed[block->index])
            continue;
        uint32_t count = comparison->boundaries.count;
        MovedBoundary moved = {.block = block->label,
                               .step = step,
                               .scalar = scalar,
                               .decisive = decisive[block->index]};
        compare_block(comparison, traces, block->index, moved, prologues);
        listed[block->index] = comparison->boundaries.count > count;
    }
    prologue_free(&prologues[0]);
    prologue_free(&prologues[1]);
}

static int compare_moves(const void *left, const void *right)
{
    const MovedBoundary *a = left;
    const MovedBoundary *b = right;
    return a->decisive != b->decisive ? COMPARE(b->decisive, a->decisive)
                                      : COMPARE(a->block, b->block);
}

static void compare_histories(RuleComparison *comparison, Trace *const traces[SIDES])
{
    bool *decisive = NEW_ARRAY(bool, traces[0]->fn->blocks.count);
    bool *listed = NEW_ARRAY(bool, traces[0]->fn->blocks.count);
    comparison->parting = compare_parting_step(traces);
    StepId last_shared = traces[0]->position;
    if (comparison->parting)
        parting_describe(comparison, traces, decisive);
    compare_boundaries(comparison, traces, 0, false, decisive, listed);
    compare_boundaries(comparison, traces, last_shared, false, decisive, listed);
    /* Rules that place scalar code differently do so at every join, which is only worth saying
     * where it had an effect. */
    if (comparison->round == ROUND_SGPR) {
        for (uint32_t i = 0; i < traces[0]->fn->blocks.count; i++)
            listed[i] |= !decisive[i];
        compare_boundaries(comparison, traces, last_shared, true, decisive, listed);
    }
    vec_sort(comparison->boundaries, compare_moves);
    free(listed);
    free(decisive);
}

/* COST_COUNT for the rest of the code. */
static Cost cost_of(const Instr *instr)
{
    if (instr_is(instr, OP_SI_SPILL_S32_TO_VGPR))
        return COST_LANE_WRITES;
    if (instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR))
        return COST_LANE_READS;
    if (instr_has(instr, OPCODE_ANY_SPILL))
        return instr_has(instr, OPCODE_MAY_STORE) ? COST_SPILLS : COST_RELOADS;
    if (instr->role == ROLE_REMAT)
        return COST_REMATS;
    return instr_is_copy(instr) ? COST_COPIES : COST_COUNT;
}

static void assess(ComparedSide *side, Trace *trace, const Function *input)
{
    trace_seek(trace, trace_last_step(trace));
    side->rule = prologue_rule_name(trace->rule);
    FOR_BLOCKS (block, trace->fn)
        FOR_INSTRS (instr, block)
            if (cost_of(instr) != COST_COUNT)
                side->costs[cost_of(instr)]++;
    side->findings = check_function(
        &(CheckRequest){.after = trace->fn, .before = input, .trace = trace, .rule = trace->rule});
}

/* Pairs the findings off one to one, so that a second fault of the same kind in a block is new. */
static void compare_findings(RuleComparison *comparison)
{
    ComparedSide *first = &comparison->sides[0];
    ComparedSide *second = &comparison->sides[1];
    const Finding *others = second->findings->list.items;
    uint32_t other_count = second->findings->list.count;
    bool *paired = NEW_ARRAY(bool, other_count);
    FOR_EACH (finding, first->findings->list) {
        uint32_t i = 0;
        while (i < other_count && (paired[i] || finding->severity != others[i].severity ||
                                   !findings_match(finding, &others[i])))
            i++;
        if (i < other_count) {
            paired[i] = true;
            comparison->shared_errors += finding->severity == SEVERITY_ERROR;
        } else if (finding->severity != SEVERITY_NOTE) {
            vec_push_in(&comparison->arena, first->only_here, finding);
        }
    }
    for (uint32_t i = 0; i < other_count; i++)
        if (!paired[i] && others[i].severity != SEVERITY_NOTE)
            vec_push_in(&comparison->arena, second->only_here, &others[i]);
    free(paired);
}

RuleComparison *compare_traces(Trace *const traces[SIDES], const Function *input)
{
    RuleComparison *comparison = NEW(RuleComparison);
    compare_histories(comparison, traces);
    for (unsigned side = 0; side < SIDES; side++)
        assess(&comparison->sides[side], traces[side], input);
    compare_findings(comparison);
    return comparison;
}

void rule_comparison_free(RuleComparison *comparison)
{
    if (!comparison)
        return;
    for (unsigned side = 0; side < SIDES; side++)
        findings_free(comparison->sides[side].findings);
    arena_free(&comparison->arena);
    free(comparison);
}

bool rules_differ(const RuleComparison *comparison)
{
    return comparison->parting || comparison->boundaries.count ||
           comparison->sides[0].only_here.count || comparison->sides[1].only_here.count;
}

const char *cost_name(Cost cost)
{
    static const char *const names[COST_COUNT] = {"spills",     "reloads", "lane writes",
                                                  "lane reads", "copies",  "remats"};
    return names[cost];
}
