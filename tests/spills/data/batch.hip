// Reverses a column in place, so all of it is read before any is written.
#include "common.h"

constexpr int N = 48;

extern "C" __global__ __attribute__((amdgpu_num_vgpr(40))) void reverse(float *data, int pitch) {
  float *column = data + thread_id();
  float held[N];
  for (int i = 0; i < N; i++) held[i] = column[i * 8];
  for (int i = 0; i < N; i++) column[i * pitch] = held[N - 1 - i];
}
