/* The peak of register pressure after each machine pass. */
#ifndef REGSCOPE_SPILLS_PASSES_H
#define REGSCOPE_SPILLS_PASSES_H

#include "replay/build.h"

typedef struct {
    const char *pass, *title;
    uint32_t peak[BANK_COUNT];
    /* Its figures say little: registers are in the wrong bank still, or counted once for each copy
     * that the coalescer has yet to join. */
    bool is_provisional;
} PassPeak;

typedef VEC(PassPeak) PassPeaks;

/* Whether pass_dumps_compile can serve. */
bool build_can_show_passes(const Build *build);
/* Compiles again as far as the allocator, with a dump after each pass that changes the function, or
 * any function if it is NULL. For module_free; NULL after reporting an error. */
Module *pass_dumps_compile(const Build *build, const char *function, Diag *diag);

/* One for each snapshot that can be measured; none if the dumps lack the function. */
PassPeaks pass_peaks_measure(Arena *arena, const Module *dumps, const char *function);

typedef struct {
    const PassPeak *pass; /* NULL if there is no rise */
    uint32_t before;
    uint32_t lasting; /* how much of it no later pass takes back */
} PassRise;

/* The pass that raised the peak most, and for good. */
PassRise pass_peaks_blame(const PassPeaks *peaks, Bank bank);

#endif
