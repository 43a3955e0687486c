# Searches the block for its exec restore. Below that, and in a block without one, it is llvm22.
version: 1
summary: (proposal) vector code goes below the exec restore
scalar-code: at-top
ends: after-exec-restore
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
