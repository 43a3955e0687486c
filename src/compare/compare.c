#include "base/memory.h"
#include "compare/parts.h"
#include "replay/origin.h"

/* ---- One side ---- */

/* COST_COUNT for the rest of the code. */
static Cost cost_of(const Instr *instr, Contrast contrast)
{
    if (instr_is(instr, OP_SI_SPILL_S32_TO_VGPR))
        return COST_LANE_WRITES;
    if (instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR))
        return COST_LANE_READS;
    if (instr_has(instr, OPCODE_ANY_SPILL))
        return instr_has(instr, OPCODE_MAY_STORE) ? COST_SPILLS : COST_RELOADS;
    if (instr->role == ROLE_REMAT && contrast == CONTRAST_RULES)
        return COST_REMATS;
    return instr_is_copy(instr) ? COST_COPIES : COST_COUNT;
}

static void count_costs(ComparedSide *side, const Function *fn, Contrast contrast)
{
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            Cost cost = cost_of(instr, contrast);
            if (cost != COST_COUNT)
                side->costs[cost]++;
        }
    }
}

static void note_resources(Arena *arena, ComparedSide *side, const Allocation *allocation)
{
    Text words = {0};
    side->budget = allocation->fn->budget;
    side->resources = allocation_resources(allocation);
    resources_describe_occupancy(&words, allocation->fn, &side->resources);
    side->occupancy = arena_text(arena, text_string(&words));
    text_free(&words);
}

static SideEnding ending_of(const Allocation *allocation)
{
    if (allocation->mishap)
        return allocation->shortage ? ENDING_RAN_OUT : ENDING_CUT_SHORT;
    return allocation_ran_out(allocation) ? ENDING_RAN_OUT : ENDING_ALLOCATED;
}

static void read_side(AllocationComparison *comparison, ComparedSide *side,
                      const Allocation *allocation)
{
    Arena *arena = &comparison->arena;
    Text origin = {0};
    origin_label(&origin, allocation, false);
    side->origin = arena_text(arena, text_string(&origin));
    text_free(&origin);
    side->name = arena_text(arena, allocation->fn->name);
    side->ending = ending_of(allocation);
    if (allocation->shortage)
        vec_push_in(arena, side->only_here,
                    fault_of_compiler(arena, finding_kind_name(FINDING_OUT_OF_REGISTERS),
                                      allocation->shortage));
    if (allocation->mishap)
        return;
    if (allocation->findings)
        FOR_EACH (finding, allocation->findings->list)
            if (finding->severity != SEVERITY_NOTE)
                vec_push_in(arena, side->only_here, fault_of_finding(arena, finding));
    count_costs(side, allocation->fn, comparison->contrast);
    if (comparison->contrast != CONTRAST_RULES)
        note_resources(arena, side, allocation);
}

/* ---- Findings ---- */

/* Registers and slots differ from one allocation to the next; blocks do not. */
static bool same_fault(const Fault *a, const Fault *b, bool in_any_block)
{
    if (a->severity != b->severity || strcmp(a->kind, b->kind) != 0)
        return false;
    if (in_any_block || fault_is_shortage(a))
        return true;
    return a->block == b->block && (a->block != NO_BLOCK || strcmp(a->summary, b->summary) == 0);
}

/* One to one, so that a second fault of the same kind in a block is new. */
static void pair_faults(AllocationComparison *comparison, bool in_any_block)
{
    Faults *first = &comparison->sides[0].only_here;
    Faults *second = &comparison->sides[1].only_here;
    uint32_t kept = 0;
    FOR_EACH (fault, *first) {
        uint32_t i = 0;
        while (i < second->count && !same_fault(fault, &second->items[i], in_any_block))
            i++;
        if (i == second->count) {
            first->items[kept++] = *fault;
            continue;
        }
        if (fault->severity == SEVERITY_ERROR)
            vec_push_in(&comparison->arena, comparison->shared, second->items[i]);
        vec_remove(*second, i, 1);
    }
    first->count = kept;
}

static void keep_shortages(Faults *faults, uint32_t most)
{
    uint32_t kept = 0;
    FOR_EACH (fault, *faults)
        if (fault_is_shortage(fault) && kept < most)
            faults->items[kept++] = *fault;
    faults->count = kept;
}

static bool has_error_in(const Faults *faults, int32_t block)
{
    FOR_EACH (fault, *faults)
        if (fault->severity == SEVERITY_ERROR && fault->block == block)
            return true;
    return false;
}

/* A warning that turns into an error is not fixed, and one that is left of an error is not new. */
static void drop_warnings_of_errors(Faults *own, const Faults *other)
{
    uint32_t kept = 0;
    FOR_EACH (fault, *own)
        if (fault->severity == SEVERITY_ERROR || !has_error_in(other, fault->block))
            own->items[kept++] = *fault;
    own->count = kept;
}

