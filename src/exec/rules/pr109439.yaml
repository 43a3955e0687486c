# In no release. A WWM reload above the exec restore ends the prologue.
version: 1
summary: drops WWM and vector spills
scalar-code: at-top
admit:
  - name: exec write
    kind: exec-write
  - name: SGPR spill
    kind: sgpr-spill
