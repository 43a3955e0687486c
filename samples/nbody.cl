/* One time step of an N-body simulation with soft collisions. Each work-item moves BODIES bodies,
 * against tiles of the others that its work-group stages in LDS. nbody.mir is made from this by
 *
 *     clang-22 -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -O2 -fno-ident -S -emit-llvm nbody.cl
 *     opt-22 -passes=internalize,globaldce,strip -internalize-public-api-list=nbody nbody.ll |
 *         llc-22 -stop-before=greedy -simplify-mir -o nbody.mir
 *
 * Its budget is too small on purpose, so that allocation has to evict, split and spill. */
#define GROUP 64
#define BODIES 6

static float dot3(float3 a, float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static void synchronise(void)
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

/* A body's w is its mass. Bodies closer than `contact` push each other apart. */
static float3 pull(float4 body, float4 other, float softening, float contact, float stiffness)
{
    float3 apart = other.xyz - body.xyz;
    float inverse = __builtin_amdgcn_rsqf(dot3(apart, apart) + softening);
    float strength = other.w * inverse * inverse * inverse;
    if (inverse * contact > 1.0f)
        strength -= stiffness * (contact * inverse - 1.0f) / body.w;
    return apart * strength;
}

__attribute__((amdgpu_flat_work_group_size(GROUP, GROUP), amdgpu_num_vgpr(56)))
kernel void nbody(global const float4 *positions, global float4 *next_positions,
                  global float4 *velocities, uint count, float step, float softening, float contact,
                  float stiffness, float speed_limit)
{
    local float4 tile[GROUP];
    uint lane = __builtin_amdgcn_workitem_id_x();
    uint first = (__builtin_amdgcn_workgroup_id_x() * GROUP + lane) * BODIES;
    float4 body[BODIES];
    float3 velocity[BODIES];
    float3 force[BODIES];
    for (int i = 0; i < BODIES; i++) {
        body[i] = positions[first + i];
        velocity[i] = velocities[first + i].xyz;
        force[i] = 0.0f;
    }

    for (uint base = 0; base < count; base += GROUP) {
        tile[lane] = positions[base + lane];
        synchronise();
#pragma nounroll
        for (uint j = 0; j < GROUP; j++)
            for (int i = 0; i < BODIES; i++)
                force[i] += pull(body[i], tile[j], softening, contact, stiffness);
        synchronise();
    }

    for (int i = 0; i < BODIES; i++) {
        float3 moved = velocity[i] + force[i] * step;
        float speed_squared = dot3(moved, moved);
        if (speed_squared > speed_limit * speed_limit)
            moved *= speed_limit * __builtin_amdgcn_rsqf(speed_squared);
        velocities[first + i].xyz = moved;
        next_positions[first + i] = (float4)(body[i].xyz + moved * step, body[i].w);
    }
}
