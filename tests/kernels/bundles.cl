// Global wave sync, whose instructions reach the allocator in bundles, among whole-wave code.
// PROCESSORS: gfx803 gfx900 gfx90a gfx1010 gfx1100
#include "common.h"

int whole_wave(int value) __asm("llvm.amdgcn.strict.wwm.i32");
int set_inactive(int active, int inactive) __asm("llvm.amdgcn.set.inactive.i32");

KERNEL void synchronise(global int *data, int rounds)
{
    int x[N];
    FOR (i, N)
        x[i] = data[LANE + 100 * i];
    __builtin_amdgcn_ds_gws_init(x[0], 0);
    for (int round = 0; round < rounds; round++) {
        FOR (i, N) {
            x[i] = x[i] * x[(i + 1) % N] + round;
            if (i % 3 == 0)
                __builtin_amdgcn_ds_gws_barrier(x[(i + 2) % N], 1);
        }
        if (x[1] & 1) {
            int all = set_inactive(x[2], 0);
            x[2] = whole_wave(all + __builtin_amdgcn_update_dpp(0, all, 0x111, 15, 15, false));
            __builtin_amdgcn_ds_gws_sema_br(77, 2);
        }
    }
    FOR (i, N)
        data[LANE + 100 * i] = x[i];
}
