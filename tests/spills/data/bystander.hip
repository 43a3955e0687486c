// Reads a row, finds a gain by iteration, and only then scales the row.
#include "common.h"

constexpr int N = 48, TERMS = 24;

extern "C" __global__ __launch_bounds__(1024) void normalise(float *rows, float *work, int rounds) {
  float row[N];
  for (int i = 0; i < N; i++) row[i] = rows[thread_id() + i * 256];
  float term[TERMS] = {};
  for (int round = 0; round < rounds; round++) {
    float sample = work[thread_id() + round];
    for (int i = 0; i < TERMS; i++) term[i] = term[i] * sample + i;
    work[thread_id()] = term[0];
  }
  for (int i = 0; i < N; i++) rows[thread_id() + i * 256] = row[i] * term[i % TERMS];
}
