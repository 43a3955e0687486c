/* Groups the lines of a listing into blocks, and works out the edges between them. */
#include "base/memory.h"
#include "mir/read/assembly/assembly.h"
#include "mir/read/assembly/listing.h"
#include "mir/read/edges.h"
#include "mir/read/limits.h"

#include <ctype.h>

#define UNNUMBERED UINT32_MAX

typedef struct {
    Listing listing;
    NameMap labels;      /* to positions in Function.blocks */
    NameMap numbers;     /* the N of each bb.N that is taken */
    Numbers before_gaps; /* the blocks after which the excerpt leaves something out */
    Token far_target;    /* the label whose address the block has computed, if any */
    bool in_inline_asm;
} Blocks;

static void start_block(Blocks *blocks, uint32_t number)
{
    Listing *listing = &blocks->listing;
    if (names_find(&blocks->numbers, name_of_number(number)) != NAME_ABSENT)
        number = UNNUMBERED;
    names_set(&blocks->numbers, name_of_number(number), 0);
    listing->block = function_add_block(listing->fn, number);
    listing->block->line = listing->line;
    blocks->far_target = (Token){0};
}

/* The N of `.LBB3_N:` or `; %bb.N:`. */
static uint32_t block_number(Lines label)
{
    const char *mark = lines_find(label, "%bb.");
    if (!mark && (line_starts(label, ".LBB") || line_starts(label, "BB")))
        mark = lines_find(label, "_");
    if (!mark)
        return UNNUMBERED;
    mark += *mark == '_' ? 1 : strlen("%bb.");
    unsigned long number = strtoul(mark, NULL, 10);
    return isdigit((unsigned char)*mark) && number <= LIMIT_LABEL ? (uint32_t)number : UNNUMBERED;
}

static void read_label(Blocks *blocks, const Token *token)
{
    Lines label = {token->text, token_end(token) - 1, 0};
    if (line_starts(label, ".Ltmp") || line_starts(label, ".Lfunc") ||
        line_starts(label, ".Lpost_") || lines_find(label, "$local"))
        return;
    start_block(blocks, block_number(label));
    if (*label.start == ';')
        return;
    const char *bracket = lines_find(label, "<");
    if (bracket && label.end[-1] == '>')
        label = (Lines){bracket + 1, label.end - 1, 0};
    names_set(&blocks->labels, name_of_text(label.start, (size_t)(label.end - label.start)),
              blocks->listing.block->index);
}

/* Whatever follows a branch starts a block, except for the block's other branches. */
static void need_block(Blocks *blocks, bool for_branch)
{
    const Block *block = blocks->listing.block;
    const Instr *last = block ? block->last : NULL;
    if (!block || (last && instr_has(last, OPCODE_TERMINATOR) &&
                   (!for_branch || instr_has(last, OPCODE_BARRIER))))
        start_block(blocks, UNNUMBERED);
}

static void read_comment(Blocks *blocks, const Token *comment)
{
    Listing *listing = &blocks->listing;
    Lines text = {comment->text, token_end(comment), 0};
    if (line_starts(text, ";;#ASM"))
        blocks->in_inline_asm = line_starts(text, ";;#ASMSTART");
    if (!line_starts(text, "; implicit-def: $"))
        return;
    const char *name = text.start + strlen("; implicit-def: $");
    Reg reg = phys_by_name(name, strcspn(name, " \t\n"));
    if (!reg)
        return;
    need_block(blocks, false);
    listing->operands.count = 0;
    vec_push(listing->operands, operand_reg(reg, 0, OPERAND_DEF));
    statement_emit(listing, opcode_known(OP_IMPLICIT_DEF),
                   arena_string(&listing->fn->arena, comment->text, comment->length));
}

/* `s_setpc_b64` is a branch too far for an offset, if the block computed a label's address, and
 * otherwise leaves the function. */
static const Opcode *resolve_jump(Blocks *blocks, const Opcode *opcode)
{
    Listing *listing = &blocks->listing;
    const Token *label = &blocks->far_target;
    if (strcmp(opcode->name, "S_SETPC_B64") != 0)
        return opcode;
    const char *name = label->text ? "S_BRANCH" : "S_SETPC_B64_return";
    if (label->text) {
        const char *text = arena_string(&listing->fn->arena, label->text, label->length);
        vec_insert(listing->operands, 0, (Operand){.kind = OPERAND_OTHER, .text = text});
    }
    return opcode_by_name(name, strlen(name));
}

static bool add_statement(Blocks *blocks, const Statement *statement)
{
    Listing *listing = &blocks->listing;
    const Opcode *opcode = statement_read(listing, statement);
    if (!opcode)
        return false;
    bool branches = opcode->flags & OPCODE_BRANCH;
    need_block(blocks, branches && strcmp(opcode->name, "S_SETPC_B64") != 0);
    if (spills_add(listing, statement))
        return true;
    for (const Token *token = statement->name; !branches && token < statement->end; token++)
        if (token->kind == SYNTAX_BLOCK)
            blocks->far_target = *token;
    if (branches && statement->name[1].kind == SYNTAX_NUMBER)
        reader_warn(listing->reader, AT(statement->name[1].text),
                    "a branch to an offset cannot be followed, so the code counts as an excerpt");
    opcode = resolve_jump(blocks, opcode);
    spills_observe(listing, statement,
                   statement_emit(listing, opcode, statement_text(listing, statement)));
    return true;
}

