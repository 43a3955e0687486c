#include "alloc/matrix.h"

#include "alloc/calls.h"
#include "alloc/fixed.h"
#include "base/memory.h"

typedef struct {
    Timeline timeline;
    Blockers blockers;
    const Vreg *blockers_of;
    uint32_t blockers_epoch;
} UnitState;

typedef struct Matrix {
    UnitState **of_unit; /* NULL until first used */
    VEC(UnitState *) states;
    bool halves_agree; /* no 16-bit value exists, so a register's two units can share a state */
    uint32_t epoch;
    VEC(RegMask) crossed; /* the distinct masks of the calls that `crossed_by` is live across */
    const Vreg *crossed_by;
} Matrix;

void matrix_free(Allocator *a)
{
    Matrix *matrix = a->matrix;
    if (!matrix)
        return;
    FOR_EACH (state, matrix->states) {
        timeline_free(&(*state)->timeline);
        free(*state);
    }
    vec_free(matrix->states);
    vec_free(matrix->crossed);
    free((void *)matrix->of_unit);
    free(matrix);
    a->matrix = NULL;
}

static bool has_half_words(const Vreg *vreg)
{
    FOR_SUBRANGES (sub, vreg->interval)
        if ((sub->lanes ^ sub->lanes >> 1) & LANES_HIGH_HALVES)
            return true;
    return vreg->rc->bits < 32;
}

void matrix_reset(Allocator *a)
{
    matrix_free(a);
    Matrix *matrix = a->matrix = NEW(Matrix);
    matrix->of_unit = NEW_ARRAY(UnitState *, unit_count);
    matrix->halves_agree = true;
    FOR_EACH (entry, a->fn->vregs) {
        Vreg *vreg = *entry;
        if (!vreg->mentions)
            continue;
        matrix->halves_agree &= !has_half_words(vreg);
        if (vreg->original != vreg->reg)
            EDIT(a->fn, vreg->original, vreg->reg);
    }
}

void matrix_forget_answers(Allocator *a)
{
    a->matrix->epoch++;
    a->matrix->crossed_by = NULL;
}

__attribute__((cold)) static UnitState *add_state(Matrix *matrix, Unit unit)
{
    UnitState *state = NEW(UnitState);
    vec_push(matrix->states, state);
    if (matrix->halves_agree)
        FOR_UNITS (half, unit_register(unit))
            matrix->of_unit[half] = state;
    return matrix->of_unit[unit] = state;
}

static inline UnitState *state_of(Matrix *matrix, Unit unit)
{
    return matrix->of_unit[unit] ? matrix->of_unit[unit] : add_state(matrix, unit);
}

Timeline *matrix_timeline(Allocator *a, Unit unit)
{
    return &state_of(a->matrix, unit)->timeline;
}

static void for_each_stay(Allocator *a, Vreg *vreg, void (*apply)(Timeline *, Stay))
{
    const Timeline *done = NULL;
    FOR_UNITS (unit, vreg->phys) {
        Timeline *timeline = matrix_timeline(a, unit);
        const Range *range = interval_range_for_unit(vreg->interval, vreg->phys, unit);
        if (timeline == done || !range)
            continue;
        done = timeline;
        for (uint32_t i = 0; i < range->segments.count; i++) {
            const Segment *segment = &range->segments.items[i];
            Stay stay = {.start = segment->start, .end = segment->end, .owner = vreg};
            while (i + 1 < range->segments.count && range->segments.items[i + 1].start == stay.end)
                stay.end = range->segments.items[++i].end;
            apply(timeline, stay);
        }
    }
    a->matrix->epoch++;
}

void matrix_assign(Allocator *a, Vreg *vreg, Reg phys)
{
    EDIT(a->fn, vreg->phys, phys);
    EDIT(a->fn, vreg->fate, FATE_ASSIGNED);
    for_each_stay(a, vreg, timeline_add);
    record_effect(&a->recorder, (Effect){.kind = EFFECT_ASSIGNED, .reg = vreg->reg, .phys = phys});
}

void matrix_unassign(Allocator *a, Vreg *vreg)
{
    record_effect(&a->recorder,
                  (Effect){.kind = EFFECT_UNASSIGNED, .reg = vreg->reg, .phys = vreg->phys});
    for_each_stay(a, vreg, timeline_remove);
    EDIT(a->fn, vreg->phys, REG_NONE);
    EDIT(a->fn, vreg->fate, FATE_WAITING);
}

bool matrix_is_used(Allocator *a, Reg phys)
{
    FOR_UNITS (unit, phys)
        if (matrix_timeline(a, unit)->links.count)
            return true;
    return false;
}

