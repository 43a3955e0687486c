/* How many registers a function may use, and why: from its convention and its attributes. */
#ifndef REGSCOPE_TARGET_BUDGET_H
#define REGSCOPE_TARGET_BUDGET_H

#include "target/registers.h"
#include "target/subtarget.h"

typedef enum {
    CONVENTION_C, /* also fast and cold */
    CONVENTION_GFX,
    CONVENTION_GFX_WHOLE_WAVE,
    CONVENTION_CHAIN,
    CONVENTION_CHAIN_PRESERVE,
    CONVENTION_KERNEL,
    CONVENTION_COMPUTE_SHADER,
    CONVENTION_GRAPHICS_SHADER,
} Convention;

/* `"key"="value"`; a bare word such as `optsize` has the value "". */
typedef struct {
    const char *key, *value;
} Attribute;

/* What the embedded IR says of a function. */
typedef struct {
    Convention convention;
    const Attribute *list;
    uint32_t count;
    uint32_t preloaded_sgprs; /* that hold arguments on entry; from the MIR, not the IR */
} Attributes;

const char *attribute_value(const Attributes *attributes, const char *key); /* or NULL */
/* Reads a value such as "1,256", and returns how many of `numbers` it set. */
unsigned attribute_numbers(const Attributes *attributes, const char *key, unsigned numbers[2]);
/* How many SGPRs an entry of `argumentInfo`, such as "dispatchPtr", counts for in a budget. */
unsigned argument_sgprs(const char *name);

/* What the user asked for in place of the function's own budget. */
typedef struct {
    bool given[BANK_COUNT];
    unsigned registers[BANK_COUNT];
    unsigned stress; /* --stress-regalloc, or 0 */
} BudgetRequest;

typedef struct {
    unsigned registers[BANK_COUNT];
    const char *origin[BANK_COUNT]; /* a few static words, such as "amdgpu-num-vgpr" */
    unsigned stress;                /* if not 0, every class order is cut to this length */
    unsigned min_waves, max_waves;
} Budget;

Budget budget_compute(const Subtarget *subtarget, const Attributes *attributes,
                      const BudgetRequest *request);

/* Whether the function must preserve `phys`, a 32-bit register, for its caller. */
bool convention_saves(Convention convention, const Subtarget *subtarget, Reg phys);
/* The mask of a call to a function of this convention, or NULL for kernels and shaders. */
RegMask convention_mask(Convention convention, const Subtarget *subtarget);

#endif
