/* What a compiler's assembly states of each function's resources, in the comments after its code,
 * in its kernel descriptor and in the metadata at the end of the file. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_STATED_H
#define REGSCOPE_MIR_READ_ASSEMBLY_STATED_H

#include "mir/read/assembly/expression.h"

/* Any of them may be FIGURE_UNKNOWN. Registers and scratch include those of callees. */
typedef struct StatedResources {
    uint32_t vgprs, agprs;
    uint32_t sgprs;                    /* with vcc, the XNACK mask and the flat scratch base */
    uint32_t vgpr_spills, sgpr_spills; /* only HSA kernels state these */
    uint32_t scratch_bytes, lds_bytes;
    uint32_t occupancy; /* a callable function has none */

    /* These explain the occupancy when the function's attributes are not to be had. */
    uint32_t claimed_vectors, claimed_sgprs; /* padded to keep further waves out */
    uint32_t group_size, wave_size;
    uint32_t spreads_groups; /* 1 if a work group may use two compute units */

    /* Only a kernel descriptor has these. */
    bool has_descriptor;
    uint32_t is_wave32;
    uint32_t has_dynamic_stack;         /* 1 if it may need more than `scratch_bytes` */
    uint32_t user_sgprs, enabled_sgprs; /* as counted there, and as its switches add up to */
    uint32_t system_sgprs;              /* which follow those */
    uint32_t last_id;                   /* of the work item: 0 for x, up to 2 for z */
} StatedResources;

typedef struct StatedIndex StatedIndex;

/* One pass over any text, which must outlive the index. Several threads may then look things up. */
StatedIndex *stated_index(Lines assembly);
void stated_free(StatedIndex *index);
/* False if it states nothing of that function. `subtarget` is the function's; without one, some
 * expressions have no value. */
bool stated_find(const StatedIndex *index, const char *function, const Subtarget *subtarget,
                 StatedResources *stated);

#endif
