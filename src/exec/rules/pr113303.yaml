# A change to pr111496. Saves never count, and reloads only if the prologue needs them, so any
# other scalar spill code above the exec restore ends the prologue.
version: 1
summary: (proposal) only reloads that feed the prologue
scalar-code: at-top
admit:
  - name: exec write
    kind: exec-write
  - name: reload that feeds the prologue
    kind: [sgpr-reload, wwm-reload]
    feeds-prologue: true
