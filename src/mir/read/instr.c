/* One instruction: `defs = flags OPCODE operands, annotations :: memory`. */
#include "base/memory.h"
#include "mir/read/code.h"
#include "mir/read/limits.h"

static bool is_one_of(const Token *token, const char *const *words)
{
    for (; *words; words++)
        if (token_is(token, *words))
            return true;
    return false;
}

static bool is_instr_flag(const Token *token)
{
    static const char *const words[] = {
        "nofpexcept", "nsw",      "nuw",         "nnan",          "ninf",         "nsz",
        "arcp",       "contract", "afn",         "reassoc",       "exact",        "disjoint",
        "nneg",       "nusw",     "samesign",    "inbounds",      "noconvergent", "unpredictable",
        "nomerge",    "lr-split", "frame-setup", "frame-destroy", "bb-prolog",    NULL};
    return is_one_of(token, words);
}

static bool starts_annotation(const Token *token)
{
    static const char *const words[] = {"debug-location",
                                        "debug-instr-number",
                                        "pre-instr-symbol",
                                        "post-instr-symbol",
                                        "heap-alloc-marker",
                                        "pcsections",
                                        "cfi-type",
                                        "mmra",
                                        "deactivation-symbol",
                                        NULL};
    return token->kind == SYNTAX_WORD && is_one_of(token, words);
}

static bool read_defs(Code *code)
{
    SyntaxKind kind = code->token->kind;
    if (kind != SYNTAX_FLAGS && kind != SYNTAX_VIRTUAL && kind != SYNTAX_PHYSICAL)
        return true;
    do {
        if (!read_register_operand(code, OPERAND_DEF))
            return false;
    } while (code_accept(code, SYNTAX_COMMA));
    return code_accept(code, SYNTAX_EQUALS) || code_expected(code, "'='");
}

/* The two flags that LLVM 22 cannot read are kept as bits only; the others go to Code.scratch. */
static uint8_t read_flags(Code *code)
{
    uint8_t flags = 0;
    text_clear(&code->scratch);
    for (const Token *word = code->token; word->kind == SYNTAX_WORD; word = ++code->token) {
        if (!is_instr_flag(word)) {
            if (word[1].kind != SYNTAX_OPCODE && word[1].kind != SYNTAX_WORD)
                break;
            reader_warn(code->reader, AT(word->text), "ignoring the unknown flag '%.*s'",
                        TOKEN_ARGS(word));
        }
        if (token_is(word, "lr-split")) {
            flags |= INSTR_SPLIT_COPY;
        } else if (token_is(word, "bb-prolog")) {
            flags |= INSTR_BB_PROLOG;
        } else {
            flags |= token_is(word, "nofpexcept") ? INSTR_NO_FP_EXCEPT : 0;
            text_add(&code->scratch, code->scratch.count ? " " : "");
            text_add_bytes(&code->scratch, word->text, word->length);
        }
    }
    return flags;
}

static bool at_operands_end(const Code *code)
{
    return (code_at_operand_end(code) && code->token->kind != SYNTAX_COMMA) ||
           starts_annotation(code->token);
}

static bool read_operands(Code *code, bool inline_asm)
{
    while (!at_operands_end(code)) {
        if (!(inline_asm && read_inline_asm_flags(code)) && !read_operand(code))
            return false;
        if (code->drafts.count > LIMIT_OPERANDS)
            return reader_fail(code->reader, AT(code->token->text), "more than %d operands",
                               LIMIT_OPERANDS);
        /* A dump has no comma between the text of inline assembly and its options. */
        if (!code_accept(code, SYNTAX_COMMA) && !at_operands_end(code) &&
            !(inline_asm && code->token->kind == SYNTAX_ASM_FLAG))
            return code_expected(code, "','");
    }
    return true;
}

static const char *read_annotations(Code *code)
{
    const Token *first = code->token;
    if (!starts_annotation(first))
        return NULL;
    while (!code_at_operand_end(code) || code->token->kind == SYNTAX_COMMA)
        code->token++;
    return code_text_since(code, first);
}

/* A dump puts a bundle's brace after the comment that gives the source location. */
static bool ends_in_hidden_brace(const Code *code)
{
    const Token *last = code->token->kind == SYNTAX_END ? code->token - 1 : code->token;
    return code->reader->module->kind == INPUT_DUMP && token_end(last)[-1] == '{';
}

Instr *read_instr(Code *code)
{
    Arena *arena = &code->fn->arena;
    code->drafts.count = code->memory.count = 0;
    if (!read_defs(code))
        return NULL;
    uint8_t flags = read_flags(code);
    const Token *name = code->token;
    if (!code_accept(code, SYNTAX_OPCODE)) {
        code_expected(code, "an opcode");
        return NULL;
    }
    const Opcode *opcode = reader_opcode(code->reader, name);
    bool inline_asm = opcode->known == OP_INLINEASM || opcode->known == OP_INLINEASM_BR;
    code->in_cfi = token_is(name, "CFI_INSTRUCTION");
    if (!read_operands(code, inline_asm) || (inline_asm && !finish_inline_asm(code, name)))
        return NULL;
    const char *suffix = read_annotations(code);
    bool opens_bundle = code_accept(code, SYNTAX_OPEN_BRACE);
    if (!opens_bundle && code->token->kind == SYNTAX_MEMORY &&
        !read_memory_operands(code, &opens_bundle))
        return NULL;

    opens_bundle |= ends_in_hidden_brace(code);

    Instr *instr = build_instr(code, opcode, name);
    if (!instr)
        return NULL;
    instr->line = code->line;
    instr->flags = flags | (opens_bundle ? INSTR_BUNDLED_WITH_NEXT : 0);
    instr->suffix = suffix;
    if (code->scratch.count)
        instr->prefix = arena_string(arena, code->scratch.items, code->scratch.count);
    instr->memory_count = (uint16_t)code->memory.count;
    if (instr->memory_count)
        instr->memory =
            arena_copy(arena, code->memory.items, code->memory.count * sizeof(MemoryAccess));
    return instr;
}
