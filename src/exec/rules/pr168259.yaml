# Merged and then reverted. The prologue is llvm22's; greedy's guard against splitting is looser.
version: 1
summary: (proposal) splits through a prologue that defines no register of the same class
base: llvm22
split-guard: same-class
