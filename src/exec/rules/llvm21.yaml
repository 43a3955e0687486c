# A scalar split copy above the exec restore ends the prologue.
version: 1
summary: keeps IMPLICIT_DEF for WWM registers only
aliases: [llvm20, pr115834]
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
