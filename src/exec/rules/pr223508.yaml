# A change to llvm22. Only the allocator knows a remat, so the two agree on any input file and
# part during allocation.
version: 1
summary: (proposal) adds scalar remats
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
  - name: scalar remat
    flag: remat
    kind: [salu, smem]
