/* Chooses the CHECK lines. They are tried on the wrong code, which must fail them, and on correct
 * allocations of the same function, until some are found that one of those passes. */
#include "reduce/script.h"

#include "base/memory.h"
#include "mir/edit.h"

/* A way to get correct code. */
typedef struct {
    const char *maker;
    const char *rule;     /* in place of the one that goes wrong; or NULL */
    KnownOpcode reads_at; /* or OP_OTHER: see keep_vectors_live */
    unsigned more_registers;
} Witness;

#define KEPT_LIVE "regscope's replay, once the values of sleeping lanes are kept live"
#define ROOMIER "regscope's replay with more registers"

/* Those that are nearest to a real fix come first. */
static const Witness witnesses[] = {
    {KEPT_LIVE, NULL, OP_IMPLICIT_DEF, 0},
    {"regscope's replay with --prologue=llvm22", "llvm22", OP_OTHER, 0},
    {"regscope's replay with --prologue=pr175080", "pr175080", OP_OTHER, 0},
    {KEPT_LIVE, NULL, OP_EXIT_STRICT_WWM, 0},
    {ROOMIER, NULL, OP_OTHER, 2},
    {ROOMIER, NULL, OP_IMPLICIT_DEF, 8},
    {ROOMIER, NULL, OP_OTHER, 64},
};

typedef struct {
    Arena *arena;
    const Lead *lead;
    const Candidate *candidate;
    const Outcome *bad;
    const char *wrong; /* its code */
    Scripts scripts;   /* those that object to that */
    Checks exact;      /* for the first correct code that there is */
} Chooser;

static const char *printed_code(Arena *arena, const Outcome *outcome)
{
    Text text = {0};
    outcome_print(&text, outcome);
    const char *code = arena_text(arena, text_string(&text));
    text_free(&text);
    return code;
}

/* LLVM takes a vector register to be free where the wave's path has no use for it. An extra read
 * shows it what the sleeping lanes still need: an IMPLICIT_DEF gets one of its own register, and
 * any other `place` one of every register. Returns whether there was any to add. */
static bool keep_vectors_live(Draft *draft, KnownOpcode place)
{
    Function *fn = draft->fn;
    bool any = false;
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            for (uint32_t i = 0; instr_is(instr, place) && i < fn->vregs.count; i++) {
                const Vreg *vreg = fn->vregs.items[i];
                if (class_is_scalar(vreg->rc) ||
                    (place == OP_IMPLICIT_DEF && instr->operands[0].reg != vreg->reg) ||
                    draft_origins(draft, instr, vreg->reg, vreg->rc->lanes).unwritten)
                    continue;
                instr_add_operand(fn, instr, operand_reg(vreg->reg, 0, OPERAND_IMPLICIT));
                any = true;
            }
        }
    }
    return any;
}

/* Its text is empty if the witness would change nothing. */
static Candidate variant_for(const Chooser *c, const Witness *witness)
{
    if (witness->rule)
        return candidate_copy(c->candidate);
    Diag unheard = {0};
    Function *fn = module_load(c->bad->input->module, 0, &unheard);
    diag_free(&unheard);
    Draft draft = draft_new(fn, NULL, c->candidate->has_table);
    bool changes = !witness->reads_at || keep_vectors_live(&draft, witness->reads_at);
    draft.fn->budget.stress += fn->budget.stress ? witness->more_registers : 0;
    for (Bank bank = BANK_SGPR; witness->more_registers && bank <= BANK_VGPR; bank++)
        draft_set_budget(&draft, bank, fn->budget.registers[bank] + witness->more_registers);
    Candidate variant = changes ? candidate_of(&draft) : (Candidate){0};
    if (!changes)
        draft_free(&draft);
    function_free(fn);
    return variant;
}

