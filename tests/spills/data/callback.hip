// Steps a state vector, with a source term that the caller supplies as a function pointer.
#include "common.h"

constexpr int N = 40;

extern "C" __global__ void integrate(float *data, float (*source)(float), int steps) {
  float state[N];
  for (int i = 0; i < N; i++) state[i] = data[thread_id() * N + i];
  for (int step = 0; step < steps; step++) {
    float drive = source(state[0]);
    for (int i = 0; i < N; i++) state[i] = blend(state[i], state[(i + 1) % N], drive);
  }
  for (int i = 0; i < N; i++) data[thread_id() * N + i] = state[i];
}
