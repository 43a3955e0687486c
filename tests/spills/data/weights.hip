// Filters a stream with weights that differ from thread to thread.
#include "common.h"

constexpr int TAPS = 72;

extern "C" __global__ __attribute__((amdgpu_flat_work_group_size(1, 256), amdgpu_waves_per_eu(4)))
void filter(const float *weights, const float *in, float *out, int count) {
  float weight[TAPS];
  for (int i = 0; i < TAPS; i++) weight[i] = weights[thread_id() * TAPS + i];
  for (int n = 0; n < count; n++) {
    float sum = 0, x = in[thread_id() + n];
    for (int i = 0; i < TAPS; i++) sum = sum * x + weight[i];
    out[thread_id() + n] = sum;
  }
}
