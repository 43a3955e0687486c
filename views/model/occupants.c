#include "views/model/occupants.h"

#include "base/memory.h"
#include "mir/vreg_scan.h"

static void add_holder(Occupants *occupants, const Vreg *vreg, const PhysInfo *info)
{
    unsigned end = MIN(info->index + (info->unit_count + 1U) / 2, LARGEST_BANK);
    for (unsigned index = info->index; index < end; index++)
        vec_push(occupants->holders[index], vreg->reg);
}

void occupants_find(Occupants *occupants, const Replay *replay, Bank bank)
{
    for (unsigned index = 0; index < LARGEST_BANK; index++)
        occupants->holders[index].count = 0;
    VregScan scan = vregs_to_scan(replay->fn);
    FOR_EACH (vreg, scan) {
        vregs_fetch_ahead(scan, vreg);
        Reg phys = vreg_location(*vreg);
        if (phys && (*vreg)->interval && phys_info(phys)->bank == bank)
            add_holder(occupants, *vreg, phys_info(phys));
    }
    occupants->used = 0;
    for (unsigned index = 0; index < LARGEST_BANK && phys_tuple(bank, index, 1); index++)
        if (occupants->holders[index].count || replay_range(replay, phys_tuple(bank, index, 1)))
            occupants->used = index + 1;
}

void occupants_free(Occupants *occupants)
{
    for (unsigned index = 0; index < LARGEST_BANK; index++)
        vec_free(occupants->holders[index]);
}
