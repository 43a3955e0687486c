#include "mir/read/assembly/expression.h"

#include "base/memory.h"
#include "target/occupancy.h"

#include <ctype.h>

enum {
    MAX_DEPTH = 500, /* of brackets and symbols together, to bound the stack */
    MAX_ARGUMENTS = 7,
    GENERATION_SHIFT = 1, /* LLVM's number for GFX9 is 8 */
};

typedef struct {
    const Symbols *symbols;
    const Subtarget *subtarget; /* or NULL; no symbol's definition needs one */
    Lines rest;
    unsigned depth;
    bool failed;
} Parser;

/* Only the first few are kept, since `max` and `or` take one for each callee. */
typedef struct {
    uint32_t first[MAX_ARGUMENTS];
    uint32_t count, greatest, any;
} Arguments;

static uint32_t read_sum(Parser *parser);

static bool take(Lines *text, char byte)
{
    *text = line_trimmed(*text);
    bool found = text->start < text->end && *text->start == byte;
    text->start += found;
    return found;
}

static bool in_symbol(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || byte == '$' || byte == '@';
}

Name symbol_take(Lines *text)
{
    bool quoted = take(text, '"');
    const char *start = text->start;
    const char *at = start;
    while (at < text->end && (quoted ? *at != '"' : in_symbol(*at)))
        at += *at == '\\' && at + 1 < text->end ? 2 : 1;
    text->start = at + (quoted && at < text->end);
    return name_of_text(start, (size_t)(at - start));
}

static bool name_is(Name name, const char *text)
{
    return name.number == strlen(text) && memcmp(name.text, text, name.number) == 0;
}

static uint32_t checked(Parser *parser, uint64_t value)
{
    parser->failed |= value >= FIGURE_UNKNOWN;
    return parser->failed ? 0 : (uint32_t)value;
}

static uint32_t evaluate(Parser parser)
{
    uint32_t value = read_sum(&parser);
    return parser.failed ? FIGURE_UNKNOWN : value;
}

/* The definition goes first, so that a symbol that depends on itself finds no value. */
static uint32_t symbol_value(const Symbols *symbols, uint32_t position, unsigned depth)
{
    AsmSymbol *symbol = &symbols->list.items[position];
    Lines definition = symbol->definition;
    if (definition.start) {
        symbol->definition = (Lines){0};
        symbol->value = evaluate((Parser){.symbols = symbols, .rest = definition, .depth = depth});
    }
    return symbol->value;
}

/* `occupancy(most waves, granule, file, generation, waves by LDS, SGPRs, VGPRs)` */
static uint64_t occupancy_of(const uint32_t *given)
{
    if (!given[0] || given[0] > UINT8_MAX || !given[1] || given[1] > UINT16_MAX)
        return FIGURE_UNKNOWN;
    Subtarget described = {.max_waves = (uint8_t)given[0],
                           .vector_granule = (uint16_t)given[1],
                           .vector_file = (uint16_t)given[2],
                           .generation = (uint8_t)(given[3] + GENERATION_SHIFT)};
    return MIN(given[4], MIN(occupancy_by_sgprs(&described, given[5]),
                             occupancy_by_vectors(&described, given[6])));
}

static uint64_t apply(const Subtarget *subtarget, Name function, const Arguments *arguments)
{
    const uint32_t *given = arguments->first;
    if (name_is(function, "max"))
        return arguments->greatest;
    if (name_is(function, "or"))
        return arguments->any;
    if (name_is(function, "occupancy") && arguments->count == 7)
        return occupancy_of(given);
    if (subtarget && name_is(function, "totalnumvgprs") && arguments->count == 2)
        return occupancy_vector_registers(subtarget, given[1], given[0]);
    if (!subtarget || !name_is(function, "extrasgprs") || arguments->count != 3)
        return FIGURE_UNKNOWN;
    Subtarget described = *subtarget;
    described.xnack = given[2];
    return occupancy_extra_sgprs(&described, given[0], given[1]);
}

/* Called after the opening bracket. Brackets alone are a function without a name. */
static uint64_t read_call(Parser *parser, Name function)
{
    Arguments arguments = {0};
    do {
        uint32_t value = read_sum(parser);
        if (arguments.count < MAX_ARGUMENTS)
            arguments.first[arguments.count] = value;
        arguments.count++;
        arguments.greatest = MAX(arguments.greatest, value);
        arguments.any |= value;
    } while (!parser->failed && take(&parser->rest, ','));
    if (!take(&parser->rest, ')'))
        return FIGURE_UNKNOWN;
    if (!function.number && arguments.count == 1)
        return arguments.first[0];
    return apply(parser->subtarget, function, &arguments);
}

static uint64_t number_value(Name digits)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < digits.number; i++) {
        if (!isdigit((unsigned char)digits.text[i]) || value >= FIGURE_UNKNOWN)
            return FIGURE_UNKNOWN;
        value = value * 10 + (uint64_t)(digits.text[i] - '0');
    }
    return value;
}

static uint64_t read_term(Parser *parser)
{
    Name name = symbol_take(&parser->rest);
    if (take(&parser->rest, '('))
        return read_call(parser, name);
    uint32_t position = names_find(&parser->symbols->names, name);
    if (position != NAME_ABSENT)
        return symbol_value(parser->symbols, position, parser->depth);
    return name.number ? number_value(name) : FIGURE_UNKNOWN;
}

/* Addition is the only operator in the figures that are read; any other makes them unknown. */
static uint32_t read_sum(Parser *parser)
{
    if (parser->depth == MAX_DEPTH)
        return checked(parser, FIGURE_UNKNOWN);
    parser->depth++;
    uint32_t sum = 0;
    do
        sum = checked(parser, sum + read_term(parser));
    while (!parser->failed && take(&parser->rest, '+'));
    parser->depth--;
    parser->failed |= parser->rest.start < parser->rest.end && *parser->rest.start &&
                      strchr("-*/%&|^<>=!", *parser->rest.start);
    return sum;
}

uint32_t expression_value(const Symbols *symbols, const Subtarget *subtarget, Lines text)
{
    return evaluate((Parser){.symbols = symbols, .subtarget = subtarget, .rest = text});
}

void symbols_define(Symbols *symbols, Lines text)
{
    Name name = symbol_take(&text);
    if (!name.number || !take(&text, ',') || names_find(&symbols->names, name) != NAME_ABSENT)
        return;
    names_set(&symbols->names, name, symbols->list.count);
    vec_push(symbols->list, (AsmSymbol){text, FIGURE_UNKNOWN});
}

void symbols_resolve(Symbols *symbols)
{
    for (uint32_t i = 0; i < symbols->list.count; i++)
        symbol_value(symbols, i, 0);
}

void symbols_free(Symbols *symbols)
{
    names_free(&symbols->names);
    vec_free(symbols->list);
}
