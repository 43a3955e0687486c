# A fix for the "Interference" assertion, from after LLVM 22.
version: 1
summary: (proposal) a value leaves a register before a block whose prologue takes it
base: llvm22
taken-in-prologue: force-stack
