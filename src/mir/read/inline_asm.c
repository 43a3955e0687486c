/* The operands of INLINEASM: the text, a number of options, and then groups that each start with a
 * flag. MIR up to LLVM 22 gives options and flags as numbers; dumps and later MIR use words. */
#include "base/memory.h"
#include "mir/read/code.h"

#include <ctype.h>

enum {
    FIRST_GROUP = 2,
    COUNT_SHIFT = 3,
    COUNT_MASK = 0x1FFF,
    DETAIL_SHIFT = 16, /* one more than a class's id, or the group that a use is tied to */
};

#define FLAG_TIED 0x80000000U

typedef struct {
    const char *word;
    uint32_t value;
} Word;

static const Word options[] = {
    {"sideeffect", 1}, {"alignstack", 2}, {"inteldialect", 4},  {"attdialect", 0},
    {"mayload", 8},    {"maystore", 16},  {"isconvergent", 32}, {"unwind", 64},
};

static const Word kinds[] = {
    {"regdef-ec", 3}, {"reguse", 1}, {"regdef", 2}, {"clobber", 4},
    {"imm", 5},       {"mem", 6},    {"func", 7},
};

static uint32_t options_value(Lines text)
{
    uint32_t value = 0;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        value |= lines_find(text, options[i].word) ? options[i].value : 0;
    return value;
}

static const RegClass *class_at(const char *text)
{
    char name[100];
    size_t length = 0;
    for (; length < sizeof name && (isalnum((unsigned char)*text) || *text == '_'); text++)
        name[length++] = (char)tolower((unsigned char)*text);
    return class_by_name(name, length);
}

/* Without its count. 0 if the words are not those of a flag. */
static uint32_t flag_value(Lines text)
{
    const char *bracket = lines_find(text, "[");
    text.start = bracket ? bracket + 1 : text.start;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!line_starts(text, kinds[i].word))
            continue;
        const char *after = text.start + strlen(kinds[i].word);
        const char *tie = lines_find(text, "tiedto:$");
        if (tie) {
            uint32_t group = (uint32_t)strtoul(tie + strlen("tiedto:$"), NULL, 10);
            return kinds[i].value | FLAG_TIED | group << DETAIL_SHIFT;
        }
        const RegClass *rc = *after == ':' ? class_at(after + 1) : NULL;
        return kinds[i].value | (rc ? (rc->id + 1U) << DETAIL_SHIFT : 0);
    }
    return 0;
}

bool read_inline_asm_flags(Code *code)
{
    const Token *first = code->token;
    if (first->kind != SYNTAX_WORD && first->kind != SYNTAX_ASM_FLAG)
        return false;
    while (!code_at_operand_end(code))
        code->token++;
    Lines text = {first->text, token_end(code->token - 1), 0};
    bool is_options = code->drafts.count < FIRST_GROUP;
    uint32_t value = is_options ? options_value(text) : flag_value(text);
    if (!is_options && !value) {
        code->token = first;
        return false;
    }
    Draft draft = {operand_imm(value), first->text, -1};
    draft.operand.text = code_text_since(code, first);
    vec_push(code->drafts, draft);
    return true;
}

static bool is_worded(const Draft *draft)
{
    const Operand *op = &draft->operand;
    return op->kind == OPERAND_IMM && op->text && !isdigit((unsigned char)op->text[0]) &&
           op->text[0] != '-';
}

/* A flag in words leaves its count out. After the last group come metadata and implicit operands,
 * which look just like the registers that a group may hold, so that one is given one operand unless
 * explicit ones follow. */
static uint32_t count_group(const Code *code, uint32_t flag)
{
    uint32_t end = flag + 1;
    while (end < code->drafts.count && !is_worded(&code->drafts.items[end]))
        end++;
    if (end < code->drafts.count)
        return end - flag - 1;
    for (end = MIN(flag + 2, end); end < code->drafts.count; end++) {
        const Operand *op = &code->drafts.items[end].operand;
        if (op->kind != OPERAND_REG || op->flags & OPERAND_IMPLICIT)
            break;
    }
    return end - flag - 1;
}

bool finish_inline_asm(Code *code, const Token *opcode)
{
    Draft *drafts = code->drafts.items;
    uint32_t count = code->drafts.count;
    if (count < FIRST_GROUP || drafts[0].operand.kind != OPERAND_OTHER ||
        drafts[1].operand.kind != OPERAND_IMM)
        return reader_fail(code->reader, AT(opcode->text),
                           "inline assembly starts with its text and its options");
    for (uint32_t at = FIRST_GROUP; at < count && drafts[at].operand.kind == OPERAND_IMM;) {
        Operand *flag = &drafts[at].operand;
        if (is_worded(&drafts[at]))
            flag->imm |= (int64_t)count_group(code, at) << COUNT_SHIFT;
        uint32_t size = (uint32_t)flag->imm >> COUNT_SHIFT & COUNT_MASK;
        if (at + size >= count)
            return reader_fail(code->reader, AT(drafts[at].at),
                               "this flag promises %u operand%s, but fewer follow", size,
                               plural(size));
        at += size + 1;
    }
    return true;
}
