/* A processor with its features: what `-mtriple`, `-mcpu` and `-mattr` select. */
#ifndef REGSCOPE_TARGET_SUBTARGET_H
#define REGSCOPE_TARGET_SUBTARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Subtarget {
    const char *cpu;          /* lives as long as the program */
    uint8_t generation;       /* 6 for GFX6, and so on */
    uint8_t wave_size;        /* 32 or 64 */
    bool has_agprs;           /* gfx908 and later CDNA */
    bool unified_vector_file; /* gfx90a and later CDNA: VGPRs and AGPRs share one budget */
    bool hsa, mesa;

    uint8_t hardware_mode;                 /* selects the classes of operands */
    uint8_t max_waves;                     /* in one execution unit */
    uint8_t execution_units, max_barriers; /* among which a work group's waves are spread */
    uint32_t lds_bytes;                    /* that those units share */
    uint16_t vector_file, vector_granule, addressable_vectors;
    bool trap_handler, xnack, sgpr_init_bug;
    bool flat_scratch, architected_flat_scratch;
} Subtarget;

/* `features` is a list such as `+wavefrontsize64,-xnack`, or NULL; later items win.
 * It describes the processor's subtarget_relative, and is false if there is none. */
bool subtarget_init(Subtarget *subtarget, const char *triple, const char *cpu,
                    const char *features);

/* The name itself if LLVM 22 has it, and else its nearest relative there: gfx942 for gfx940. NULL
 * if no release would call a processor so. */
const char *subtarget_relative(const char *cpu);

/* Whether subtarget_init pays heed to this item of a feature list, such as `-xnack`. */
bool subtarget_reads_feature(const char *item, size_t length);

/* The processors' names, for error messages. NULL past the last. */
const char *subtarget_cpu_name(size_t index);

#endif
