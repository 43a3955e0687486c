// The first N moments of a series: one kernel for each N, with mangled names.
#include "common.h"

template <int N>
__global__ __attribute__((amdgpu_num_vgpr(8))) void moments(const float *x, float *out, int n) {
  float m[N] = {};
  for (int i = thread_id(); i < n; i += 64) {
    float v = x[i], p = v;
#pragma unroll
    for (int k = 0; k < N; k++) { m[k] += p; p *= v; }
  }
#pragma unroll
  for (int k = 0; k < N; k++) out[thread_id() + k * 64] = m[k];
}
template __global__ void moments<2>(const float *, float *, int);
template __global__ void moments<16>(const float *, float *, int);

__global__ __launch_bounds__(256) void clear(float *out) { out[thread_id()] = 0; }
