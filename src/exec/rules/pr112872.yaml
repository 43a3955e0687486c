# In no release. An ordinary vector IMPLICIT_DEF can break the "Interference" assertion.
version: 1
summary: adds every IMPLICIT_DEF
scalar-code: at-top
admit:
  - name: exec write
    kind: exec-write
  - name: SGPR spill
    kind: sgpr-spill
  - name: WWM spill
    kind: wwm-spill
  - name: IMPLICIT_DEF
    kind: implicit-def
