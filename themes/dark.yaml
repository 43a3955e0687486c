# Light text on a dark page.
version: 1
styles:
  text: 252 on 234
  dim: 245
  heading: bold 255
  border: 240
  focus: bold 234 on 110
  key: bold 179
  error: bold 203
  warning: 214
  good: 114
  opcode: 111
  keyword: 246
  number: 180
  virtual: 116
  physical: 176
  label: 150
  inserted: bold 114
  prologue: 141
  selected: bold 234 on 222
  match: 234 on 215
  pressure: 67
  range: 73
  other-range: 68
  evict: 221
  split: 117
  spill: 209
  colour-1: bold 203
  colour-2: bold 114
  colour-3: bold 75
  colour-4: bold 221
  colour-5: bold 177
  colour-6: bold 80
  bar: on 237
  cursor: on 24
  idle-cursor: on 238
  some-lanes: on 235
  no-lanes: on 52
  all-lanes: on 17
