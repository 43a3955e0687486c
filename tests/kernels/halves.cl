// 16-bit values, which take half a VGPR each where the processor allows it.
// PROCESSORS: gfx900 gfx1100 gfx1150 gfx1200:+real-true16 gfx1250:+real-true16
#include "common.h"

KERNEL void scalars(global half *data, global short *steps, int rounds)
{
    half x[2 * N];
    FOR (i, 2 * N)
        x[i] = data[LANE + 100 * i];
    for (int round = 0; round < rounds; round++) {
        short step = steps[LANE + round];
        FOR (i, 2 * N) {
            x[i] = x[i] * x[(i + 3) % (2 * N)] + (half)step;
            if (i % 5 == 0 && x[i] > 1)
                steps[i] = step = (short)(step * 3 + (short)x[i]);
        }
    }
    FOR (i, 2 * N)
        data[LANE + 100 * i] = x[i];
}

KERNEL void mixed(global half4 *data, global float *sums, int rounds)
{
    half4 x[N / 2];
    FOR (i, N / 2)
        x[i] = data[LANE + 100 * i];
    for (int round = 0; round < rounds; round++) {
        FOR (i, N / 2) {
            x[i].y = x[i].x / x[(i + 1) % (N / 2)].w;
            if (sums[LANE + i] > x[i].z)
                x[i].zw = x[i].yx * x[0].xz;
        }
    }
    FOR (i, N / 2)
        data[LANE + 100 * i] = x[i];
}
