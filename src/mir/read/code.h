/* The state of reading a body, shared by the files that read its blocks, instructions and operands.
 *
 * A function here that returns bool has reported an error when it returns false. */
#ifndef REGSCOPE_MIR_READ_CODE_H
#define REGSCOPE_MIR_READ_CODE_H

#include "mir/read/reader.h"

/* An operand before its instruction exists. */
typedef struct {
    Operand operand; /* a block's `imm` is still the file's number */
    const char *at;
    int32_t tied_def; /* from `(tied-def N)`, or -1 */
} Draft;

/* Blocks may be named before their headings, so they are looked up at the end. */
typedef struct {
    Operand *operand;
    const char *at;
} BlockMention;

typedef struct {
    Reader *reader;
    Function *fn;
    const Token *token; /* the next one of the line */
    uint32_t line;
    bool in_cfi; /* the operands are those of a CFI_INSTRUCTION */
    VEC(Draft) drafts;
    VEC(Operand) operands;
    VEC(MemoryAccess) memory;
    VEC(BlockMention) block_mentions;
    Text scratch;
} Code;

void code_free(Code *code);

/* The next instruction of the line, in no block yet; or NULL after reporting an error. */
Instr *read_instr(Code *code);
/* Each adds to Code.drafts. */
bool read_register_operand(Code *code, unsigned flags);
bool read_operand(Code *code);
/* `csr_amdgpu`, or a dump's `<regmask $sgpr0 ...>`. */
RegMask read_named_mask(Code *code, const Token *name);
/* `list` is the bracketed part of `CustomRegMask($sgpr0,...)`. */
bool read_custom_mask(Code *code, const Token *list, Operand *op);
/* Reads the flags of inline assembly, if they come next as words, as in dumps and LLVM 23. */
bool read_inline_asm_flags(Code *code);
/* Completes such flags, and checks that each group has the operands that it promises. */
bool finish_inline_asm(Code *code, const Token *opcode);
/* Fills Code.memory from the `::` token, and says whether the line ends in a bundle's brace. */
bool read_memory_operands(Code *code, bool *opens_bundle);
/* Builds the instruction from Code.drafts, with the ties and flags that its opcode implies, if it
 * has the operands that the engine counts on. */
Instr *build_instr(Code *code, const Opcode *opcode, const Token *name);

static inline bool code_accept(Code *code, SyntaxKind kind)
{
    bool there = code->token->kind == kind;
    code->token += there;
    return there;
}

static inline bool code_at_line_end(const Code *code)
{
    return code->token->kind == SYNTAX_END || code->token->kind == SYNTAX_COMMENT;
}

/* Whether no more of an operand can follow. */
static inline bool code_at_operand_end(const Code *code)
{
    SyntaxKind kind = code->token->kind;
    return kind == SYNTAX_COMMA || kind == SYNTAX_MEMORY || kind == SYNTAX_OPEN_BRACE ||
           kind == SYNTAX_CLOSE_BRACE || code_at_line_end(code);
}

/* Reports that `what` should come next. */
bool code_expected(Code *code, const char *what);
/* A copy of the text from `first` to the last token that was read. */
const char *code_text_since(Code *code, const Token *first);

#endif
