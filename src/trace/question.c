#include "trace/question.h"

#include "analysis/order.h"
#include "analysis/reserved.h"

/* The register that an eviction has just cleared is no puzzle. */
static QuestionKind kind_of(const Step *step)
{
    if (step->kind == STEP_ASSIGN && !(step[-1].kind == STEP_EVICT && step[-1].reg == step->reg))
        return QUESTION_REGISTER;
    return step->kind == STEP_EVICT   ? QUESTION_VICTIM
           : step->kind == STEP_SPILL ? QUESTION_RELOAD
                                      : QUESTION_NONE;
}

static const Instr *replaced_by(Effects effects, const Instr *reload)
{
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_REMOVED && effect->instr->entry == reload->entry &&
            effect->instr->step != reload->step)
            return effect->instr;
    return NULL;
}

/* The trace is at the question's step. */
static void find_places(Question *question, const Trace *trace)
{
    Effects effects = step_effects(trace, question->step);
    FOR_EACH (effect, effects) {
        if (effect->kind != EFFECT_INSERTED || effect->instr->role != ROLE_RELOAD ||
            !effect->instr->block)
            continue;
        const Instr *copy = replaced_by(effects, effect->instr);
        const Instr *below = copy ? copy : effect->instr;
        while (below && (below->step == question->step || instr_is_debug(below)))
            below = below->next;
        if (below)
            vec_push(question->places, (ReloadPlace){effect->instr, below, copy != NULL});
    }
}

static void find_registers(Question *question, const Function *fn, const Vreg *subject)
{
    Arena arena = {0};
    question->choices =
        allocation_order(fn, reserved_compute(&arena, fn), subject->rc, fn->budget.stress);
    arena_free(&arena);
}

static void find_rivals(Question *question, const Function *fn, const Vreg *subject)
{
    FOR_EACH (entry, fn->vregs) {
        const Vreg *other = *entry;
        if (other->fate == FATE_ASSIGNED && other->interval &&
            class_is_scalar(other->rc) == class_is_scalar(subject->rc) &&
            range_first_overlap(&subject->interval->main, &other->interval->main))
            vec_push(question->choices, other->reg);
    }
}

/* An imported trace may name a register or a victim that the function gives no ground for. */
static bool has_right_choice(const Question *question, const Trace *trace)
{
    FOR_EACH (choice, question->choices)
        if (guess_is_right(question, trace, (Guess){.reg = *choice}))
            return true;
    return false;
}

bool question_find(Question *question, Trace *trace, StepId step)
{
    const Step *taken = &trace->steps.items[step];
    const Function *fn = trace->fn;
    StepId position = trace->position;
    question_free(question);
    if (!step || !kind_of(taken))
        return false;
    question->kind = kind_of(taken);
    question->step = step;
    trace_seek(trace, step);
    find_places(question, trace);
    trace_seek(trace, step - 1);
    bool exists = reg_is_virtual(taken->reg) && vreg_index(taken->reg) < fn->vregs.count;
    const Vreg *subject = exists ? function_vreg(fn, taken->reg) : NULL;
    bool known = subject && subject->rc && subject->interval;
    if (known && question->kind == QUESTION_REGISTER)
        find_registers(question, fn, subject);
    else if (known && question->kind == QUESTION_VICTIM)
        find_rivals(question, fn, subject);
    trace_seek(trace, position);
    if (!known || !(question->kind == QUESTION_RELOAD
                        ? question->places.count
                        : question->choices.count > 1 && has_right_choice(question, trace)))
        question_free(question);
    return question->kind != QUESTION_NONE;
}

void question_free(Question *question)
{
    vec_free(question->choices);
    vec_free(question->places);
    question->kind = QUESTION_NONE;
}

const ReloadPlace *question_place(const Question *question, Guess guess)
{
    FOR_EACH (place, question->places)
        if (guess.instr && bundle_first(place->below) == bundle_first(guess.instr))
            return place;
    return NULL;
}

bool guess_is_right(const Question *question, const Trace *trace, Guess guess)
{
    if (question->kind == QUESTION_RELOAD)
        return question_place(question, guess) != NULL;
    if (question->kind == QUESTION_REGISTER)
        return guess.reg == trace->steps.items[question->step].phys;
    Effects effects = step_effects(trace, question->step);
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_UNASSIGNED && effect->reg == guess.reg)
            return true;
    return false;
}
