/* Physical registers and subregister indexes, as arithmetic on units. */
#include "target/tables.h"

static Reg series_member(const RegisterSeries *series, unsigned index)
{
    if (!series->count || index % series->step || index / series->step >= series->count)
        return REG_NONE;
    return series->first + index / series->step;
}

Reg phys_tuple(Bank bank, unsigned index, unsigned words)
{
    if (bank == BANK_SPECIAL || words > MAX_WORDS)
        return REG_NONE;
    return series_member(&word_series[bank][words], index);
}

Reg unit_register(Unit unit)
{
    return unit_registers[unit];
}

bool phys_overlap(Reg a, Reg b)
{
    const PhysInfo *x = phys_info(a);
    const PhysInfo *y = phys_info(b);
    return x->first_unit < y->first_unit + y->unit_count &&
           y->first_unit < x->first_unit + x->unit_count;
}

bool phys_covers(Reg whole, Reg part)
{
    const PhysInfo *outer = phys_info(whole);
    const PhysInfo *inner = phys_info(part);
    return part != REG_NONE && outer->first_unit <= inner->first_unit &&
           inner->first_unit + inner->unit_count <= outer->first_unit + outer->unit_count;
}

static Reg special_with_units(Unit first, unsigned count)
{
    /* An aperture such as src_shared_base has no units beyond those of its low word. */
    if (count == 2)
        return unit_register(first);
    for (uint32_t i = 0; i < special_register_count; i++) {
        const PhysInfo *info = phys_info(special_registers[i].reg);
        if (info->first_unit == first && info->unit_count == count)
            return special_registers[i].reg;
    }
    return REG_NONE;
}

Reg phys_part(Reg phys, SubReg index)
{
    if (!index)
        return phys;
    const PhysInfo *info = phys_info(phys);
    unsigned first = subregs[index].first_half;
    unsigned count = subregs[index].half_count;
    if (first + count > info->unit_count || info->unit_count == 1)
        return REG_NONE;
    Reg part = REG_NONE;
    if (info->bank == BANK_SPECIAL)
        part = special_with_units(info->first_unit + first, count);
    else if (count == 1)
        part = series_member(&half_series[info->bank][first % 2], info->index + first / 2);
    else
        part = phys_tuple(info->bank, info->index + first / 2, count / 2);
    return part == phys ? REG_NONE : part;
}

const char *subreg_name(SubReg index)
{
    return subregs[index].name;
}

SubReg subreg_by_name(const char *name, size_t length)
{
    for (uint32_t low = 0, high = subreg_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = name_compare(name, length, subregs[subregs_by_name[middle]].name);
        if (order == 0)
            return subregs_by_name[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return 0;
}

LaneMask subreg_lanes(SubReg index)
{
    const SubRegInfo *info = &subregs[index];
    if (!index)
        return LANES_ALL;
    if (info->half_count == 1)
        return (LaneMask)1 << (info->first_half ^ 1);
    return LANES_ALL >> (MAX_HALVES - info->half_count) << info->first_half;
}

unsigned subreg_offset_bits(SubReg index)
{
    return subregs[index].first_half * 16U;
}

unsigned subreg_size_bits(SubReg index)
{
    return subregs[index].half_count * 16U;
}

SubReg subreg_of_words(unsigned first, unsigned words)
{
    if (first >= MAX_WORDS || words > MAX_WORDS)
        return 0;
    return subregs_by_halves[(size_t)2 * first][(size_t)2 * words];
}
