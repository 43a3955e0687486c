; 60 values are live at once, with half of a budget of 64 set aside for AGPRs.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @halves() #0 {
  %a = call <16 x i32> asm sideeffect "; def $0", "=v"()
  %b = call <16 x i32> asm sideeffect "; def $0", "=v"()
  %c = call <16 x i32> asm sideeffect "; def $0", "=v"()
  %d = call <12 x i32> asm sideeffect "; def $0", "=v"()
  call void asm sideeffect "; use $0", "v"(<16 x i32> %a)
  call void asm sideeffect "; use $0", "v"(<16 x i32> %b)
  call void asm sideeffect "; use $0", "v"(<16 x i32> %c)
  call void asm sideeffect "; use $0", "v"(<12 x i32> %d)
  ret void
}

attributes #0 = { "target-cpu"="gfx90a" "amdgpu-waves-per-eu"="8" }
