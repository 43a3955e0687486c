# The dark theme without red against green: trouble is orange or yellow, and the rest is blue.
version: 1
base: dark
styles:
  key: bold 230
  error: bold 208
  warning: 227
  good: 75
  opcode: 153
  number: 250
  virtual: 117
  physical: 182
  label: 187
  inserted: bold 39
  prologue: 147
  selected: bold 234 on 255
  match: 234 on 227
  range: 74
  other-range: 61
  evict: 227
  split: 117
  spill: 208
  colour-1: bold 208
  colour-2: bold 75
  colour-3: bold 227
  colour-4: bold 175
  colour-5: bold 36
  colour-6: bold 255
  no-lanes: on 58
