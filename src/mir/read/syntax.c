#include "mir/read/syntax.h"

#include "mir/read/scanner.h"

bool lines_take(Lines *rest, Lines *line)
{
    if (rest->start >= rest->end)
        return false;
    const char *newline = memchr(rest->start, '\n', (size_t)(rest->end - rest->start));
    *line = (Lines){rest->start, newline ? newline : rest->end, rest->line++};
    rest->start = newline ? newline + 1 : rest->end;
    return true;
}

Lines line_trimmed(Lines line)
{
    while (line.start < line.end && (*line.start == ' ' || *line.start == '\t'))
        line.start++;
    return line;
}

bool line_starts(Lines line, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(line.end - line.start) >= length && memcmp(line.start, prefix, length) == 0;
}

const char *lines_find(Lines lines, const char *text)
{
    return memmem(lines.start, (size_t)(lines.end - lines.start), text, strlen(text));
}

typedef VEC(Token) Tokens;

/* Fills `tokens` with those of the next line. False if the text ends with it. */
static bool scan_line(Scanner *scanner, Tokens *tokens, const char **newline)
{
    tokens->count = 0;
    for (Token token; scanner_next(scanner, &token);) {
        if (token.kind == SYNTAX_END) {
            *newline = token.text;
            return true;
        }
        for (const char *gap = tokens->count ? token_end(&vec_last(*tokens)) : token.text;
             gap < token.text; gap++)
            if (*gap == ',')
                vec_push(*tokens, (Token){gap, 1, SYNTAX_COMMA});
        vec_push(*tokens, token);
    }
    return false;
}

bool syntax_read(const struct TSLanguage *grammar, Lines lines,
                 bool (*visit)(void *context, const SyntaxLine *line), void *context)
{
    Scanner *scanner = scanner_new(grammar, lines);
    Tokens tokens = {0};
    bool good = true;
    for (bool more = true; more && good; lines.line++) {
        const char *newline = lines.start;
        more = scan_line(scanner, &tokens, &newline);
        if (tokens.count) {
            const char *end = token_end(&vec_last(tokens));
            vec_push(tokens, (Token){end, 0, SYNTAX_END});
            good = visit(context, &(SyntaxLine){scanner_line_kind(scanner), lines.line, lines.start,
                                                tokens.items});
        }
        lines.start = newline + more;
    }
    vec_free(tokens);
    scanner_free(scanner);
    return good;
}
