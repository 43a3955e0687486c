/* What an allocated function takes from the hardware, and the occupancy that follows: the figures
 * that llc prints after its code. docs/target.md says how they are worked out. */
#ifndef REGSCOPE_ANALYSIS_RESOURCES_H
#define REGSCOPE_ANALYSIS_RESOURCES_H

#include "mir/function.h"
#include "mir/read/assembly/stated.h"

typedef enum {
    OCCUPANCY_BY_VGPRS,         /* with the AGPRs */
    OCCUPANCY_BY_DYNAMIC_VGPRS, /* only ever beside the last: they are taken in whole blocks */
    OCCUPANCY_BY_SGPRS,
    OCCUPANCY_BY_LDS,
    OCCUPANCY_BY_GROUP_SIZE,
    OCCUPANCY_BY_WAVES_PER_EU,
    OCCUPANCY_BY_HARDWARE, /* only ever alone: no more waves fit, whatever they use */
    OCCUPANCY_LIMIT_COUNT
} OccupancyLimit;

/* Any figure may be FIGURE_UNKNOWN. */
typedef struct {
    uint32_t vgprs, agprs;
    uint32_t sgprs;                    /* with vcc, the XNACK mask and the flat scratch base */
    uint32_t vgpr_spills, sgpr_spills; /* 32-bit stores, as in llc's `.vgpr_spill_count` */
    uint32_t scratch_bytes, lds_bytes;
    uint32_t occupancy; /* waves per SIMD; a callable function has none */
    unsigned limits;    /* a bit for each OccupancyLimit that holds it there; 0 if none is known */

    bool reported;           /* by the compiler, rather than worked out from the code */
    bool registers_at_least; /* callees, or code that an excerpt leaves out, may use more */
    bool occupancy_at_most;  /* for that reason, or because its LDS is unknown */
} Resources;

/* These read only the code, so they work at any step of a trace, and need no analysis. They follow
 * the release of Function.budget. */

/* Registers, spills and occupancy are unknown while the code names any virtual register. */
Resources resources_of_code(const Function *fn);
/* What `stated` lacks is taken from the code. */
Resources resources_reported(const Function *fn, const StatedResources *stated);
/* Reported, if it was loaded from assembly that states its figures; else from the code. */
Resources resources_of_function(const Function *fn);

static inline bool resources_limited_by(const Resources *resources, OccupancyLimit limit)
{
    return resources->limits >> limit & 1;
}

/* Such as `4 waves per SIMD, set by 128 VGPRs`. */
void resources_describe_occupancy(Text *out, const Function *fn, const Resources *resources);
/* Such as `vgprs` or `work-group-size`. */
const char *occupancy_limit_name(OccupancyLimit limit);

#endif
