/* Groups the lines of a body into blocks and bundles. */
#include "mir/read/code.h"
#include "mir/read/edges.h"
#include "mir/read/limits.h"

#include <ctype.h>

typedef struct {
    Block *from;
    uint32_t label, weight;
    const char *at; /* NULL in the entry that only says that the block has a list */
} Successor;

typedef struct {
    Code code;
    Block *block;
    NameMap blocks; /* from the file's numbers to positions */
    VEC(Successor) successors;
    const char *open_bundle; /* where the bundle that has no `}` yet began, or NULL */
} Body;

static bool check_bundle_closed(Body *body)
{
    return !body->open_bundle ||
           reader_fail(body->code.reader, AT(body->open_bundle), "this bundle has no closing '}'");
}

static void add_block(Body *body, uint32_t label)
{
    body->block = function_add_block(body->code.fn, label);
    body->block->line = body->code.line;
    names_set(&body->blocks, name_of_number(label), body->block->index);
}

/* Code that was pasted without its first heading gets one. */
static bool need_block(Body *body)
{
    Reader *reader = body->code.reader;
    if (!body->block && !reader->code_only)
        return code_expected(&body->code, "a block heading such as 'bb.0:'");
    if (!body->block)
        add_block(body, 0);
    return true;
}

static bool read_heading(Body *body)
{
    Reader *reader = body->code.reader;
    const Token *heading = body->code.token++;
    const char *digits = strstr(heading->text, "bb.") + strlen("bb.");
    const char *colon = token_end(heading) - 1;
    uint32_t label = 0;
    if (!check_bundle_closed(body) || !reader_label(reader, AT(heading->text), digits, &label))
        return false;
    if (*colon != ':')
        return reader_fail(reader, AT(colon + 1), "expected ':' after the block's name");
    if (names_find(&body->blocks, name_of_number(label)) != NAME_ABSENT)
        return reader_fail(reader, AT(heading->text), "bb.%u is defined twice", label);
    add_block(body, label);
    const char *suffix = digits + strspn(digits, "0123456789");
    while (colon > suffix && isspace((unsigned char)colon[-1]))
        colon--;
    if (suffix < colon)
        body->block->suffix = arena_string(&reader->fn->arena, suffix, (size_t)(colon - suffix));
    return true;
}

/* The number in `(0x40000000)` or `:0x0C`. */
static bool read_attached_number(Code *code, uint64_t limit, uint64_t *number)
{
    const Token *token = code->token++;
    const char *digits = token->text + 1 + strspn(token->text + 1, " \t");
    char *rest = NULL;
    bool hexadecimal = digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x';
    *number = strtoull(digits, &rest, hexadecimal ? 16 : 10);
    if (!isdigit((unsigned char)*digits) || isalnum((unsigned char)*rest) || *number > limit)
        return reader_fail(code->reader, AT(digits), "expected a number up to 0x%llx",
                           (unsigned long long)limit);
    return true;
}

static bool read_successors(Body *body)
{
    Code *code = &body->code;
    vec_push(body->successors, (Successor){.from = body->block});
    while (!code_at_line_end(code)) {
        const char *at = code->token->text;
        uint32_t label = 0;
        uint64_t weight = 0;
        if (!code_accept(code, SYNTAX_BLOCK))
            return code_expected(code, "a block such as %bb.1");
        if (!reader_label(code->reader, AT(at), at + strlen("%bb."), &label) ||
            (code->token->kind == SYNTAX_GROUP && !read_attached_number(code, UINT32_MAX, &weight)))
            return false;
        vec_push(body->successors, (Successor){body->block, label, (uint32_t)weight, at});
        if (!code_accept(code, SYNTAX_COMMA) && !code_at_line_end(code))
            return code_expected(code, "','");
    }
    return true;
}

static bool read_live_ins(Body *body)
{
    Code *code = &body->code;
    while (!code_at_line_end(code)) {
        const Token *name = code->token;
        LiveIn live_in = {.lanes = LANES_ALL};
        if (!code_accept(code, SYNTAX_PHYSICAL))
            return code_expected(code, "a named register");
        if (!reader_register(code->reader, AT(name->text), name, &live_in.reg) ||
            (code->token->kind == SYNTAX_CLASS &&
             !read_attached_number(code, LANES_ALL, &live_in.lanes)))
            return false;
        if (live_in.reg)
            vec_push_in(&code->fn->arena, body->block->live_ins, live_in);
        if (!code_accept(code, SYNTAX_COMMA) && !code_at_line_end(code))
            return code_expected(code, "','");
    }
    return true;
}

