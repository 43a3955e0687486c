/* Shared by the kernels. compile.py defines VGPRS and SGPRS, their budget, and N, how much they
 * keep live. */

#define KERNEL                                                                                     \
    kernel __attribute__((amdgpu_flat_work_group_size(1, 256), amdgpu_num_vgpr(VGPRS),             \
                          amdgpu_num_sgpr(SGPRS)))
#define FOR(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)
#define LANE __builtin_amdgcn_workitem_id_x()

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef float float4 __attribute__((ext_vector_type(4)));
typedef float float16 __attribute__((ext_vector_type(16)));
typedef half half2 __attribute__((ext_vector_type(2)));
typedef half half4 __attribute__((ext_vector_type(4)));
typedef int int4 __attribute__((ext_vector_type(4)));
typedef int int8 __attribute__((ext_vector_type(8)));
