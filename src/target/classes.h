/* Register classes. A class is a pointer into the generated table; NULL is no class. */
#ifndef REGSCOPE_TARGET_CLASSES_H
#define REGSCOPE_TARGET_CLASSES_H

#include "target/registers.h"

typedef struct RegClass {
    const char *name; /* lower case, as in MIR */
    uint16_t id;      /* LLVM's, which inline-assembly operands mention */
    uint16_t bits;
    LaneMask lanes;
    uint8_t priority;
    uint8_t copy_cost;
    uint8_t weight_scale; /* multiplies spill weights */
    bool global_priority;
    bool allocatable;
    bool tracks_lanes; /* its registers may get subranges */
    bool has_sgprs, has_vgprs, has_agprs;
} RegClass;

extern const uint32_t class_count;

const RegClass *class_by_id(unsigned id); /* NULL if out of range */
const RegClass *class_by_name(const char *name, size_t length);
/* For names written in the source, which must exist. */
const RegClass *class_named(const char *name);

static inline bool class_is_scalar(const RegClass *rc)
{
    return rc->has_sgprs && !rc->has_vgprs && !rc->has_agprs;
}

static inline bool class_has_bank(const RegClass *rc, Bank bank)
{
    const bool uses[BANK_COUNT] = {rc->has_sgprs, rc->has_vgprs, rc->has_agprs};
    return uses[bank];
}

bool class_contains(const RegClass *rc, Reg phys);
/* The members in LLVM's raw allocation order. They live as long as the program. */
const uint16_t *class_members(const RegClass *rc, uint32_t *count);
/* Whether `inner` is `outer` or one of its subclasses. */
bool class_includes(const RegClass *outer, const RegClass *inner);
/* The largest class within both, or NULL. */
const RegClass *class_intersection(const RegClass *a, const RegClass *b);
/* The largest subclass whose members all have part `index`, or NULL. */
const RegClass *class_with_part(const RegClass *rc, SubReg index);
/* The largest subclass whose members' part `index` lies in `part_class`, or NULL. */
const RegClass *class_with_part_in(const RegClass *rc, SubReg index, const RegClass *part_class);
/* The member whose part `index` is `part`, or REG_NONE. */
Reg class_member_with_part(const RegClass *rc, SubReg index, Reg part);
/* The largest legal superclass on a processor with or without AGPRs. */
const RegClass *class_widest(const RegClass *rc, bool has_agprs);
/* The class that LLVM takes a physical register to have, such as `sreg_64` for vcc; or NULL. */
const RegClass *phys_base_class(Reg phys);

#endif
