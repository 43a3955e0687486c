/* Occupancy: how many waves an execution unit can hold, by each resource that limits it.
 * Every number of waves here lies between 1 and Subtarget.max_waves. */
#ifndef REGSCOPE_TARGET_OCCUPANCY_H
#define REGSCOPE_TARGET_OCCUPANCY_H

#include "target/budget.h"

enum {
    MAX_GROUP_SIZE = 1024 /* work-items */
};

/* What `vgprs` (AV included) and `agprs` together take from the vector file. */
unsigned occupancy_vector_registers(const Subtarget *subtarget, unsigned vgprs, unsigned agprs);
/* `registers` is a result of occupancy_vector_registers. */
unsigned occupancy_by_vectors(const Subtarget *subtarget, unsigned registers);
unsigned occupancy_by_sgprs(const Subtarget *subtarget, unsigned sgprs);
/* By the work-group sizes in `attributes`, with each group taking `lds_bytes`. */
unsigned occupancy_by_lds(const Subtarget *subtarget, const Attributes *attributes,
                          uint32_t lds_bytes);

/* The most registers that still allow `waves` waves. */
unsigned occupancy_max_vectors(const Subtarget *subtarget, unsigned waves);

unsigned occupancy_addressable_sgprs(const Subtarget *subtarget);
/* What vcc, the XNACK mask and the flat scratch base add to a wave's numbered SGPRs. */
unsigned occupancy_extra_sgprs(const Subtarget *subtarget, bool vcc, bool flat_scratch);

/* The size of the blocks in which the function takes its VGPRs as it runs, or 0 if it does not. */
unsigned occupancy_dynamic_block(const Subtarget *subtarget, const Attributes *attributes,
                                 unsigned release);
/* The subtarget with the vector file that this release sees for the function. */
Subtarget occupancy_subtarget(const Subtarget *subtarget, const Attributes *attributes,
                              unsigned release);

/* The waves in the smallest and in the largest work group that the function allows. */
typedef struct {
    unsigned least, most;
} GroupWaves;

GroupWaves occupancy_group_waves(const Subtarget *subtarget, const Attributes *attributes);
/* As occupancy_by_lds, for groups of these sizes. */
unsigned occupancy_by_groups(const Subtarget *subtarget, GroupWaves group, uint32_t lds_bytes);

#endif
