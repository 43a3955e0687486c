#include "base/memory.h"
#include "target/tables.h"

#include <assert.h>
#include <string.h>

/* One allocation: the arrays lie in `storage`. */
typedef struct {
    uint32_t member_count, subclass_count;
    uint16_t *members, *subclasses;
    uint16_t *member_bits, *subclass_bits;
    uint16_t storage[];
} ClassSets;

static bool has_bit(const uint16_t *bits, uint32_t bit)
{
    return bits[bit / 16] >> (bit % 16) & 1;
}

static void unpack_set(NumberList list, uint32_t count, uint16_t *numbers, uint16_t *bits)
{
    number_list_unpack(list, numbers);
    for (uint32_t i = 0; i < count; i++)
        bits[numbers[i] / 16] |= (uint16_t)(1U << numbers[i] % 16);
}

static ClassSets *unpack_class(const ClassInfo *info)
{
    uint32_t members = number_list_length(info->members);
    uint32_t subclasses = number_list_length(info->subclasses);
    uint32_t member_words = phys_count / 16 + 1;
    size_t words = members + subclasses + member_words + class_count / 16 + 1;
    ClassSets *sets = (ClassSets *)NEW_ARRAY(char, sizeof(ClassSets) + words * sizeof(uint16_t));
    sets->member_count = members;
    sets->subclass_count = subclasses;
    sets->members = sets->storage;
    sets->subclasses = sets->members + members;
    sets->member_bits = sets->subclasses + subclasses;
    sets->subclass_bits = sets->member_bits + member_words;
    unpack_set(info->members, members, sets->members, sets->member_bits);
    unpack_set(info->subclasses, subclasses, sets->subclasses, sets->subclass_bits);
    return sets;
}

static const ClassSets *sets_of(const RegClass *rc)
{
    Unpacked *slot = &unpacked_classes[rc->id];
    const ClassSets *sets = *slot;
    return sets ? sets : unpacked_publish(slot, unpack_class(&class_infos[rc->id]));
}

const RegClass *class_by_id(unsigned id)
{
    return id < class_count ? &class_infos[id].rc : NULL;
}

const RegClass *class_by_name(const char *name, size_t length)
{
    for (uint32_t low = 0, high = class_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const RegClass *rc = &class_infos[classes_by_name[middle]].rc;
        int order = name_compare(name, length, rc->name);
        if (order == 0)
            return rc;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const RegClass *class_named(const char *name)
{
    const RegClass *rc = class_by_name(name, strlen(name));
    assert(rc);
    return rc;
}

bool class_contains(const RegClass *rc, Reg phys)
{
    return phys < phys_count && has_bit(sets_of(rc)->member_bits, phys);
}

const uint16_t *class_members(const RegClass *rc, uint32_t *count)
{
    const ClassSets *sets = sets_of(rc);
    *count = sets->member_count;
    return sets->members;
}

bool class_includes(const RegClass *outer, const RegClass *inner)
{
    return has_bit(sets_of(outer)->subclass_bits, inner->id);
}

const RegClass *class_intersection(const RegClass *a, const RegClass *b)
{
    if (a == b)
        return a;
    if (!a || !b)
        return NULL;
    const ClassSets *sets = sets_of(a);
    const uint16_t *within_b = sets_of(b)->subclass_bits;
    for (uint32_t i = 0; i < sets->subclass_count; i++)
        if (has_bit(within_b, sets->subclasses[i]))
            return class_by_id(sets->subclasses[i]);
    return NULL;
}

/* With no `part_class`, any part will do. */
static bool all_parts_in(const RegClass *rc, SubReg index, const RegClass *part_class)
{
    const ClassSets *sets = sets_of(rc);
    for (uint32_t i = 0; i < sets->member_count; i++) {
        Reg part = phys_part(sets->members[i], index);
        if (!part || (part_class && !class_contains(part_class, part)))
            return false;
    }
    return sets->member_count > 0;
}

static const RegClass *search_parts(const RegClass *rc, SubReg index, const RegClass *part_class)
{
    const ClassSets *sets = sets_of(rc);
    for (uint32_t i = 0; i < sets->subclass_count; i++)
        if (all_parts_in(class_by_id(sets->subclasses[i]), index, part_class))
            return class_by_id(sets->subclasses[i]);
    return NULL;
}

/* A table of every answer would take megabytes, and a function asks only a few questions, so the
 * latest answers are remembered. Each entry holds a question above one more than a class's id. */
const RegClass *class_with_part_in(const RegClass *rc, SubReg index, const RegClass *part_class)
{
    enum {
        REMEMBERED = 4093
    };
    static _Atomic uint64_t answers[REMEMBERED];
    if (!index)
        return part_class ? class_intersection(rc, part_class) : rc;
    uint64_t question =
        (uint64_t)index << 32 | (uint64_t)rc->id << 16 | (part_class ? part_class->id + 1U : 0);
    uint64_t entry = answers[question % REMEMBERED];
    if (entry >> 16 == question)
        return class_by_id((uint16_t)entry - 1U);
    const RegClass *found = search_parts(rc, index, part_class);
    answers[question % REMEMBERED] = question << 16 | (found ? found->id + 1U : 0);
    return found;
}

const RegClass *class_with_part(const RegClass *rc, SubReg index)
{
    return class_with_part_in(rc, index, NULL);
}

Reg class_member_with_part(const RegClass *rc, SubReg index, Reg part)
{
    const PhysInfo *info = phys_info(part);
    if (index && info->bank != BANK_SPECIAL) {
        Reg whole =
            phys_tuple(info->bank, info->index - subregs[index].first_half / 2U, rc->bits / 32U);
        return class_contains(rc, whole) && phys_part(whole, index) == part ? whole : REG_NONE;
    }
    const ClassSets *sets = sets_of(rc);
    for (uint32_t i = 0; i < sets->member_count; i++)
        if (phys_covers(sets->members[i], part) && phys_part(sets->members[i], index) == part)
            return sets->members[i];
    return REG_NONE;
}

const RegClass *class_widest(const RegClass *rc, bool has_agprs)
{
    return has_agprs ? class_by_id(class_infos[rc->id].widest) : rc;
}

const RegClass *phys_base_class(Reg phys)
{
    const PhysInfo *info = phys_info(phys);
    if (info->bank == BANK_SPECIAL)
        return phys ? class_by_id(special_register(phys)->base_class - 1U) : NULL;
    const RegisterSeries *series = info->unit_count == 1
                                       ? &half_series[info->bank][phys_is_high_half(phys)]
                                       : &word_series[info->bank][info->unit_count / 2];
    const RegClass *narrow = class_by_id(series->base_classes[0] - 1U);
    if (narrow && class_contains(narrow, phys))
        return narrow;
    return class_by_id(series->base_classes[1] - 1U);
}
