# A vector reload in the prologue can break the "Interference" assertion.
version: 1
summary: scalar code goes to the very top
aliases: [llvm18, pr72140]
scalar-code: at-top
admit:
  - name: exec write
    kind: exec-write
  - name: SGPR spill
    kind: sgpr-spill
  - name: WWM spill
    kind: wwm-spill
  - name: vector spill
    kind: vector-spill
