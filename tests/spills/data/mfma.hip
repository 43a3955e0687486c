// Matrix accumulators that do not fit in the AGPRs of eight waves.
#include "common.h"

typedef float Tile __attribute__((ext_vector_type(16)));

__global__ __attribute__((amdgpu_waves_per_eu(8))) __launch_bounds__(256)
void multiply(const float *a, Tile *c, int n) {
  Tile acc[3] = {};
  for (int k = 0; k < n; k++) {
    float x = a[k * 64 + thread_id()];
#pragma unroll
    for (int j = 0; j < 3; j++)
      acc[j] = __builtin_amdgcn_mfma_f32_32x32x2f32(x, x + j, acc[j], 0, 0, 0);
  }
  for (int j = 0; j < 3; j++) c[thread_id() * 3 + j] = acc[j];
}
