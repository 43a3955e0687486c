	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.text
	.type	spills,@function
spills:                                 ; @spills
; %bb.0:                                ; %entry
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_dual_mov_b32 v1, v2 :: v_dual_add_f32 v4, v1, v3
	v_cmp_gt_u32_e32 vcc_lo, 7, v0
	s_and_saveexec_b32 s0, vcc_lo
	s_cbranch_execz .LBB0_2
; %bb.1:
                                        ; implicit-def: $vgpr5
	v_fmac_f32_e64 v4, -v1, |v2|
	scratch_store_b32 off, v4, s32 offset:64
.LBB0_2:
	s_clause 0x1                            ; 12-byte Folded Spill
	scratch_store_b64 off, v[1:2], s32 offset:8
	scratch_store_b32 off, v4, s32
	s_or_b32 exec_lo, exec_lo, s0
	s_add_i32 s1, s32, 0x8
	scratch_load_b32 v0, off, s1 offset:4   ; 4-byte Folded Reload
	s_and_not1_b32 s0, s0, s2
	s_swappc_b64 s[30:31], s[4:5]
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	spills, .Lfunc_end0-spills
	.type	far,@function
far:
	s_cbranch_scc0 .LBB1_2
	s_getpc_b64 s[0:1]
.Lpost_getpc0:
	s_add_u32 s0, s0, (.LBB1_3-.Lpost_getpc0)&4294967295
	s_setpc_b64 s[0:1]
.LBB1_2:
	global_atomic_add_u32 v0, v[2:3], v1, off glc
.LBB1_3:
	s_endpgm
.Lfunc_end1:
	.amdgpu_metadata
---
amdhsa.kernels:
  - .name:           far
...
	.end_amdgpu_metadata
