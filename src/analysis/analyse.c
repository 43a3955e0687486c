#include "analysis/analyse.h"

#include "analysis/cfg.h"
#include "analysis/intervals.h"
#include "mir/numbering.h"

void function_analyse(Function *fn)
{
    if (fn->unit_ranges)
        return;
    if (!fn->cfg)
        fn->cfg = cfg_build(fn);
    fn->unit_ranges = ARENA_ARRAY(&fn->arena, Range *, unit_count);
    numbering_build(fn);

    Liveness *liveness = liveness_new(fn);
    for (uint32_t i = 0, count = fn->vregs.count; i < count; i++) {
        Vreg *vreg = fn->vregs.items[i];
        if (vreg->mentions && interval_build(liveness, vreg))
            interval_separate_components(fn, vreg);
    }
    liveness_free(liveness);
}
