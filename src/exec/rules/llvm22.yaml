# The default. A scalar remat or S_CMP above the exec restore ends the prologue.
version: 1
summary: adds split copies of SGPRs and WWM registers
aliases: [llvm23, pr117544]
scalar-code: at-top
admit:
  - name: exec write
    kind: exec-write
  - name: SGPR spill
    kind: sgpr-spill
  - name: WWM spill
    kind: wwm-spill
  - name: IMPLICIT_DEF of a WWM register
    kind: implicit-def
    result: wwm
  - name: split copy
    flag: lr-split
    result: [scalar, wwm]
