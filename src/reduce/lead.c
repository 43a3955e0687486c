/* From one trial of a survey to a lead. */
#include "reduce/lead.h"

#include "analysis/function_budget.h"
#include "base/memory.h"
#include "compile/planning.h"

/* The first function that a crash left unallocated is the one that it happened in. */
static const char *crash_in(const Allocation *allocation)
{
    const Compile *compile = allocation->setup.build->compile;
    bool crashed = allocation->mishap && compile->ending == COMPILE_CRASHED;
    return crashed && compile->complaint ? compile->complaint : NULL;
}

/* NULL for a budget that only the replay is swept with. */
static const Plan *plan_of(const Trial *trial, unsigned side)
{
    const Subject *subject = trial->subject;
    const Ways *ways = subject->ways[side] ? subject->ways[side] : subject->ways[0];
    return ways ? &ways->plans.items[subject->way] : NULL;
}

/* llc has no option for a rule. One that the user names beside a rule is taken to have it built in.
 */
static bool can_confirm(const Trial *trial, unsigned side, Contrast contrast, bool names_llc)
{
    const Plan *plan = plan_of(trial, side);
    const Setup *setup = &trial->setups[side];
    return plan && plan->program && !plan->is_clang && contrast != CONTRAST_RULES &&
           (names_llc || (setup->rule == setup->build->rule && !setup->keep_sgpr_slots));
}

static Side side_of(Arena *arena, const Setup *setup, const Plan *confirming)
{
    const Build *build = setup->build;
    Side side = {.rule = setup->rule,
                 .release = build->compile ? build->compile->compiler.release : NEWEST_RELEASE};
    Diag unheard = {0};
    if (setup->rule == build->rule)
        side.rule = prologue_rule_load(arena, prologue_rule_name(build->rule), &unheard);
    diag_free(&unheard);
    confirming = build->compile ? confirming : NULL;
    side.llc = confirming ? arena_text(arena, confirming->program) : NULL;
    side.name = confirming ? arena_format(arena, "%s (LLVM %s)", build->compile->compiler.name,
                                          build->compile->compiler.version)
                           : arena_format(arena, "regscope's replay with --prologue=%s",
                                          base_name(prologue_rule_name(side.rule)));
    return side;
}

/* Those that the test states itself are left out, each with its value. */
static Words own_flags(Arena *arena, const Plan *plan)
{
    static const char *const stated[] = {"mtriple",      "mcpu",        "mattr", "stress-regalloc",
                                         "start-before", "start-after", "x",     "march"};
    Words flags = {0};
    for (uint32_t at = 0; at < plan->last_flags.count; at++) {
        const char *word = plan->last_flags.items[at];
        bool is_stated = false;
        for (size_t i = 0; i < COUNT_OF(stated); i++)
            is_stated |= is_llvm_flag(word, stated[i]);
        if (is_stated)
            take_flag_value(&plan->last_flags, &at);
        else if (!is_llvm_flag(word, "verify-machineinstrs"))
            vec_push_in(arena, flags, arena_text(arena, word));
    }
    return flags;
}

/* A budget from the command line goes into the attributes, where llc can see it. */
static Candidate first_candidate(const Setup *setup, const Function *loaded)
{
    Draft draft = draft_new(loaded, NULL, true);
    draft_detach(&draft);
    draft.fn->budget =
        function_budget(draft.fn, &(BudgetRequest){.stress = setup->budget.stress,
                                                   .release = setup->budget.release});
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
        if (setup->budget.given[bank])
            draft_set_budget(&draft, bank, setup->budget.registers[bank]);
    return candidate_of(&draft);
}

