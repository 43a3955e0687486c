# The original rule. A reload of the saved mask above the exec restore empties the prologue.
version: 1
summary: exec writes only, for scalar code too
aliases: [llvm14, llvm15, llvm16]
scalar-code: after-prologue
admit:
  - name: exec write
    kind: exec-write
