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

/* What a file says of a function: mostly in its embedded IR. */
typedef struct {
    Convention convention;
    const Attribute *list;
    uint32_t count;
    uint32_t preloaded_sgprs; /* that hold arguments on entry; from the MIR, not the IR */
    /* Of the code, which matters up to LLVM 20. function_budget fills them in a copy. */
    bool makes_calls, names_agprs;
    const struct StatedResources *stated; /* what assembly says after the code; or NULL */
} Attributes;

/* A kernel or a shader, which the hardware starts. */
bool convention_is_entry(Convention convention);

const char *attribute_value(const Attributes *attributes, const char *key); /* or NULL */
/* Reads a value such as "1,256", and returns how many of `numbers` it set. */
unsigned attribute_numbers(const Attributes *attributes, const char *key, unsigned numbers[2]);
/* How many SGPRs an entry of `argumentInfo`, such as "dispatchPtr", counts for in a budget. */
unsigned argument_sgprs(const char *name);

enum {
    OLDEST_RELEASE = 17,
    NEWEST_RELEASE = 22
};

/* What the user asked for in place of the function's own budget. */
typedef struct {
    bool given[BANK_COUNT];
    unsigned registers[BANK_COUNT];
    unsigned stress;  /* --stress-regalloc, or 0 */
    unsigned release; /* the LLVM whose rules apply, or the nearest known; 0 for the newest */
} BudgetRequest;

typedef struct {
    unsigned registers[BANK_COUNT];
    const char *origin[BANK_COUNT]; /* a few static words, such as "amdgpu-num-vgpr" */
    unsigned stress;                /* if not 0, every class order is cut to this length */
    unsigned min_waves, max_waves;
    unsigned release; /* whose rules gave it */
} Budget;

Budget budget_compute(const Subtarget *subtarget, const Attributes *attributes,
                      const BudgetRequest *request);

/* LLVM enforces the upper figure of `amdgpu-waves-per-eu` by claiming registers that the code does
 * not use. This is the occupancy that those leave, which can be above that figure. */
unsigned budget_wave_limit(const Subtarget *subtarget, const Attributes *attributes,
                           unsigned release);
/* Whether the hardware hands the function the base of its flat scratch memory. */
bool budget_initialises_flat_scratch(const Subtarget *subtarget, const Attributes *attributes,
                                     unsigned release);

/* Whether the function must preserve `phys`, a 32-bit register, for its caller. */
bool convention_saves(Convention convention, const Subtarget *subtarget, Reg phys);
/* The mask of a call to a function of this convention, or NULL for kernels and shaders. */
RegMask convention_mask(Convention convention, const Subtarget *subtarget);

#endif
