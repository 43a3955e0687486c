// Counts into a table of its own, at indexes that come from the data.
#include "common.h"

extern "C" __global__ __launch_bounds__(256) void tally(const int *in, int *out, int count) {
  int table[200] = {};
  for (int i = 0; i < count; i++)
    table[(unsigned)in[thread_id() + i] % 200] += 1;
  out[thread_id()] = table[(unsigned)count % 200];
}
