#include "base/memory.h"
#include "mir/read/code.h"

#include <ctype.h>

/* A longer list of registers is not kept as text, and the printer sums the mask up instead. */
enum {
    LONGEST_KEPT_MASK = 1000
};

bool code_expected(Code *code, const char *what)
{
    const Token *token = code->token;
    if (code_at_line_end(code))
        return reader_fail(code->reader, AT(token->text), "expected %s", what);
    return reader_fail(code->reader, AT(token->text), "expected %s, not '%.*s'", what,
                       TOKEN_ARGS(token));
}

const char *code_text_since(Code *code, const Token *first)
{
    size_t length = (size_t)(token_end(code->token - 1) - first->text);
    return arena_string(&code->fn->arena, first->text, length);
}

static unsigned register_flags(const Token *token)
{
    static const struct {
        const char *word;
        unsigned flags;
    } words[] = {
        {"implicit", OPERAND_IMPLICIT},
        {"implicit-def", OPERAND_IMPLICIT | OPERAND_DEF},
        {"dead", OPERAND_DEAD},
        {"killed", OPERAND_KILLED},
        {"undef", OPERAND_UNDEF},
        {"renamable", OPERAND_RENAMABLE},
        {"def", OPERAND_DEF},
        {"internal", OPERAND_INTERNAL},
        {"early-clobber", OPERAND_EARLY_CLOBBER},
    };
    unsigned flags = 0;
    for (const char *at = token->text; at < token_end(token); at++) {
        Token word = {.text = at};
        while (at < token_end(token) && *at > ' ')
            at++;
        word.length = (uint32_t)(at - word.text);
        size_t i = 0;
        while (i < COUNT_OF(words) && !token_is(&word, words[i].word))
            i++;
        flags |= i < COUNT_OF(words) ? words[i].flags : 0;
    }
    return flags;
}

/* Without the dot or colon that introduces it. */
static Token bare_name(const Token *token)
{
    uint32_t skipped = 1 + (uint32_t)strspn(token->text + 1, " \t");
    return (Token){token->text + skipped, token->length - skipped, token->kind};
}

static bool read_part_and_class(Code *code, Operand *op, const Token *name)
{
    Reader *reader = code->reader;
    bool has_either = code->token->kind == SYNTAX_SUBREGISTER || code->token->kind == SYNTAX_CLASS;
    if (!reg_is_virtual(op->reg))
        return !has_either || reader_fail(reader, AT(code->token->text),
                                          "only a virtual register can have a part or a class");
    Vreg *vreg = function_vreg(code->fn, op->reg);
    if (code->token->kind == SYNTAX_SUBREGISTER) {
        Token part = bare_name(code->token++);
        op->subreg = subreg_by_name(part.text, part.length);
        if (!op->subreg)
            return reader_fail(reader, AT(part.text), "unknown subregister index '%.*s'",
                               TOKEN_ARGS(&part));
    }
    if (code->token->kind == SYNTAX_CLASS) {
        Token class_name = bare_name(code->token++);
        if (!reader_set_class(reader, AT(class_name.text), vreg, &class_name))
            return false;
    }
    return reader_check_mention(reader, AT(name->text), vreg, op->subreg);
}

/* `(tied-def 0)`, or a generic register's type. */
static bool read_group(Code *code, Draft *draft)
{
    const Token *group = code->token++;
    if (strncmp(group->text, "(tied-def ", strlen("(tied-def ")) == 0) {
        uint32_t position = 0;
        if (!reader_label(code->reader, AT(group->text), group->text + strlen("(tied-def "),
                          &position))
            return false;
        draft->tied_def = (int32_t)position;
    } else if (reg_is_virtual(draft->operand.reg)) {
        Vreg *vreg = function_vreg(code->fn, draft->operand.reg);
        if (vreg->generic && !strchr(vreg->generic, '('))
            vreg->generic = arena_format(&code->fn->arena, "%s%.*s", vreg->generic,
                                         (int)group->length, group->text);
    }
    return true;
}

bool read_register_operand(Code *code, unsigned flags)
{
    Draft draft = {.at = code->token->text, .tied_def = -1};
    if (code->token->kind == SYNTAX_FLAGS)
        flags |= register_flags(code->token++);
    const Token *name = code->token;
    draft.operand = operand_reg(REG_NONE, 0, flags);
    if (name->kind == SYNTAX_VIRTUAL || name->kind == SYNTAX_PHYSICAL) {
        if (!reader_register(code->reader, AT(name->text), name, &draft.operand.reg))
            return false;
    } else if (!token_is(name, "_")) {
        return code_expected(code, "a register");
    }
    code->token++;
    if (!read_part_and_class(code, &draft.operand, name))
        return false;
    while (code->token->kind == SYNTAX_GROUP)
        if (!read_group(code, &draft))
            return false;
    if (flags & OPERAND_DEF && flags & OPERAND_KILLED)
        return reader_fail(code->reader, AT(code->token->text), "cannot have a killed def operand");
    if (!(flags & OPERAND_DEF) && flags & OPERAND_DEAD)
        return reader_fail(code->reader, AT(code->token->text), "cannot have a dead use operand");
    vec_push(code->drafts, draft);
    return true;
}

