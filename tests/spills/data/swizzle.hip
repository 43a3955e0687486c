// Sums a swizzled row of a tile, again and again.
#include "common.h"

extern "C" __global__ __attribute__((amdgpu_flat_work_group_size(1, 256), amdgpu_waves_per_eu(8)))
void sum_rows(float *data, int rounds) {
  __shared__ float tile[16 * 64];
  const int lane = __builtin_amdgcn_workitem_id_x();
  float sum = 0;

  for (int round = 0; round < rounds; round++) {
    tile[lane % 16 * 64 + round % 64] = data[lane + round];
#pragma unroll
    for (int d = 0; d < 40; d++)
      sum += tile[lane % 16 * 64 + (d ^ lane)];
  }
  data[lane] = sum;
}
