# Every key that the first release read. version-1.tsv is what that release made of leaders.mir.
version: 1
summary: an old rule
aliases: [old]
scalar-code: after-prologue
ends: at-first-rejection
admit:
  - name: exec write
    kind: exec-write
  - kind: [sgpr-reload, wwm-reload]
    feeds-prologue: true
  - opcode: [S_CMP_*, IMPLICIT_DEF]
  - flag: lr-split
    result: [scalar, wwm]
