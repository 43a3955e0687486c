// The body of a machine function, as MIR files and llc's dumps spell it.
//
// The grammar is flat, a list of lines, and total: any text parses without error recovery, which
// is slow and cannot say what was expected. src/mir/read checks the order of a line's tokens and
// groups lines into blocks.

const NAME = /[\w$.\-\u0080-\u{10FFFF}]+/u;
const STRING = /"[^"\n]*"/;

// Brackets up to `depth` deep, so that the commas inside do not separate operands.
function brackets(depth) {
  const contents = [/[^()"\n]/, STRING];
  if (depth > 1) contents.push(brackets(depth - 1));
  return seq('(', repeat(choice(...contents)), ')');
}

module.exports = grammar({
  name: 'mir',

  // Commas would be a third of all tokens, so the reader finds them in the gaps between the others.
  extras: _ => [/[ \t\r,]/],
  inline: $ => [$._line, $._item, $._register, $._atom],

  rules: {
    body: $ => seq(repeat(seq(optional($._line), '\n')), optional($._line)),

    _line: $ => choice($.heading, $.successors, $.live_ins, $.instruction),

    heading: $ => seq($.label, repeat($._item)),
    successors: $ => seq('successors:', repeat($._item)),
    live_ins: $ => seq('liveins:', repeat($._item)),
    instruction: $ => repeat1($._item),

    _item: $ => choice($._register, $._atom),

    _register: $ => prec.right(seq(
      optional($.flags),
      choice($.virtual, $.physical),
      optional($.subregister),
      optional($.class),
    )),

    _atom: $ => choice(
      $.opcode, $.flags, $.word, $.number, $.block, $.stack_object, $.reference, $.symbol, $.mask,
      $.asm_flag, $.group, $.memory, $.remark, $.comment, '=', '{', '}', $.stray,
    ),

    // In a dump a slot index comes first.
    label: _ => /(\d+B[ \t]+)?bb\.\d+[^:\n]*:?/,

    flags: _ => {
      const flag = choice(
        'implicit', 'implicit-def', 'def', 'dead', 'killed', 'undef', 'internal', 'early-clobber',
        'debug-use', 'renamable',
      );
      return token(seq(flag, repeat(seq(/[ \t]+/, flag))));
    },
    virtual: _ => /%[\w$\-\u0080-\u{10FFFF}]+/u,
    physical: _ => /\$\w+/,
    subregister: _ => /\.\w+/,
    class: _ => /:[ \t]*\w+/,

    opcode: _ => /[A-Z]\w*/,
    word: _ => /[a-z_][\w.\-]*/,
    number: _ => /-?\d[\w.]*([eE][+-]\d+)?/,
    block: _ => token(seq(/%bb\.\d+/, optional(seq('.', NAME)))),
    stack_object: _ => token(seq(/%stack\.\d+/, optional(seq('.', NAME)))),
    reference: _ => token(seq(
      /%(fixed-stack|ir|ir-block|const|jump-table|subreg)\./, choice(NAME, STRING),
    )),
    symbol: _ => token(choice(seq(/[@&!]/, choice(NAME, STRING)), STRING, /<[^<>\n]*>/)),
    mask: _ => token(prec(1, choice(/csr_\w+/, /amdgpu_all\w+/, /<regmask[^<>\n]*>/))),
    asm_flag: _ => /(\$\d+:)?\[[^\[\]\n]*\]/,
    group: _ => token(brackets(4)),
    memory: _ => /::[^\n]*/,
    remark: _ => /\/\*[^*\n]*\*\//,
    comment: _ => /;[^\n]*/,
    stray: _ => token(prec(-1, /[^ \t\r\n,]/)),
  },
});
