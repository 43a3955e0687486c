; A miscompile that LLVM 22 makes from IR: regscope check --mcpu=gfx900 wwm-clobber.ll
;
; %kept and %other both feed whole-wave code, so si-pre-allocate-wwm-regs places them, and it puts
; them in one VGPR: on the wave's path %kept is dead in `then`. But %other is computed with all
; lanes on, and the lanes that skip `then` still need %kept. For a negative %n they store the
; unsigned conversion. wwm-clobber.mir has the same fault, and needs no llc.
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @wwm_clobber(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr float, ptr addrspace(1) %out, i32 %id
  %kept = sitofp i32 %n to float
  %first = call float @llvm.amdgcn.strict.wwm.f32(float %kept)
  store volatile float %first, ptr addrspace(1) %p
  %low = icmp ult i32 %id, 7
  br i1 %low, label %then, label %join
then:
  %other = uitofp i32 %n to float
  %second = call float @llvm.amdgcn.strict.wwm.f32(float %other)
  store volatile float %second, ptr addrspace(1) %p
  %fresh = load volatile float, ptr addrspace(1) %p
  br label %join
join:
  %result = phi float [ %kept, %entry ], [ %fresh, %then ]
  store volatile float %result, ptr addrspace(1) %p
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare float @llvm.amdgcn.strict.wwm.f32(float)
