// Image instructions whose addresses are scattered, shared and kept across loops.
// PROCESSORS: gfx900 gfx1010 gfx1030 gfx1100 gfx1200
#include "common.h"

float4 sample_3d(int mask, float s, float t, float r, int8 image, int4 sampler, bool unnormalised,
                 int fail, int cache) __asm("llvm.amdgcn.image.sample.lz.3d.v4f32.f32.v8i32.v4i32");
float sample_graded(int mask, float dsdh, float dtdh, float dsdv, float dtdv, float s, float t,
                    int8 image, int4 sampler, bool unnormalised, int fail, int cache)
    __asm("llvm.amdgcn.image.sample.d.2d.f32.f32.f32.v8i32.v4i32");
float load_3d(int mask, int x, int y, int z, int8 image, int fail, int cache)
    __asm("llvm.amdgcn.image.load.3d.f32.i32.v8i32");
void store_3d(float4 texel, int mask, int x, int y, int z, int8 image, int fail, int cache)
    __asm("llvm.amdgcn.image.store.3d.v4f32.i32.v8i32");

KERNEL void filter(global float *data, int8 image, int4 sampler, int rounds)
{
    float x[N];
    FOR (i, N)
        x[i] = data[LANE + 100 * i] * 1.5f;
    for (int round = 0; round < rounds; round++) {
        FOR (i, N / 2) {
            float4 texel = sample_3d(15, x[i] + 1, x[(i + 3) % N] * 2, x[N - 1 - i], image, sampler,
                                     false, 0, 0);
            x[i] = texel.x * texel.w + texel.y;
            if (texel.z > 0)
                x[(i + 1) % N] += sample_graded(1, x[0] * x[i], x[1] + 3, texel.x - 1, texel.y * 5,
                                                x[2] * 7, x[3] + 9, image, sampler, false, 0, 0);
        }
    }
    FOR (i, N)
        data[LANE + 100 * i] = x[i];
}

KERNEL void shuffle(global int *data, int8 image)
{
    int at[N];
    FOR (i, N)
        at[i] = data[LANE + 100 * i] + i + 1;
    FOR (i, N) {
        float texel = load_3d(1, at[i], at[(i + 1) % N], at[(i * 3 + 2) % N], image, 0, 0);
        store_3d(texel, 15, at[(i + 2) % N], at[i] ^ 5, (int)texel, image, 0, 0);
    }
}

float in_function(int x, int y, int z, constant int8 *images, global int *data)
{
    int8 image = images[__builtin_amdgcn_readfirstlane(x)];
    float sum = load_3d(1, z, x, y, image, 0, 0);
    FOR (i, N)
        sum += load_3d(1, data[i * 50] + 1, x * (i + 2), y + i, image, 0, 0);
    return sum;
}
