/* Groups the lines of a listing into blocks, and works out the edges between them. */
#include "base/memory.h"
#include "mir/read/assembly/assembly.h"
#include "mir/read/assembly/descriptor.h"
#include "mir/read/assembly/disassembly.h"
#include "mir/read/assembly/listing.h"
#include "mir/read/edges.h"
#include "mir/read/limits.h"

#include <ctype.h>
#include <inttypes.h>

#define UNNUMBERED UINT32_MAX

typedef struct {
    Listing listing;
    NameMap labels; /* to positions in Function.blocks */
    NameMap branch_targets;
    NameMap numbers;     /* the N of each bb.N that is taken */
    Numbers before_gaps; /* the blocks after which the excerpt leaves something out */
    Token far_target;    /* the label whose address the block has computed, if any */
    Token named_target;  /* the same for hand-written code, which may go through several blocks */
    bool in_inline_asm, in_descriptor;
    const Block *branched_to; /* the last block whose label a branch names */
    Jumps jumps;
    const char *jump_label; /* made up for the target of this line's branch to an offset; or NULL */
    uint32_t source_line;   /* from the last `.loc`, if llvm-mc expanded the text; or 0 */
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
    bool is_marker = line_starts(label, ".Ltmp") || line_starts(label, ".Lfunc") ||
                     line_starts(label, ".Lpost_") || lines_find(label, "$local");
    bool is_target = names_find(&blocks->branch_targets,
                                name_of_text(label.start, token->length - 1)) != NAME_ABSENT;
    if (is_marker && !is_target)
        return;
    start_block(blocks, block_number(label));
    if (is_target)
        blocks->branched_to = blocks->listing.block;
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

static bool is_far_jump(const Opcode *opcode)
{
    return strcmp(opcode->name, "S_SETPC_B64") == 0 || strcmp(opcode->name, "S_ADD_PC_I64") == 0;
}

/* `s_setpc_b64` is a branch too far for an offset, if the block computed a label's address, and
 * otherwise leaves the function. */
static const Opcode *resolve_jump(Blocks *blocks, const Opcode *opcode)
{
    Listing *listing = &blocks->listing;
    if (!is_far_jump(opcode))
        return opcode;
    /* A kernel has nowhere to return to. */
    bool in_kernel = listing->fn->attributes.convention == CONVENTION_KERNEL;
    const Token *label =
        blocks->far_target.text || !in_kernel ? &blocks->far_target : &blocks->named_target;
    const char *name = label->text || in_kernel ? "S_BRANCH" : "S_SETPC_B64_return";
    if (label->text || in_kernel) {
        const char *text =
            label->text ? arena_string(&listing->fn->arena, label->text, label->length) : "?";
        vec_insert(listing->operands, 0, (Operand){.kind = OPERAND_OTHER, .text = text});
    }
    return opcode_by_name(name, strlen(name));
}

static void look_for_far_target(Blocks *blocks, const Statement *statement, const Opcode *opcode)
{
    if (strcmp(opcode->name, "S_GETPC_B64") == 0)
        blocks->named_target = (Token){0};
    bool adds = strncmp(opcode->name, "S_ADD", strlen("S_ADD")) == 0;
    for (const Token *token = statement->name; token < statement->end; token++) {
        if (token->kind == SYNTAX_BLOCK)
            blocks->far_target = *token;
        else if (adds && token->kind == SYNTAX_WORD && !blocks->named_target.text)
            blocks->named_target = *token;
    }
}

static bool add_statement(Blocks *blocks, const Statement *statement)
{
    Listing *listing = &blocks->listing;
    const Opcode *opcode = statement_read(listing, statement);
    if (!opcode)
        return false;
    bool branches = opcode->flags & OPCODE_BRANCH && !is_far_jump(opcode);
    need_block(blocks, branches);
    if (!branches)
        look_for_far_target(blocks, statement, opcode);
    const char *label = blocks->jump_label;
    if (label && !branches)
        blocks->far_target = (Token){.text = label, .length = (uint32_t)strlen(label)};
    else if (label && listing->operands.count)
        listing->operands.items[0] = (Operand){.kind = OPERAND_OTHER, .text = label};
    else if (branches && statement->name[1].kind == SYNTAX_NUMBER)
        reader_warn(listing->reader, AT(statement->name[1].text),
                    "a branch to an offset cannot be followed, so the code counts as an excerpt");
    opcode = resolve_jump(blocks, opcode);
    statement_emit(listing, opcode, statement_text(listing, statement));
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

static void add_gap(Blocks *blocks)
{
    Listing *listing = &blocks->listing;
    if (listing->block)
        vec_push(blocks->before_gaps, listing->block->index);
    listing->block = NULL;
    listing->reader->source->cut = true;
}

static const char *address_label(Blocks *blocks, uint64_t address)
{
    return arena_format(&blocks->listing.fn->arena, "0x%" PRIx64, address);
}

static void label_address(Blocks *blocks, uint64_t address)
{
    Listing *listing = &blocks->listing;
    if (!listing->block || listing->block->first)
        start_block(blocks, UNNUMBERED);
    const char *label = address_label(blocks, address);
    names_set(&blocks->labels, name_of_text(label, strlen(label)), listing->block->index);
}

/* Gives disassembly the labels that it lacks. */
static void read_address(Blocks *blocks, Lines text)
{
    uint64_t address = 0;
    uint64_t target = 0;
    blocks->jump_label = NULL;
    if (!line_address(text, &address))
        return;
    if (jumps_land_at(&blocks->jumps, address))
        label_address(blocks, address);
    if (jumps_target(&blocks->jumps, address, &target))
        blocks->jump_label = address_label(blocks, target);
}

/* A block for `unreachable` is empty, so at a function's end its address is past the code. */
static void label_end(Blocks *blocks)
{
    for (uint64_t size = 4; size <= 12 && !blocks->listing.reader->source->cut; size += 4)
        if (jumps_land_at(&blocks->jumps, blocks->jumps.last + size))
            label_address(blocks, blocks->jumps.last + size);
}

/* Whether the line holds nothing to read. */
static bool skips(Blocks *blocks, Lines text)
{
    Lines code = line_code(text);
    bool was_in_descriptor = blocks->in_descriptor;
    blocks->in_descriptor =
        was_in_descriptor ? !line_starts(code, ".end_") : line_starts(code, ".amd_kernel_code_t");
    if (was_in_descriptor || line_is_annotation(code))
        return true;
    /* Zeros after a jump, and gdb's lines of source. */
    const Block *block = blocks->listing.block;
    if (line_starts(text, "\t\t..."))
        return blocks->jumps.has_addresses && block && !block_falls_through(block);
    return blocks->jumps.has_margins && !line_has_margin(text) &&
           !is_gap(&(Token){.text = code.start});
}

/* Whether control can come to the line in hand, so that data there is run. */
static bool is_in_code(const Blocks *blocks)
{
    const Block *block = blocks->listing.block;
    if (block && !block->first && block != blocks->branched_to && block->index)
        block = blocks->listing.fn->blocks.items[block->index - 1];
    return block && (block->first ? block_falls_through(block) : block == blocks->branched_to);
}

static void read_directive(Blocks *blocks, const Token *token, Lines text)
{
    Reader *reader = blocks->listing.reader;
    if (token_is(token, ".loc") && reader->module->options.is_expanded &&
        token[1].kind == SYNTAX_NUMBER && token[2].kind == SYNTAX_NUMBER)
        blocks->source_line = (uint32_t)strtoul(token[2].text, NULL, 10);
    uint64_t address = 0;
    bool is_data = token_is(token, ".long") || token_is(token, ".byte") ||
                   token_is(token, ".quad") || token_is(token, ".short");
    if (line_address(text, &address) || line_starts(line_code(text), "(invalid instruction)") ||
        (is_data && is_in_code(blocks))) {
        reader_warn(reader, AT(token->text),
                    "this instruction is not decoded, so the code counts as an excerpt");
        add_gap(blocks);
    }
}

static bool read_line(void *context, const SyntaxLine *line)
{
    Blocks *blocks = context;
    Listing *listing = &blocks->listing;
    const Token *token = line->tokens;
    Lines text = {line->start, line->start + strcspn(line->start, "\n"), 0};
    listing->line = blocks->source_line ? blocks->source_line : line->number;
    if (skips(blocks, text))
        return true;
    if (blocks->jumps.has_addresses)
        read_address(blocks, text);
    Lines code = line_code(text);
    while (token->text < code.start && token->kind != SYNTAX_END)
        token++;
    if (line->kind == SYNTAX_HEADING && token == line->tokens)
        read_label(blocks, token++);
    if (token->kind == SYNTAX_OPCODE)
        return read_statements(blocks, token);
    if (token->kind == SYNTAX_COMMENT) {
        read_comment(blocks, token);
    } else if (is_gap(token)) {
        add_gap(blocks);
    } else if (token->text[0] == '.' || line_starts(code, "(invalid") ||
               line_starts(code, "<unknown>") || line_starts(code, "<illegal")) {
        read_directive(blocks, token, text);
    } else if (token->kind != SYNTAX_END &&
               !(token->kind == SYNTAX_WORD && token[1].text[0] == '=')) {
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
    Blocks blocks = {.listing = {.reader = reader, .fn = reader->fn}, .jumps = jumps_find(lines)};
    Listing *listing = &blocks.listing;
    listing->spells_out_high = lines_find(lines, " /*v") != NULL;
    /* Whoever cuts out an excerpt may also drop the comments of some of its lines. */
    bool spills_are_marked =
        !reader->source->cut && (lines_find(lines, "-byte Folded ") || lines_find(lines, "; %bb."));
    branch_targets_add(&blocks.branch_targets, lines);
    bool good = reader_check_line_lengths(reader, lines) &&
                (blocks.jumps.has_addresses ||
                 assembly_is_preprocessed(&reader->module->source, lines, reader->diag)) &&
                syntax_read(tree_sitter_asm(), lines, read_line, &blocks) &&
                (reader->fn->blocks.count ||
                 reader_fail(reader, AT(NULL), "this function has no instructions"));
    if (good) {
        label_end(&blocks);
        connect_blocks(&blocks);
        spills_recover(reader, spills_are_marked);
        descriptor_add_live_ins(reader->fn);
    }
    names_free(&blocks.labels);
    names_free(&blocks.branch_targets);
    names_free(&blocks.numbers);
    vec_free(blocks.before_gaps);
    names_free(&listing->mnemonic_names);
    jumps_free(&blocks.jumps);
    vec_free(listing->mnemonics);
    vec_free(listing->operands);
    return good;
}