/* A side that ran out has that one fault, and it has fixed nothing by having no code to check. */
static void compare_faults(AllocationComparison *comparison)
{
    ComparedSide *sides = comparison->sides;
    for (unsigned side = 0; side < SIDES; side++)
        if (sides[side].ending == ENDING_RAN_OUT)
            keep_shortages(&sides[side].only_here, 1);
    if (sides[1].ending != ENDING_ALLOCATED)
        keep_shortages(&sides[0].only_here, sides[1].ending == ENDING_RAN_OUT);
    pair_faults(comparison, false);
    /* Other code numbers its blocks in its own way. */
    if (comparison->stage == PARTS_IN_IR || comparison->stage == PARTS_IN_INPUT ||
        comparison->stage == PARTS_SOMEWHERE)
        pair_faults(comparison, true);
    for (unsigned side = 0; side < SIDES; side++)
        drop_warnings_of_errors(&sides[side].only_here, &sides[!side].only_here);
}

/* ---- Both ---- */

/* Where a compiler gave up, the replay that would stand in for it says nothing of that compiler. */
static bool compare_compiles(AllocationComparison *comparison, Allocation *const allocations[SIDES],
                             Diag *diag)
{
    for (unsigned side = 0; side < SIDES; side++) {
        Allocation *allocation = allocations[side];
        comparison->sides[side].ending = ENDING_ABSENT;
        if (allocation && !allocation->mishap &&
            !allocation_run(allocation, CHECK_CODE, NULL, diag))
            return false;
        if (allocation)
            read_side(comparison, &comparison->sides[side], allocation);
    }
    if (!comparison_ends(comparison, ENDING_ALLOCATED))
        return true;
    comparison->has_costs = allocations[0]->trace && allocations[1]->trace;
    compare_stages(comparison, allocations);
    if (comparison->has_costs)
        compare_pressure(comparison, allocations);
    return true;
}

static bool end_alike(const AllocationComparison *comparison, const Allocation *first,
                      const Allocation *second)
{
    return !comparison->parting && !first->trace->broken_splits.count &&
           !second->trace->broken_splits.count && !code_differs(NULL, first->fn, second->fn);
}

/* The second allocation is made only if the rules ever answered the first differently, and checked
 * only if its findings can differ. */
static bool compare_rules(AllocationComparison *comparison, Allocation *const allocations[SIDES],
                          Diag *diag)
{
    Allocation *first = allocations[0];
    Allocation *second = allocations[1];
    const PrologueRule *rules[SIDES] = {first->setup.rule, second->setup.rule};
    bool *agrees = ARENA_NEW(&first->fn->arena, bool);
    first->setup.rule = prologue_rule_shadowed(&first->fn->arena, rules[0], rules[1], agrees);
    if (!allocation_run(first, KEEP_INPUT, NULL, diag))
        return false;
    bool warn_alike = rules_warn_alike(rules, first->fn);
    bool is_needless = *agrees && warn_alike;
    *agrees = false;
    if (!is_needless && !allocation_run_like(second, first, diag))
        return false;
    compare_histories(comparison, rules,
                      (Trace *const[]){first->trace, is_needless ? first->trace : second->trace});
    bool same_findings = is_needless || (warn_alike && end_alike(comparison, first, second));
    allocation_check(first, diag);
    if (!same_findings)
        allocation_check(second, diag);
    read_side(comparison, &comparison->sides[0], first);
    read_side(comparison, &comparison->sides[1], same_findings ? first : second);
    comparison->has_costs = comparison_ends(comparison, ENDING_ALLOCATED);
    return true;
}

AllocationComparison *compare_allocations(Allocation *const allocations[SIDES], Contrast contrast,
                                          Diag *diag)
{
    AllocationComparison *comparison = NEW(AllocationComparison);
    comparison->contrast = contrast;
    if (!(contrast == CONTRAST_RULES ? compare_rules : compare_compiles)(comparison, allocations,
                                                                         diag)) {
        allocation_comparison_free(comparison);
        return NULL;
    }
    compare_faults(comparison);
    return comparison;
}

void allocation_comparison_free(AllocationComparison *comparison)
{
    if (comparison)
        arena_free(&comparison->arena);
    free(comparison);
}

bool comparison_has_findings(const AllocationComparison *comparison)
{
    return comparison->sides[0].only_here.count || comparison->sides[1].only_here.count;
}

bool comparison_differs(const AllocationComparison *comparison)
{
    return comparison->parting || comparison->boundaries.count || comparison->stage ||
           comparison->sides[0].ending != comparison->sides[1].ending ||
           comparison_has_findings(comparison);
}

bool comparison_ends(const AllocationComparison *comparison, SideEnding ending)
{
    return comparison->sides[0].ending == ending && comparison->sides[1].ending == ending;
}

const char *cost_name(Cost cost)
{
    static const char *const names[COST_COUNT] = {"spills",     "reloads", "lane writes",
                                                  "lane reads", "copies",  "remats"};
    return names[cost];
}