/* False, and no error, if it is a number of another kind. */
static bool integer_value(const Token *token, int64_t *value)
{
    bool negative = token->text[0] == '-';
    uint64_t size = 0;
    for (uint32_t i = negative; i < token->length; i++)
        if (!isdigit((unsigned char)token->text[i]) || __builtin_mul_overflow(size, 10, &size) ||
            __builtin_add_overflow(size, token->text[i] - '0', &size))
            return false;
    *value = (int64_t)(negative ? 0 - size : size);
    return !negative || size <= (uint64_t)1 << 63;
}

static bool read_integer(Code *code, Operand *op)
{
    const Token *number = code->token;
    *op = operand_imm(0);
    if (!integer_value(number, &op->imm))
        return code_expected(code, "a decimal integer of at most 64 bits");
    code->token++;
    if (code_accept(code, SYNTAX_REMARK))
        op->text = code_text_since(code, number);
    return true;
}

static bool is_sign(const Token *token)
{
    return token_is(token, "+") || token_is(token, "-");
}

/* Anything that allocation passes on untouched: `target-flags(x) @f + 4`, `i32 7`, `!12`. */
static bool skip_other(Code *code)
{
    const Token *first = code->token;
    /* The fields of a number by name, such as `.id0_VALU_DEP_1`. */
    if (token_is(first, ".") && (first[1].kind == SYNTAX_WORD || first[1].kind == SYNTAX_OPCODE)) {
        code->token += 2;
        return true;
    }
    if (code_at_operand_end(code) || first->kind == SYNTAX_STRAY || first->kind == SYNTAX_OPCODE)
        return code_expected(code, "an operand");
    for (; !code_at_operand_end(code); code->token++) {
        SyntaxKind kind = code->token->kind;
        bool inner = kind == SYNTAX_WORD || kind == SYNTAX_NUMBER || kind == SYNTAX_SYMBOL ||
                     kind == SYNTAX_GROUP || kind == SYNTAX_REFERENCE || kind == SYNTAX_REMARK ||
                     is_sign(code->token);
        /* `offset $sgpr0, 8` in a CFI_INSTRUCTION names a register without using it. */
        if (!inner && !(kind == SYNTAX_PHYSICAL && code->in_cfi))
            break;
    }
    if (first->kind == SYNTAX_WORD && code->token == first + 1 && !code->in_cfi) {
        code->token = first;
        return code_expected(code, "an operand");
    }
    return code->token > first || code_expected(code, "an operand");
}

static bool read_value(Code *code, Operand *op)
{
    const Token *first = code->token;
    uint32_t label = 0;
    int32_t position = 0;
    switch (first->kind) {
    case SYNTAX_NUMBER:
        return read_integer(code, op);
    case SYNTAX_BLOCK:
        code->token++;
        if (!reader_label(code->reader, AT(first->text), first->text + strlen("%bb."), &label))
            return false;
        *op = (Operand){.kind = OPERAND_BLOCK, .imm = label};
        return true;
    case SYNTAX_STACK_OBJECT:
        code->token++;
        if (!reader_frame_object(code->reader, first->text, &position))
            return false;
        *op = operand_frame(position);
        return true;
    case SYNTAX_MASK:
        *op = (Operand){.kind = OPERAND_REGMASK, .mask = read_named_mask(code, code->token++)};
        if (first->text[0] == '<' && first->length > LONGEST_KEPT_MASK)
            return true;
        break;
    default:
        *op = (Operand){.kind = OPERAND_OTHER};
        if (token_is(first, "CustomRegMask") && first[1].kind == SYNTAX_GROUP) {
            code->token += 2;
            return read_custom_mask(code, first + 1, op);
        }
        if (!skip_other(code))
            return false;
    }
    op->text = code_text_since(code, first);
    return true;
}

bool read_operand(Code *code)
{
    SyntaxKind kind = code->token->kind;
    if (kind == SYNTAX_FLAGS || kind == SYNTAX_VIRTUAL || kind == SYNTAX_PHYSICAL ||
        token_is(code->token, "_"))
        return read_register_operand(code, 0);
    Draft draft = {.at = code->token->text, .tied_def = -1};
    if (!read_value(code, &draft.operand))
        return false;
    vec_push(code->drafts, draft);
    return true;
}
