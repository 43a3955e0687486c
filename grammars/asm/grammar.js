// AMDGPU assembly, as llc and llvm-objdump write it and as bug reports quote it.
//
// Like the grammar of MIR it is flat and total, and src/mir/read/assembly gives lines their meaning.

const NAME = /[A-Za-z_.$\u0080-\u{10FFFF}][\w.$@\u0080-\u{10FFFF}]*/u;

module.exports = grammar({
  name: 'asm',

  extras: _ => [/[ \t\r,]/],
  inline: $ => [$._line, $._item],

  rules: {
    listing: $ => seq(repeat(seq(optional($._line), '\n')), optional($._line)),

    _line: $ => choice($.heading, $.instruction),

    heading: $ => seq($.label, repeat($._item)),
    instruction: $ => repeat1($._item),

    _item: $ => choice(
      $.opcode, $.physical, $.number, $.block, $.word, $.modifier, '::', $.comment, $.stray,
    ),

    // A block that nothing branches to has only a comment for a label.
    label: _ => token(choice(
      seq(choice(NAME, /"[^"\n]*"/, /([0-9a-f]+ )?<[^<>\n]*>/), ':'),
      /;[ \t]*%bb\.\d+:[^\n]*/,
    )),

    // Of two tokens that match the same text, the one that is defined first wins.
    physical: _ => token(choice(
      /([sva]|acc|ttmp)(\d+|\[\d+(:\d+)?\])(\.[lh])?/,
      /(vcc|exec|flat_scratch|xnack_mask)(_lo|_hi)?/,
      /m0|(src_)?scc/,
    )),
    opcode: _ => token(choice(
      /([sv]|ds|lds|t?buffer|global|flat|scratch|image|cluster|tensor)_\w+/,
      /exp(ort)?/,
    )),
    block: _ => /(\.L)?BB\d+_\d+/,
    number: _ => /-?\d[\w.]*/,
    word: _ => token(NAME),
    modifier: _ => /[a-z_]\w*:(-?\w+|\[[^\[\]\n]*\])/,
    comment: _ => /(;|\/\/|#|<-|<=)[^\n]*/,
    stray: _ => token(prec(-1, /[^ \t\r\n,]/)),
  },
});
