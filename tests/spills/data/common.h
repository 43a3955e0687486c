// What these kernels would take from HIP's headers, so that they compile without ROCm.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))

static __device__ inline int thread_id() {
  return __builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x();
}

static __device__ inline float blend(float a, float b, float t) {
  return a + (b - a) * t;
}
