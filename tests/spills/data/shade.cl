// Keeps values across a call of a function that calls an unknown one.
float shade(float);
__attribute__((noinline)) float helper(float x) { return shade(x) + 1; }

kernel __attribute__((amdgpu_num_vgpr(32))) void rays(global volatile float *p) {
  float keep[4];
  for (int i = 0; i < 4; i++) keep[i] = p[i];
  float s = helper(keep[0]);
  for (int i = 0; i < 4; i++) p[i] = keep[i] * s;
}
