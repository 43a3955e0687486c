// Matrix multiplies whose operands are copied to and from AGPRs, some with spills to undo.
// PROCESSORS: gfx908 gfx90a gfx942 gfx950
#include "common.h"

#define SMALL(a, b, sum) __builtin_amdgcn_mfma_f32_4x4x1f32((a), (b), (sum), 0, 0, 0)
#define LARGE(a, b, sum) __builtin_amdgcn_mfma_f32_16x16x1f32((a), (b), (sum), 0, 0, 0)

KERNEL void tiles(global float4 *out, global const float *in, int depth)
{
    float4 sums[N];
    __asm volatile("; wants AGPRs" : : : "a15");
    FOR (i, N)
        sums[i] = out[LANE + 100 * i];
    for (int k = 0; k < depth; k++) {
        float a = in[LANE + k];
        float b = in[LANE * 2 + k];
        FOR (i, N)
            sums[i] = SMALL(a, b + i, sums[i]);
    }
    FOR (i, N)
        out[LANE + 100 * i] = sums[i];
}

KERNEL void into_agprs(global volatile float4 *data, float a, float b)
{
    float4 kept[N / 2];
    FOR (i, N / 2)
        kept[i] = data[LANE + 100 * i];
    float4 first = SMALL(a, b, SMALL(b, a, data[1]));
    float4 second = SMALL(a, a, first);
    __asm volatile("; takes %0 %1" : : "a"(first), "a"(second));
    FOR (i, N / 2)
        data[LANE + 100 * i] = kept[i] * a;
}

KERNEL void from_agprs(global volatile float4 *data, float a, float b)
{
    float4 kept[N / 2];
    FOR (i, N / 2)
        kept[i] = data[LANE + 100 * i];
    FOR (i, 3) {
        float4 start;
        __asm volatile("; gives %0" : "=a"(start));
        data[i] = SMALL(a, b, SMALL(b, a + i, start));
    }
    FOR (i, N / 2)
        data[LANE + 100 * i] = kept[i] * a;
}

KERNEL void wide(global volatile float16 *data, global volatile float *other, int depth)
{
    float kept[N];
    FOR (i, N)
        kept[i] = other[LANE + 100 * i];
    float16 sum = data[LANE];
    for (int k = 0; k < depth; k++)
        sum = LARGE(kept[0], kept[1], sum);
    __asm volatile("; takes %0" : : "a"(LARGE(kept[2], kept[3], sum)));
    FOR (i, N)
        other[LANE + 100 * i] = kept[i] + 1;
}
