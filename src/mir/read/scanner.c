/* The structures here are those of the header that is generated with the parsers. A test compares
 * the result with the library's own. */
#include "mir/read/scanner.h"

#include "base/memory.h"
#include "grammars/mir/src/tree_sitter/parser.h"

enum {
    FIRST_STATE = 1,
    END_OF_TEXT = 0,       /* the symbol */
    ANY_NON_ASCII = 0xFFFD /* the grammars treat all such characters alike */
};

struct Scanner {
    TSLexer lexer; /* first, since its callbacks get only this */
    const char *at, *end;
    const char *token_start, *token_end;

    const TSLanguage *grammar;
    uint16_t *table;   /* by state and symbol: for a token its actions, for a rule the next state */
    SyntaxKind *kinds; /* by symbol */
    VEC(TSStateId) states;
    SyntaxKind line_kind;
    TSSymbol physical; /* the symbol of `$vgpr0`, once one has been met; else 0 */
};

SyntaxKind syntax_kind_named(const char *name)
{
#define SYNTAX_NAME(kind, spelling) [SYNTAX_##kind] = (spelling),
    static const char *const names[] = {SYNTAX_KINDS(SYNTAX_NAME)};
    for (size_t kind = SYNTAX_COMMA + 1; kind < COUNT_OF(names); kind++)
        if (strcmp(names[kind], name) == 0)
            return (SyntaxKind)kind;
    return SYNTAX_STRAY;
}

static void move_to(Scanner *scanner, const char *at)
{
    int32_t byte = at < scanner->end ? (unsigned char)*at : 0;
    scanner->at = at;
    scanner->lexer.lookahead = byte < 0x80 ? byte : ANY_NON_ASCII;
}

static void advance(TSLexer *lexer, bool skip)
{
    Scanner *scanner = (Scanner *)lexer;
    move_to(scanner, scanner->at + (scanner->at < scanner->end));
    if (skip)
        scanner->token_start = scanner->at;
}

static void mark_end(TSLexer *lexer)
{
    Scanner *scanner = (Scanner *)lexer;
    scanner->token_end = scanner->at;
}

static bool is_at_end(const TSLexer *lexer)
{
    const Scanner *scanner = (const Scanner *)lexer;
    return scanner->at == scanner->end;
}

/* A state with few entries is stored as groups: a value, a count, and that many symbols. */
static uint16_t *unpack_table(const TSLanguage *grammar)
{
    size_t width = grammar->symbol_count;
    uint16_t *table = NEW_ARRAY(uint16_t, grammar->state_count * width);
    memcpy(table, grammar->parse_table, grammar->large_state_count * width * sizeof *table);
    for (uint32_t state = grammar->large_state_count; state < grammar->state_count; state++) {
        const uint16_t *at = grammar->small_parse_table +
                             grammar->small_parse_table_map[state - grammar->large_state_count];
        for (unsigned groups = *at++; groups--; at += 2 + at[1])
            for (unsigned i = 0; i < at[1]; i++)
                table[state * width + at[2 + i]] = at[0];
    }
    return table;
}

Scanner *scanner_new(const TSLanguage *grammar, Lines text)
{
    Scanner *scanner = NEW(Scanner);
    *scanner = (Scanner){.lexer = {.advance = advance, .mark_end = mark_end, .eof = is_at_end},
                         .end = text.end,
                         .token_end = text.start,
                         .grammar = grammar,
                         .table = unpack_table(grammar),
                         .kinds = NEW_ARRAY(SyntaxKind, grammar->symbol_count)};
    for (uint32_t symbol = 0; symbol < grammar->symbol_count; symbol++)
        scanner->kinds[symbol] = syntax_kind_named(grammar->symbol_names[symbol]);
    vec_push(scanner->states, FIRST_STATE);
    return scanner;
}

void scanner_free(Scanner *scanner)
{
    vec_free(scanner->states);
    free(scanner->kinds);
    free(scanner->table);
    free(scanner);
}

static uint16_t look_up(const Scanner *scanner, TSSymbol symbol)
{
    return scanner->table[vec_last(scanner->states) * scanner->grammar->symbol_count + symbol];
}

/* Reduces until the symbol can be shifted. Of two actions, the second only reuses an old tree. */
static void take_symbol(Scanner *scanner, TSSymbol symbol)
{
    for (;;) {
        const TSParseActionEntry *entry =
            &scanner->grammar->parse_actions[look_up(scanner, symbol)];
        const TSParseAction *action = &entry[1].action;
        if (!entry->entry.count || action->type > TSParseActionTypeReduce)
            return;
        if (action->type == TSParseActionTypeShift) {
            if (!action->shift.extra)
                vec_push(scanner->states, action->shift.state);
            return;
        }
        scanner->states.count -= action->reduce.child_count;
        TSStateId next = look_up(scanner, action->reduce.symbol);
        vec_push(scanner->states, next);
        if (scanner->kinds[action->reduce.symbol] != SYNTAX_STRAY)
            scanner->line_kind = scanner->kinds[action->reduce.symbol];
    }
}

static bool is_word_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           (byte >= 'A' && byte <= 'Z');
}

/* Most of allocated code is names of registers, and the lexer makes three calls for each byte. */
static bool take_physical(Scanner *scanner, Token *token)
{
    const char *start = scanner->token_end;
    while (start < scanner->end && (*start == ' ' || *start == ','))
        start++;
    if (scanner->end - start < 2 || *start != '$' || start[1] < 'a' || start[1] > 'z' ||
        !scanner->physical || !look_up(scanner, scanner->physical))
        return false;
    const char *end = start + 1;
    while (end < scanner->end && is_word_byte(*end))
        end++;
    take_symbol(scanner, scanner->physical);
    scanner->token_end = end;
    *token = (Token){start, (uint32_t)(end - start), SYNTAX_PHYSICAL};
    return true;
}

bool scanner_next(Scanner *scanner, Token *token)
{
    if (take_physical(scanner, token))
        return true;
    const TSLanguage *grammar = scanner->grammar;
    /* Version 14 of the generated code has the shorter kind of mode. */
    const TSLexMode *modes = (const TSLexMode *)grammar->lex_modes;
    move_to(scanner, scanner->token_start = scanner->token_end);
    bool found = grammar->lex_fn(&scanner->lexer, modes[vec_last(scanner->states)].lex_state);
    if (scanner->token_start == scanner->end) {
        take_symbol(scanner, END_OF_TEXT);
        return false;
    }
    if (found)
        take_symbol(scanner, scanner->lexer.result_symbol);
    const char *end =
        found ? MAX(scanner->token_end, scanner->token_start + 1) : scanner->token_start + 1;
    while (end < scanner->end && (*end & 0xC0) == 0x80 && end[-1] & 0x80)
        end++;
    scanner->token_end = end;
    *token = (Token){scanner->token_start, (uint32_t)(end - scanner->token_start),
                     found ? scanner->kinds[scanner->lexer.result_symbol] : SYNTAX_STRAY};
    if (token->kind == SYNTAX_PHYSICAL && *token->text == '$')
        scanner->physical = scanner->lexer.result_symbol;
    return true;
}

SyntaxKind scanner_line_kind(const Scanner *scanner)
{
    return scanner->line_kind;
}
