// Inline assembly with tied, early-clobber, fixed and clobbered registers.
// PROCESSORS: gfx700 gfx900 gfx90a gfx1030 gfx1200
#include "common.h"

KERNEL void constraints(global float *data, global float4 *wide, constant int *counts, int rounds)
{
    float x[N];
    int n[N];
    FOR (i, N) {
        x[i] = data[LANE + 100 * i];
        n[i] = __builtin_amdgcn_readfirstlane(counts[i * 7]);
    }
    float4 quad = wide[LANE];
    for (int round = 0; round < __builtin_amdgcn_readfirstlane(rounds); round++) {
        FOR (i, N) {
            float early;
            __asm volatile("; %0 %1 %2" : "=&v"(early), "+v"(x[i]) : "v"(x[(i + 2) % N]));
            __asm volatile("; %0 %1" : "+s"(n[i]) : "s"(n[(i + 1) % N]));
            if (early > 0)
                __asm volatile("; %0" : "+v"(quad) : : "v1", "v6", "s10", "s11", "vcc");
        }
        __asm volatile("; %0 %1" : "={v3}"(x[0]) : "{s9}"(n[0]));
    }
    wide[LANE] = quad;
    FOR (i, N)
        data[LANE + 100 * i] = x[i] + n[i];
}
