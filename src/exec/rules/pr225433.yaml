# Code inserted in front of a flagged instruction gets the flag too. A function that has no
# bb-prolog flag gets it on the exec restores at the tops of its blocks.
version: 1
summary: (proposal) whatever has the bb-prolog flag
scalar-code: after-prologue
admit:
  - name: bb-prolog flag
    flag: bb-prolog
