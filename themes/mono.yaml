# No colour at all: the terminal's own, with emphasis. NO_COLOR selects it.
version: 1
styles:
  text: plain
  dim: dim
  heading: bold
  border: dim
  focus: bold reverse
  key: bold
  error: bold
  warning: bold
  good: plain
  opcode: plain
  keyword: dim
  number: plain
  virtual: plain
  physical: plain
  label: plain
  inserted: bold
  prologue: plain
  selected: bold underline
  match: bold underline
  pressure: plain
  range: plain
  other-range: plain
  evict: bold
  split: bold
  spill: bold
  colour-1: bold
  colour-2: bold
  colour-3: bold
  colour-4: bold
  colour-5: bold
  colour-6: bold
  bar: reverse
  cursor: reverse
  idle-cursor: bold
  some-lanes: plain
  no-lanes: plain
  all-lanes: plain
