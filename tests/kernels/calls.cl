// Values that live across direct, indirect and tail calls, and frames that need realigning.
// PROCESSORS: gfx803 gfx908 gfx90a gfx1030 gfx1100 gfx1250
#include "common.h"

#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable

float outside(float x, int n);
float4 outside_wide(float4 x, private float *scratch);

float across(global float *data, constant int *counts)
{
    float x[N];
    int n[N];
    FOR (i, N) {
        x[i] = data[100 * i];
        n[i] = __builtin_amdgcn_readfirstlane(counts[i]);
    }
    FOR (i, N / 2)
        if (x[i] > 0)
            x[N - 1 - i] += outside(x[i], n[i] * n[N - 1 - i]);
    float sum = 0;
    FOR (i, N)
        sum = sum * x[i] + n[i];
    return outside(sum, 0);
}

float realigned(float4 x, int at)
{
    float scratch[N] __attribute__((aligned(128)));
    FOR (i, N)
        scratch[i] = x.x * i;
    for (int i = 0; i < at; i++)
        x += outside_wide(x, scratch);
    return scratch[at] + x.y * x.z + x.w;
}

KERNEL void indirect(global float *data, global const unsigned long *table, int rounds)
{
    float x[N];
    FOR (i, N)
        x[i] = data[LANE + 100 * i];
    for (int round = 0; round < rounds; round++) {
        float (*chosen)(float, int) = (float (*)(float, int))table[LANE + round];
        float result = chosen(x[0], round);
        FOR (i, N)
            x[i] = x[i] * result + x[(i + 1) % N];
    }
    FOR (i, N)
        data[LANE + 100 * i] = x[i];
}