static bool add_instr(Body *body)
{
    Code *code = &body->code;
    const char *at = code->token->text;
    Instr *instr = need_block(body) ? read_instr(code) : NULL;
    if (!instr)
        return false;
    bool opens_bundle = instr->flags & INSTR_BUNDLED_WITH_NEXT;
    instr->flags &= (uint8_t)~INSTR_BUNDLED_WITH_NEXT;
    instr_insert(code->fn, instr, body->block, NULL);
    if (body->open_bundle && opens_bundle)
        return reader_fail(code->reader, AT(at), "bundles cannot be nested");
    if (body->open_bundle)
        instr_bundle_with_previous(code->fn, instr);
    if (opens_bundle)
        body->open_bundle = at;
    return opens_bundle || code_at_line_end(code) || code->token->kind == SYNTAX_CLOSE_BRACE ||
           code_expected(code, "the end of the line");
}

static bool read_instructions(Body *body)
{
    Code *code = &body->code;
    /* A dump's slot index. */
    if (code->token->kind == SYNTAX_NUMBER && token_end(code->token)[-1] == 'B')
        code->token++;
    while (!code_at_line_end(code) && !token_is(code->token, "#")) {
        if (body->open_bundle && code_accept(code, SYNTAX_CLOSE_BRACE))
            body->open_bundle = NULL;
        else if (!add_instr(body))
            return false;
    }
    return true;
}

static bool read_line(void *context, const SyntaxLine *line)
{
    Body *body = context;
    Code *code = &body->code;
    code->token = line->tokens;
    code->line = line->number;
    if (line->kind == SYNTAX_SUCCESSORS || line->kind == SYNTAX_LIVE_INS) {
        if (!need_block(body))
            return false;
        code->token++;
        return line->kind == SYNTAX_SUCCESSORS ? read_successors(body) : read_live_ins(body);
    }
    return (line->kind != SYNTAX_HEADING || read_heading(body)) && read_instructions(body);
}

/* Blocks that were pasted alone, and do not begin at bb.0, may name blocks that were left out. */
static bool is_excerpt(const Body *body)
{
    const Reader *reader = body->code.reader;
    return reader->code_only && reader->module->kind == INPUT_MIR &&
           body->code.fn->blocks.items[0]->label != 0;
}

/* `*block` is NULL if an excerpt lacks it. */
static bool find_block(Body *body, uint32_t label, const char *at, Block **block)
{
    uint32_t index = names_find(&body->blocks, name_of_number(label));
    *block = index == NAME_ABSENT ? NULL : body->code.fn->blocks.items[index];
    return *block || body->code.reader->source->cut ||
           reader_fail(body->code.reader, AT(at), "there is no block bb.%u", label);
}

static bool resolve_mentions(Body *body)
{
    FOR_EACH (mention, body->code.block_mentions) {
        Operand *op = mention->operand;
        Block *target = NULL;
        if (!find_block(body, (uint32_t)op->imm, mention->at, &target))
            return false;
        if (target) {
            op->imm = target->index;
        } else {
            op->kind = OPERAND_OTHER;
            op->text = arena_format(&body->code.fn->arena, "%%bb.%u", (uint32_t)op->imm);
        }
    }
    return true;
}

/* In layout order, which is then the order of each block's predecessors. */
static bool connect_blocks(Body *body)
{
    Function *fn = body->code.fn;
    uint32_t next = 0;
    FOR_BLOCKS (block, fn) {
        uint32_t first = next;
        for (; next < body->successors.count && body->successors.items[next].from == block;
             next++) {
            const Successor *successor = &body->successors.items[next];
            Block *target = NULL;
            if (successor->at && !find_block(body, successor->label, successor->at, &target))
                return false;
            if (target)
                function_add_edge(fn, block, target, successor->weight);
        }
        /* A dump lists every edge. */
        bool dump = body->code.reader->module->kind == INPUT_DUMP;
        if (next == first && !dump)
            edges_guess(fn, block, block_next(fn, block));
        else if (!dump || !edges_are_probabilities(block))
            edges_normalise(block);
    }
    return true;
}

bool reader_check_line_lengths(Reader *reader, Lines lines)
{
    for (Lines line; lines_take(&lines, &line);)
        if (line.end - line.start > LIMIT_LINE_BYTES)
            return reader_fail(reader, AT(line.start),
                               "this line is longer than the limit of %d bytes", LIMIT_LINE_BYTES);
    return true;
}

void code_free(Code *code)
{
    vec_free(code->drafts);
    vec_free(code->operands);
    vec_free(code->memory);
    vec_free(code->block_mentions);
    text_free(&code->scratch);
}

bool read_body(Reader *reader, Lines lines)
{
    Body body = {.code = {.reader = reader, .fn = reader->fn}};
    bool good = reader_check_line_lengths(reader, lines) &&
                syntax_read(tree_sitter_mir(), lines, read_line, &body) &&
                check_bundle_closed(&body) &&
                (body.block || reader_fail(reader, AT(NULL), "this function has no blocks"));
    reader->source->cut = good && is_excerpt(&body);
    good = good && resolve_mentions(&body) && connect_blocks(&body);
    names_free(&body.blocks);
    vec_free(body.successors);
    code_free(&body.code);
    return good;
}
