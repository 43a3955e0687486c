/* Until two traces part they number registers and instructions alike, so numbers are compared. */
#include "compare/parts.h"

#include "base/memory.h"
#include "mir/print/print.h"
#include "trace/explain.h"

static bool same_instr(const Instr *a, const Instr *b)
{
    return a && b ? a->id == b->id : a == b;
}

static bool same_place(const Instr *a, const Instr *b)
{
    if (!a->block || !b->block)
        return a->block == b->block;
    return a->block->index == b->block->index && same_instr(a->next, b->next);
}

static bool same_registers(const Instr *a, const Instr *b)
{
    if (a->operand_count != b->operand_count)
        return false;
    for (unsigned i = 0; i < a->operand_count; i++)
        if (a->operands[i].reg != b->operands[i].reg ||
            a->operands[i].subreg != b->operands[i].subreg)
            return false;
    return true;
}

/* Both traces must be at the effects' step. */
static bool same_effect(const Effect *a, const Effect *b)
{
    if (a->kind != b->kind || a->reg != b->reg)
        return false;
    if (a->kind == EFFECT_REMOVED)
        return same_instr(a->instr, b->instr);
    if (a->kind == EFFECT_INSERTED)
        return strcmp(a->instr->opcode->name, b->instr->opcode->name) == 0 &&
               same_place(a->instr, b->instr) && same_registers(a->instr, b->instr);
    return a->phys == b->phys;
}

static bool same_step(Trace *const traces[SIDES], StepId step)
{
    if (step > trace_last_step(traces[0]) || step > trace_last_step(traces[1]))
        return false;
    const Step *a = &traces[0]->steps.items[step];
    const Step *b = &traces[1]->steps.items[step];
    /* The register that a split was planned round binds nothing; only its products count. */
    bool same_phys = a->kind == STEP_SPLIT || a->phys == b->phys;
    if (a->kind != b->kind || a->variant != b->variant || a->reg != b->reg || !same_phys ||
        a->effects_end != b->effects_end)
        return false;
    trace_seek(traces[0], step);
    trace_seek(traces[1], step);
    Effects first = step_effects(traces[0], step);
    Effects second = step_effects(traces[1], step);
    for (uint32_t i = 0; i < first.count; i++)
        if (!same_effect(&first.items[i], &second.items[i]))
            return false;
    return true;
}

StepId compare_parting_step(Trace *const traces[SIDES])
{
    StepId last = MAX(trace_last_step(traces[0]), trace_last_step(traces[1]));
    StepId step = 1;
    while (step <= last && same_step(traces, step))
        step++;
    trace_seek(traces[0], step - 1);
    trace_seek(traces[1], step - 1);
    return step <= last ? step : 0;
}

static const char *keep(Arena *arena, Text *text)
{
    const char *kept = arena_string(arena, text_string(text), text->count);
    text_free(text);
    return kept;
}

typedef VEC(const Instr *) Inserted;

static Inserted inserted_by(Arena *arena, const Trace *trace, StepId step)
{
    Inserted inserted = {0};
    Effects effects = step <= trace_last_step(trace) ? step_effects(trace, step) : (Effects){0};
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_INSERTED && effect->instr->block)
            vec_push_in(arena, inserted, effect->instr);
    return inserted;
}

/* The next instruction that is older than `instr`, and so has the same id on both sides. */
static const Instr *anchor_of(const Instr *instr)
{
    const Instr *anchor = instr;
    while (anchor && anchor->step == instr->step)
        anchor = anchor->next;
    return anchor;
}

static const char *describe_placing(Arena *arena, const Function *fn, const Instr *instr)
{
    uint32_t position = 1;
    for (const Instr *above = instr->prev; above; above = above->prev)
        position += !instr_is_debug(above);
    Text text = {0};
    print_instr(&text, fn, instr, PRINT_BRIEF);
    text_format(&text, " as instruction %u of bb.%u", position, instr->block->label);
    if (anchor_of(instr))
        text_format(&text, ", above %s", anchor_of(instr)->opcode->name);
    return keep(arena, &text);
}

/* Registers are not compared, since one more product renumbers the rest. */
static bool alike(const Instr *a, const Instr *b)
{
    return a->role == b->role && a->block->index == b->block->index &&
           same_instr(anchor_of(a), anchor_of(b));
}

/* The first of `own` for which `other` has no like instruction in the same place, or NULL. */
static const Instr *first_unmatched(const Inserted *own, const Inserted *other)
{
    FOR_EACH (instr, *own) {
        bool matched = false;
        for (uint32_t i = 0; i < other->count && !matched; i++)
            matched = alike(*instr, other->items[i]);
        if (!matched)
            return *instr;
    }
    return NULL;
}

/* What best shows how the two sides differ: code that only one has in its place, or else the first
 * pair that differs in its order or its registers. Either may stay NULL. */
static void pick_odd_ones(const Inserted inserted[SIDES], const Instr *odd[SIDES])
{
    odd[0] = first_unmatched(&inserted[0], &inserted[1]);
    odd[1] = first_unmatched(&inserted[1], &inserted[0]);
    for (uint32_t i = 0; !odd[0] && !odd[1] && i < MIN(inserted[0].count, inserted[1].count); i++) {
        const Instr *a = inserted[0].items[i];
        const Instr *b = inserted[1].items[i];
        if (!same_place(a, b) || !same_registers(a, b)) {
            odd[0] = a;
            odd[1] = b;
        }
    }
}

/* All that may tell two splits or spills apart that insert the same code. */
static void add_product_count(Text *title, const Trace *trace, StepId step)
{
    uint32_t count = 0;
    Effects effects = step_effects(trace, step);
    FOR_EACH (effect, effects)
        count += effect->kind == EFFECT_PRODUCT;
    StepKind kind = trace->steps.items[step].kind;
    if (kind == STEP_SPLIT || kind == STEP_SPILL)
        text_format(title, ", making %u new register%s", count, plural(count));
}

void parting_describe(AllocationComparison *comparison, Trace *const traces[SIDES],
                      bool *inserted_in)
{
    StepId step = comparison->parting;
    Arena *arena = &comparison->arena;
    Inserted inserted[SIDES];
    for (unsigned side = 0; side < SIDES; side++) {
        trace_seek(traces[side], step);
        inserted[side] = inserted_by(arena, traces[side], step);
    }
    const Instr *odd[SIDES];
    pick_odd_ones(inserted, odd);
    for (unsigned side = 0; side < SIDES; side++) {
        const Trace *trace = traces[side];
        Text title = {0};
        if (step <= trace_last_step(trace)) {
            explain_title(&title, trace, step);
            if (!odd[0] && !odd[1])
                add_product_count(&title, trace, step);
            comparison->round = trace->steps.items[step].round;
        } else {
            text_add(&title, "allocation has ended");
        }
        comparison->sides[side].decision = keep(arena, &title);
        if (odd[side]) {
            comparison->sides[side].placing = describe_placing(arena, trace->fn, odd[side]);
            inserted_in[odd[side]->block->index] = true;
        }
    }
}