static Outcome hear(const Chooser *c, const Witness *witness)
{
    Lead lead = *c->lead;
    Side *side = &lead.sides[lead.symptom.bad];
    Diag unheard = {0};
    side->rule = witness->rule ? prologue_rule_load(c->arena, witness->rule, &unheard) : side->rule;
    diag_free(&unheard);
    Candidate variant = variant_for(c, witness);
    Outcome outcome = variant.text.count ? outcome_of(&lead, &variant, lead.symptom.bad, BY_REPLAY)
                                         : (Outcome){0};
    text_free(&variant.text);
    return outcome;
}

static Checks exact_checks(Arena *arena, const char *good, const char *bad, const char *maker)
{
    Script script = script_for_difference(arena, good, bad);
    bool tells_apart =
        script_run(&script, good) == SCRIPT_PASSES && script_run(&script, bad) != SCRIPT_PASSES;
    return tells_apart ? (Checks){script, maker, false} : (Checks){0};
}

/* Frees the outcome. The result has no witness unless that is correct and passes a script. */
static Checks try_on(Chooser *c, Outcome outcome, const char *maker)
{
    bool is_correct = outcome.allocation && !outcome.allocation->findings->error_count;
    const char *code = is_correct ? printed_code(c->arena, &outcome) : NULL;
    outcome_free(&outcome);
    if (!code)
        return (Checks){0};
    FOR_EACH (script, c->scripts)
        if (script_run(script, code) == SCRIPT_PASSES)
            return (Checks){*script, maker, false};
    if (!c->exact.witness)
        c->exact = exact_checks(c->arena, code, c->wrong, maker);
    return (Checks){0};
}

Checks checks_for_error(Arena *arena, const Lead *lead, const Candidate *candidate,
                        const Outcome *bad, bool must_be_fair)
{
    Chooser c = {arena, lead, candidate, bad, printed_code(arena, bad), {0}, {{0}, NULL, false}};
    Scripts scripts = scripts_for_error(arena, bad->allocation->fn,
                                        symptom_error(&lead->symptom, bad->allocation));
    FOR_EACH (script, scripts)
        if (script_run(script, c.wrong) == SCRIPT_OBJECTS)
            vec_push_in(arena, c.scripts, *script);
    unsigned good = !lead->symptom.bad;
    Checks checks = {0};
    if (lead->side_count == SIDES)
        checks = try_on(&c, outcome_of(lead, candidate, good, bad->output ? BY_LLC : BY_REPLAY),
                        lead->sides[good].name);
    checks.is_fair = checks.witness != NULL;
    for (size_t i = 0; i < COUNT_OF(witnesses) && !checks.witness; i++) {
        if (must_be_fair && (witnesses[i].more_registers || !c.scripts.count))
            break;
        checks = try_on(&c, hear(&c, &witnesses[i]), witnesses[i].maker);
        checks.is_fair = checks.witness && !witnesses[i].more_registers;
    }
    if (checks.witness)
        return checks;
    /* Asking for one correct allocation is brittle, but beats lines that none is known to pass. */
    if (c.exact.witness)
        return c.exact;
    return (Checks){c.scripts.count ? c.scripts.items[0] : (Script){0}, NULL, false};
}

Checks checks_for_difference(Arena *arena, const Lead *lead, const Candidate *candidate,
                             const Outcome *bad)
{
    unsigned side = !lead->symptom.bad;
    Outcome good = outcome_of(lead, candidate, side, bad->output ? BY_LLC : BY_REPLAY);
    Checks checks = exact_checks(arena, printed_code(arena, &good), printed_code(arena, bad),
                                 lead->sides[side].name);
    checks.is_fair = checks.witness != NULL;
    outcome_free(&good);
    return checks;
}

bool candidate_has_fair_checks(const Lead *lead, const Candidate *candidate)
{
    if (!symptom_is_wrong_code(&lead->symptom))
        return false;
    Arena arena = {0};
    Outcome bad = outcome_of(lead, candidate, lead->symptom.bad, BY_REPLAY);
    bool is_fair = bad.allocation && symptom_error(&lead->symptom, bad.allocation) &&
                   checks_for_error(&arena, lead, candidate, &bad, true).is_fair;
    outcome_free(&bad);
    arena_free(&arena);
    return is_fair;
}