static bool reads_result_of(const Statement *reader, const Statement *writer)
{
    const Token *result = writer->name + 1;
    Reg written = result->kind == SYNTAX_PHYSICAL ? register_of(result) : REG_NONE;
    for (const Token *token = reader->name + 2; written && token < reader->end; token++)
        if (token->kind == SYNTAX_PHYSICAL && register_of(token) == written)
            return true;
    return false;
}

static Statement statement_at(const Token *name)
{
    const Token *end = name + 1;
    while (end->kind != SYNTAX_END && end->kind != SYNTAX_COMMENT && end->kind != SYNTAX_PAIR)
        end++;
    return (Statement){name, end, end->kind == SYNTAX_COMMENT ? end : NULL};
}

static bool read_statements(Blocks *blocks, const Token *name)
{
    Statement first = statement_at(name);
    if (first.end->kind != SYNTAX_PAIR)
        return add_statement(blocks, &first);
    if (first.end[1].kind != SYNTAX_OPCODE)
        return reader_fail(blocks->listing.reader, AT(first.end[1].text),
                           "expected an instruction after '::'");
    /* Both halves of a pair read before either writes. */
    Statement second = statement_at(first.end + 1);
    bool swapped = reads_result_of(&second, &first);
    return add_statement(blocks, swapped ? &second : &first) &&
           add_statement(blocks, swapped ? &first : &second);
}

static bool is_gap(const Token *token)
{
    Lines text = {token->text, token->text + strcspn(token->text, "\n"), 0};
    return line_starts(text, "...") || line_starts(text, "[...]") || line_starts(text, "(...)") ||
           line_starts(text, "\xE2\x80\xA6") || line_starts(text, "<snip>");
}

static bool read_line(void *context, const SyntaxLine *line)
{
    Blocks *blocks = context;
    Listing *listing = &blocks->listing;
    const Token *token = line->tokens;
    listing->line = line->number;
    if (line->kind == SYNTAX_HEADING)
        read_label(blocks, token++);
    if (token->kind == SYNTAX_OPCODE)
        return read_statements(blocks, token);
    if (token->kind == SYNTAX_COMMENT) {
        read_comment(blocks, token);
    } else if (is_gap(token)) {
        if (listing->block)
            vec_push(blocks->before_gaps, listing->block->index);
        listing->block = NULL;
        listing->reader->source->cut = true;
    } else if (token->kind != SYNTAX_END && token->text[0] != '.') {
        if (!blocks->in_inline_asm)
            return reader_fail(listing->reader, AT(token->text),
                               "expected an AMDGPU instruction, a label or a comment, not '%.*s'",
                               TOKEN_ARGS(token));
        reader_warn(listing->reader, AT(token->text),
                    "ignoring inline assembly that is not an instruction");
    }
    return true;
}

static void resolve_branch(Blocks *blocks, Instr *branch)
{
    Operand *target = branch->operands;
    uint32_t index = NAME_ABSENT;
    if (branch->operand_count && target->kind == OPERAND_OTHER)
        index = names_find(&blocks->labels, name_of_text(target->text, strlen(target->text)));
    if (index == NAME_ABSENT)
        blocks->listing.reader->source->cut = true;
    else
        *target = (Operand){.kind = OPERAND_BLOCK, .imm = index, .instr = branch};
}

static void connect_blocks(Blocks *blocks)
{
    Function *fn = blocks->listing.fn;
    uint32_t free_number = 0;
    FOR_BLOCKS (block, fn)
        if (block->label != UNNUMBERED)
            free_number = MAX(free_number, block->label + 1);
    if (fn->blocks.items[0]->label == UNNUMBERED && free_number &&
        names_find(&blocks->numbers, name_of_number(0)) == NAME_ABSENT)
        fn->blocks.items[0]->label = 0;

    uint32_t gap = 0;
    FOR_BLOCKS (block, fn) {
        if (block->label == UNNUMBERED)
            block->label = free_number++;
        FOR_INSTRS (instr, block)
            if (instr_has(instr, OPCODE_BRANCH))
                resolve_branch(blocks, instr);
        bool before_gap =
            gap < blocks->before_gaps.count && blocks->before_gaps.items[gap] == block->index;
        gap += before_gap;
        edges_guess(fn, block, before_gap ? NULL : block_next(fn, block));
    }
}

bool read_assembly(Reader *reader, Lines lines)
{
    Blocks blocks = {.listing = {.reader = reader, .fn = reader->fn}};
    Listing *listing = &blocks.listing;
    /* Whoever cuts out an excerpt may also drop the comments of some of its lines. */
    listing->spills_are_marked =
        !reader->source->cut && (lines_find(lines, "-byte Folded ") || lines_find(lines, "; %bb."));
    bool good = reader_check_line_lengths(reader, lines) &&
                syntax_read(tree_sitter_asm(), lines, read_line, &blocks) &&
                (reader->fn->blocks.count ||
                 reader_fail(reader, AT(NULL), "this function has no instructions"));
    if (good)
        connect_blocks(&blocks);
    names_free(&blocks.labels);
    names_free(&blocks.numbers);
    vec_free(blocks.before_gaps);
    names_free(&listing->mnemonic_names);
    names_free(&listing->slots);
    vec_free(listing->mnemonics);
    vec_free(listing->operands);
    return good;
}
