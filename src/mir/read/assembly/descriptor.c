#include "mir/read/assembly/descriptor.h"

#include "base/memory.h"
#include "target/occupancy.h"

enum {
    PADDED_SGPRS = 16 /* GFX11 needs this many preloaded, and a disassembler hides the padding */
};

static bool is_known(uint32_t figure)
{
    return figure != FIGURE_UNKNOWN;
}

static const char *features_of(Arena *arena, const StatedResources *stated)
{
    uint32_t size = stated->wave_size;
    if (is_known(stated->is_wave32))
        size = stated->is_wave32 ? 32 : 64;
    if (size != 32 && size != 64)
        return NULL;
    return arena_format(arena, "+wavefrontsize%u%s", size,
                        stated->spreads_groups ? "" : ",+cumode");
}

void descriptor_set_attributes(Arena *arena, Attributes *attributes, const StatedResources *stated)
{
    VEC(Attribute) list = {0};
    const char *features = features_of(arena, stated);
    if (features)
        vec_push_in(arena, list, (Attribute){"target-features", features});
    if (stated->group_size && stated->group_size <= MAX_GROUP_SIZE)
        vec_push_in(arena, list,
                    (Attribute){"amdgpu-flat-work-group-size",
                                arena_format(arena, "1,%u", stated->group_size)});
    if (stated->lds_bytes && is_known(stated->lds_bytes))
        vec_push_in(arena, list,
                    (Attribute){"amdgpu-lds-size", arena_format(arena, "%u", stated->lds_bytes)});
    attributes->list = list.items;
    attributes->count = list.count;
    attributes->stated = arena_copy(arena, stated, sizeof *stated);
    if (stated->has_descriptor)
        attributes->convention = CONVENTION_KERNEL;
}

static void add_live_ins(Function *fn, Bank bank, uint32_t count)
{
    Block *entry = fn->blocks.items[0];
    for (unsigned index = 0; index < count && phys_tuple(bank, index, 1); index++)
        vec_push_in(&fn->arena, entry->live_ins, (LiveIn){phys_tuple(bank, index, 1), LANES_ALL});
}

void descriptor_add_live_ins(Function *fn)
{
    const StatedResources *stated = fn->attributes.stated;
    if (!stated || !stated->has_descriptor || !is_known(stated->enabled_sgprs) ||
        !is_known(stated->system_sgprs))
        return;
    const Subtarget *subtarget = &fn->subtarget;
    bool counted = is_known(stated->user_sgprs);
    uint32_t sgprs =
        MAX(counted ? stated->user_sgprs : 0, stated->enabled_sgprs) + stated->system_sgprs;
    if (!counted && subtarget->generation == 11)
        sgprs = MAX(sgprs, PADDED_SGPRS + stated->system_sgprs);
    bool packs_ids = subtarget->unified_vector_file || subtarget->generation >= 11;
    add_live_ins(fn, BANK_SGPR, sgprs);
    add_live_ins(fn, BANK_VGPR, packs_ids || !is_known(stated->last_id) ? 1 : stated->last_id + 1);
}
