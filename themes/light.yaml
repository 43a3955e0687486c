# Dark text on a light page.
version: 1
styles:
  text: 235 on 231
  dim: 242
  heading: bold 16
  border: 248
  focus: bold 231 on 25
  key: bold 94
  error: bold 160
  warning: 130
  good: 28
  opcode: 25
  keyword: 242
  number: 94
  virtual: 30
  physical: 90
  label: 64
  inserted: bold 28
  prologue: 91
  selected: bold 16 on 222
  match: 16 on 215
  pressure: 67
  range: 31
  other-range: 61
  evict: 136
  split: 26
  spill: 166
  colour-1: bold 160
  colour-2: bold 28
  colour-3: bold 26
  colour-4: bold 130
  colour-5: bold 127
  colour-6: bold 30
  bar: on 253
  cursor: on 153
  idle-cursor: on 252
  some-lanes: on 255
  no-lanes: on 224
  all-lanes: on 189
