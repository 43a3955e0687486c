/* Memory operands: `:: (volatile load (s32) from %ir.p, addrspace 1), (store ...)`. */
#include "base/memory.h"
#include "mir/read/code.h"
#include "mir/read/limits.h"

#include <ctype.h>

static const struct {
    const char *word;
    uint32_t flags;
} words[] = {
    {"load", MEMORY_LOAD},
    {"store", MEMORY_STORE},
    {"volatile", MEMORY_VOLATILE},
    {"invariant", MEMORY_INVARIANT},
    {"dereferenceable", MEMORY_DEREFERENCEABLE},
    {"monotonic", MEMORY_ORDERED},
    {"acquire", MEMORY_ORDERED},
    {"release", MEMORY_ORDERED},
    {"acq_rel", MEMORY_ORDERED},
    {"seq_cst", MEMORY_ORDERED},
    {"\"amdgpu-last-use\"", MEMORY_LAST_USE},
};

/* Just past the bracket that closes the one at `at`, or NULL. */
static const char *past_brackets(const char *at, const char *end)
{
    size_t depth = 0;
    for (bool quoted = false; at < end; at++) {
        quoted ^= *at == '"';
        depth += !quoted && *at == '(';
        if (!quoted && *at == ')' && !--depth)
            return at + 1;
    }
    return NULL;
}

/* Of `s32`, `p1` or `<4 x s32>`. */
static uint32_t type_bytes(const char *type)
{
    static const uint16_t pointer_bits[] = {64, 64, 32, 32, 64, 32, 32, 160, 128, 192};
    char *rest = (char *)type;
    uint64_t count = *type == '<' ? strtoul(type + 1, &rest, 10) : 1;
    rest += strspn(rest, " x");
    bool pointer = *rest == 'p';
    while (isalpha((unsigned char)*rest))
        rest++;
    uint64_t bits = isdigit((unsigned char)*rest) ? strtoul(rest, NULL, 10) : 0;
    if (pointer)
        bits = bits < COUNT_OF(pointer_bits) ? pointer_bits[bits] : 64;
    return (uint32_t)((count * bits + 7) / 8);
}

static bool is_immutable(const Code *code, const char *digits)
{
    const FixedObject *object = find_fixed_object(code->reader->source, digits);
    return object && object->immutable;
}

static bool read_address(Code *code, Lines address, MemoryAccess *access)
{
    if (line_starts(address, "%stack."))
        return reader_frame_object(code->reader, address.start, &access->frame);
    if (line_starts(address, "got") || line_starts(address, "constant-pool") ||
        line_starts(address, "jump-table") ||
        (line_starts(address, "%fixed-stack.") &&
         is_immutable(code, address.start + strlen("%fixed-stack."))))
        access->flags |= MEMORY_CONSTANT;
    return true;
}

/* `inside` lies between the brackets. */
static bool read_access(Code *code, Lines inside, MemoryAccess *access)
{
    const char *start = inside.start;
    bool good = true;
    for (inside = line_trimmed(inside); inside.start < inside.end; inside = line_trimmed(inside)) {
        Token word = {.text = inside.start};
        while (inside.start < inside.end && *inside.start != ' ')
            inside.start++;
        word.length = (uint32_t)(inside.start - word.text);
        if (token_is(&word, "from") || token_is(&word, "into") || token_is(&word, "on")) {
            good = read_address(code, line_trimmed(inside), access);
            break;
        }
        if (!access->bytes && word.text[0] == '(')
            access->bytes = type_bytes(word.text + 1);
        else if (!access->bytes && isdigit((unsigned char)word.text[0]))
            access->bytes = (uint32_t)strtoul(word.text, NULL, 10);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            access->flags |= token_is(&word, words[i].word) ? words[i].flags : 0;
        if (word.text[word.length - 1] == ',')
            break;
    }
    return good && (access->flags & (MEMORY_LOAD | MEMORY_STORE) ||
                    reader_fail(code->reader, AT(start), "expected 'load' or 'store'"));
}

bool read_memory_operands(Code *code, bool *opens_bundle)
{
    Reader *reader = code->reader;
    Lines rest = {code->token->text + 1, token_end(code->token), 0};
    code->token++;
    do {
        rest.start++;
        rest = line_trimmed(rest);
        const char *end = *rest.start == '(' ? past_brackets(rest.start, rest.end) : NULL;
        if (!end)
            return reader_fail(reader, AT(rest.start), "expected a memory operand in brackets");
        if (code->memory.count == LIMIT_OPERANDS)
            return reader_fail(reader, AT(rest.start), "more than %d operands", LIMIT_OPERANDS);
        MemoryAccess access = {.frame = NO_FRAME_OBJECT};
        access.text = arena_string(&code->fn->arena, rest.start, (size_t)(end - rest.start));
        if (!read_access(code, (Lines){rest.start + 1, end - 1, 0}, &access))
            return false;
        vec_push(code->memory, access);
        rest = line_trimmed((Lines){end, rest.end, 0});
    } while (line_starts(rest, ","));

    *opens_bundle = line_starts(rest, "{");
    rest.start += *opens_bundle;
    rest = line_trimmed(rest);
    return rest.start == rest.end || *rest.start == ';' ||
           reader_fail(reader, AT(rest.start), "expected ',' or the end of the line");
}