static void add_crossed(Matrix *matrix, RegMask mask)
{
    FOR_EACH (known, matrix->crossed)
        if (*known == mask)
            return;
    vec_push(matrix->crossed, mask);
}

static void find_crossed_masks(Allocator *a, const Vreg *vreg)
{
    Matrix *matrix = a->matrix;
    matrix->crossed_by = vreg;
    matrix->crossed.count = 0;
    FOR_EACH (segment, vreg->interval->main.segments) {
        for (uint32_t call = first_call_from(a, segment->start);
             call_is_before(a, call, segment->end); call++) {
            add_crossed(matrix, a->calls.items[call].mask);
            if (matrix->crossed.count == a->distinct_masks.count)
                return;
        }
    }
}

bool matrix_call_clobbers(Allocator *a, const Vreg *vreg, Reg phys)
{
    if (a->matrix->crossed_by != vreg)
        find_crossed_masks(a, vreg);
    FOR_EACH (mask, a->matrix->crossed)
        if (!regmask_preserves(*mask, phys))
            return true;
    return false;
}

static inline bool is_never_fixed(const Allocator *a, Unit unit)
{
    return a->units_seen[unit] && !a->fn->unit_ranges[unit];
}

static Reg find_hard_blocker(Allocator *a, const Vreg *vreg, Reg phys)
{
    if (range_is_empty(&vreg->interval->main))
        return BLOCKER_NONE;
    if (matrix_call_clobbers(a, vreg, phys))
        return BLOCKER_CALL;
    const Range *done = NULL;
    FOR_UNITS (unit, phys) {
        if (is_never_fixed(a, unit))
            continue;
        const Range *range = interval_range_for_unit(vreg->interval, phys, unit);
        const Range *fixed = range ? fixed_look_at(a, unit) : NULL;
        if (!fixed || (fixed == done && !vreg->interval->subranges))
            continue;
        done = fixed;
        if (fixed_range_clash(range, fixed, vreg->reg, phys))
            return BLOCKER_FIXED;
    }
    return BLOCKER_NONE;
}

/* Asked millions of times, and mostly of a register that the code itself never touches. */
static inline Reg hard_blocker(Allocator *a, const Vreg *vreg, Reg phys)
{
    bool may_block = a->calls.count != 0;
    FOR_UNITS (unit, phys)
        may_block |= !is_never_fixed(a, unit);
    return may_block ? find_hard_blocker(a, vreg, phys) : BLOCKER_NONE;
}

Reg matrix_hard_blocker(Allocator *a, const Vreg *vreg, Reg phys)
{
    return hard_blocker(a, vreg, phys);
}

static Reg first_occupant(Allocator *a, const Vreg *vreg, Reg phys)
{
    const Timeline *done = NULL;
    FOR_UNITS (unit, phys) {
        Timeline *timeline = matrix_timeline(a, unit);
        if (timeline == done)
            continue;
        done = timeline;
        const Range *range = interval_range_for_unit(vreg->interval, phys, unit);
        Reg owner = range ? timeline_first_owner(timeline, range) : REG_NONE;
        if (owner)
            return owner;
    }
    return BLOCKER_NONE;
}

Reg matrix_first_blocker(Allocator *a, const Vreg *vreg, Reg phys)
{
    if (range_is_empty(&vreg->interval->main))
        return BLOCKER_NONE;
    Reg blocker = hard_blocker(a, vreg, phys);
    return blocker ? blocker : first_occupant(a, vreg, phys);
}

static bool is_among(const Blockers *blockers, const Vreg *vreg)
{
    for (uint32_t i = 0; i < blockers->count; i++)
        if (blockers->items[i] == vreg)
            return true;
    return false;
}

const Blockers *matrix_blockers(Allocator *a, const Vreg *vreg, Unit unit)
{
    UnitState *state = state_of(a->matrix, unit);
    Blockers *blockers = &state->blockers;
    if (state->blockers_of == vreg && state->blockers_epoch == a->matrix->epoch)
        return blockers;
    state->blockers_of = vreg;
    state->blockers_epoch = a->matrix->epoch;
    blockers->count = 0;
    Overlaps walk = {.timeline = &state->timeline, .range = &vreg->interval->main};
    for (const Stay *stay; blockers->count < MOST_BLOCKERS && (stay = overlaps_next(&walk));)
        if (!is_among(blockers, stay->owner))
            blockers->items[blockers->count++] = stay->owner;
    return blockers;
}
