#include "trace/query.h"

#include "analysis/intervals.h"
#include "analysis/order.h"
#include "analysis/reserved.h"
#include "mir/vreg_scan.h"
#include "trace/priority.h"

static int compare_keys(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)b, *(const uint64_t *)a);
}

void query_queue(const Function *fn, Regs *queue)
{
    VEC(uint64_t) keys = {0};
    VregScan scan = vregs_to_scan(fn);
    FOR_EACH (vreg, scan) {
        vregs_fetch_ahead(scan, vreg);
        if ((*vreg)->fate == FATE_QUEUED)
            vec_push(keys, queue_key(*vreg));
    }
    vec_sort(keys, compare_keys);
    queue->count = 0;
    FOR_EACH (key, keys)
        vec_push(*queue, queue_key_reg(*key));
    vec_free(keys);
}

/* At most one reason why the allocator would not even try `phys`. */
static void find_exclusion(const Function *fn, const RegClass *rc, Reg phys, Obstacles *obstacles)
{
    Arena arena = {0};
    const uint8_t *reserved = reserved_compute(&arena, fn);
    Regs order = allocation_order(fn, reserved, rc, fn->budget.stress);
    if (!class_contains(rc, phys))
        vec_push(*obstacles, (Obstacle){OBSTACLE_CLASS, phys, NULL});
    else if (reserved_for(reserved, phys) != RESERVED_NOT)
        vec_push(*obstacles, (Obstacle){OBSTACLE_RESERVED, phys, NULL});
    else if (fn->budget.stress && numbers_find(&order, phys) < 0)
        vec_push(*obstacles, (Obstacle){OBSTACLE_STRESS, phys, NULL});
    vec_free(order);
    arena_free(&arena);
}

static bool clobbers(const Instr *first, Reg phys)
{
    FOR_BUNDLE_OPERANDS (op, first)
        if (op->kind == OPERAND_REGMASK && !regmask_preserves(op->mask, phys))
            return true;
    return false;
}

static Slot first_clobbering_call(const Range *range, Reg phys)
{
    FOR_EACH (segment, range->segments) {
        for (const Entry *entry = slot_entry(segment->start);
             entry && slot_before(&entry->points[SLOT_REG], segment->end); entry = entry->next) {
            Slot at = &entry->points[SLOT_REG];
            if (entry->instr && slot_at_or_before(segment->start, at) &&
                clobbers(entry->instr, phys))
                return at;
        }
    }
    return NULL;
}

/* One obstacle for each 32-bit register. */
static void find_fixed(const Function *fn, const Vreg *vreg, Reg phys, Obstacles *obstacles)
{
    Reg reported = REG_NONE;
    FOR_UNITS (unit, phys) {
        const Range *range = interval_range_for_unit(vreg->interval, phys, unit);
        const Range *fixed = fn->unit_ranges[unit];
        Slot at = range && fixed ? fixed_range_clash(range, fixed, vreg->reg, phys) : NULL;
        if (at && unit_register(unit) != reported) {
            reported = unit_register(unit);
            vec_push(*obstacles, (Obstacle){OBSTACLE_FIXED, reported, at});
        }
    }
}

static Slot first_clash(const Vreg *vreg, Reg phys, const Vreg *other)
{
    const PhysInfo *held = phys_info(other->phys);
    Slot first = NULL;
    FOR_UNITS (unit, phys) {
        if (unit < held->first_unit || unit >= held->first_unit + held->unit_count)
            continue;
        const Range *ours = interval_range_for_unit(vreg->interval, phys, unit);
        const Range *theirs = interval_range_for_unit(other->interval, other->phys, unit);
        Slot at = ours && theirs ? range_first_overlap(ours, theirs) : NULL;
        if (at)
            first = first ? slot_min(first, at) : at;
    }
    return first;
}

static int compare_obstacles(const void *first, const void *second)
{
    const Obstacle *a = first;
    const Obstacle *b = second;
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    return a->at != b->at ? COMPARE(a->at->number, b->at->number) : COMPARE(a->reg, b->reg);
}

void query_obstacles(const Function *fn, Reg reg, Reg phys, Obstacles *obstacles)
{
    const Vreg *vreg = function_vreg(fn, reg);
    obstacles->count = 0;
    if (!vreg->rc)
        return;
    find_exclusion(fn, vreg->rc, phys, obstacles);
    if (!vreg->interval || !class_contains(vreg->rc, phys))
        return;
    Slot call = first_clobbering_call(&vreg->interval->main, phys);
    if (call)
        vec_push(*obstacles, (Obstacle){OBSTACLE_CALL, phys, call});
    find_fixed(fn, vreg, phys, obstacles);
    FOR_EACH (entry, fn->vregs) {
        const Vreg *other = *entry;
        Slot at = vreg_is_placed(other) && other != vreg && phys_overlap(other->phys, phys)
                      ? first_clash(vreg, phys, other)
                      : NULL;
        if (at)
            vec_push(*obstacles, (Obstacle){OBSTACLE_VIRTUAL, other->reg, at});
    }
    vec_sort(*obstacles, compare_obstacles);
}
