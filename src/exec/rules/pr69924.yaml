# In no LLVM release; ROCm 6.0.0 has it. Scalar code placed below an SGPR reload can break the
# "Interference" assertion.
version: 1
summary: adds every spill and reload
scalar-code: after-prologue
admit:
  - name: exec write
    kind: exec-write
  - name: SGPR spill
    kind: sgpr-spill
  - name: WWM spill
    kind: wwm-spill
  - name: vector spill
    kind: vector-spill
