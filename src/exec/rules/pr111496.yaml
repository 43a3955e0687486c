# In no release. The IMPLICIT_DEF of a VGPR that carries SGPR spills ends the prologue.
version: 1
summary: takes WWM spills back
scalar-code: at-top
admit:
  - name: exec write
    kind: exec-write
  - name: SGPR spill
    kind: sgpr-spill
  - name: WWM spill
    kind: wwm-spill
