// Evaluates a polynomial whose coefficients are the same for every thread.
#include "common.h"

constexpr int DEGREE = 120;
struct Polynomial { float c[DEGREE]; };

extern "C" __global__ __launch_bounds__(256) void iterate(float *data, Polynomial p, int rounds) {
  float x = data[thread_id()];
  for (int round = 0; round < rounds; round++) {
    float y = 0;
#pragma unroll
    for (int i = 0; i < DEGREE; i++) y = y * x + p.c[i];
    x = y;
  }
  data[thread_id()] = x;
}