static void fill_lead(Lead *lead, Trial *trial, Contrast contrast, bool names_llc,
                      const Function *loaded)
{
    Arena *arena = &lead->arena;
    const Setup *setup = &trial->setups[lead->symptom.bad];
    const LoadOptions *target = module_options(setup->build->module);
    lead->file = arena_text(arena, setup->build->name);
    lead->function = arena_text(arena, loaded->name);
    lead->target = (LoadOptions){.triple = arena_text(arena, target->triple),
                                 .cpu = loaded->subtarget.cpu,
                                 .features = arena_text(arena, target->features),
                                 .cpu_is_implied = true,
                                 .ignores_run_lines = true};
    lead->keep_sgpr_slots = setup->keep_sgpr_slots;
    lead->verifies = true;
    for (unsigned side = 0; side < lead->side_count; side++) {
        const Plan *plan =
            can_confirm(trial, side, contrast, names_llc) ? plan_of(trial, side) : NULL;
        lead->sides[side] = side_of(arena, &trial->setups[side], plan);
        lead->flags = plan ? own_flags(arena, plan) : lead->flags;
    }
    lead->first = first_candidate(setup, loaded);
}

static bool holds_unallocated_code(const Allocation *allocation)
{
    InputKind kind = module_kind(allocation_module(allocation));
    return (kind == INPUT_MIR || kind == INPUT_IR) && allocation->has_virtuals;
}

/* False after an error, or if the function is not one that can be reduced. */
static bool allocate_sides(Trial *trial, unsigned count, Allocation **allocations)
{
    for (unsigned side = 0; side < count; side++) {
        allocations[side] = trial->setups[side].build ? trial_load(trial, side) : NULL;
        if (!allocations[side])
            return false;
        if (!holds_unallocated_code(allocations[side])) {
            diag_report(
                &trial->diag, SEVERITY_NOTE, allocations[side]->fn->where,
                "@%s is left out: a test needs MIR from llc -stop-before=greedy, IR or source",
                allocations[side]->fn->name);
            return false;
        }
        if (!allocation_run(allocations[side], CHECK_CODE, NULL, &trial->diag))
            return false;
    }
    return true;
}

Lead *lead_find(Trial *trial, Contrast contrast, bool names_llc)
{
    Lead *lead = NEW(Lead);
    lead->side_count = contrast == CONTRAST_NONE ? 1 : SIDES;
    Allocation *allocations[SIDES] = {0};
    if (allocate_sides(trial, lead->side_count, allocations)) {
        const char *complaints[SIDES] = {0};
        for (unsigned side = 0; side < lead->side_count; side++)
            complaints[side] = crash_in(allocations[side]);
        lead->symptom = symptom_find(&lead->arena, allocations, complaints, lead->side_count);
        lead->steps = trace_last_step(allocations[lead->symptom.bad]->trace);
    }
    /* A sweep is bound to find budgets that are too tight. */
    bool is_kept = lead->symptom.kind != SYMPTOM_NONE &&
                   !(lead->symptom.kind == SYMPTOM_SHORTAGE && budget_is_swept(trial->budget));
    Diag unheard = {0};
    Function *loaded =
        is_kept ? setup_load_function(&trial->setups[lead->symptom.bad], &unheard) : NULL;
    if (loaded)
        fill_lead(lead, trial, contrast, names_llc, loaded);
    function_free(loaded);
    diag_free(&unheard);
    for (unsigned side = 0; side < SIDES; side++)
        allocation_free(allocations[side]);
    if (lead->function)
        return lead;
    lead_free(lead);
    return NULL;
}

void lead_free(Lead *lead)
{
    if (!lead)
        return;
    text_free(&lead->first.text);
    arena_free(&lead->arena);
    free(lead);
}

unsigned lead_rank(const Lead *lead)
{
    return MIN(lead->symptom.kind, SYMPTOM_CRASH);
}

void lead_describe(Text *out, const Lead *lead)
{
    static const char *const phrases[] = {[SYMPTOM_CODE] = "the difference in the code",
                                          [SYMPTOM_COST] = "the extra spill code and copies",
                                          [SYMPTOM_SHORTAGE] = "the shortage of registers",
                                          [SYMPTOM_CRASH] = "the crash"};
    if (lead->symptom.kind == SYMPTOM_ERROR)
        text_format(out, "the %s error", finding_kind_name(lead->symptom.finding.kind));
    else
        text_add(out, phrases[lead->symptom.kind]);
    text_add(out, " in @");
    text_add_printable(out, lead->function, strlen(lead->function));
}
