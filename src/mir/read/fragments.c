#include "mir/read/fragments.h"

#include "base/memory.h"
#include "mir/read/code.h"
#include "mir/read/limits.h"

#include <ctype.h>

/* A step makes a few registers that it never prints. */
enum {
    LONGEST_GAP = 1000
};

struct Fragments {
    Reader reader;
    Code code;
    Diag unheard;
    NameMap blocks;
    bool by_position;
    Instr *result;
};

Fragments *fragments_new(Function *fn, bool by_position)
{
    Fragments *fragments = NEW(Fragments);
    Reader *reader = &fragments->reader;
    *reader = (Reader){.module = fn->source->module,
                       .fn = fn,
                       .source = (FunctionSource *)fn->source,
                       .diag = &fragments->unheard,
                       .code_only = true};
    fragments->code = (Code){.reader = reader, .fn = fn};
    fragments->by_position = by_position;
    for (uint32_t i = 0; i < fn->vregs.count; i++) {
        const Vreg *vreg = fn->vregs.items[i];
        if (vreg->name)
            names_set(&reader->vregs, name_of_text(vreg->name, strlen(vreg->name)), i);
        if (by_position || !vreg->name)
            names_set(&reader->vregs, name_of_number(by_position ? i : vreg->label), i);
    }
    for (uint32_t i = 0; i < fn->frame.count; i++)
        names_set(&reader->frame, name_of_number(by_position ? i : fn->frame.items[i]->label), i);
    return fragments;
}

void fragments_free(Fragments *fragments)
{
    code_free(&fragments->code);
    reader_free(&fragments->reader);
    diag_free(&fragments->unheard);
    names_free(&fragments->blocks);
    free(fragments);
}

void fragments_name_block(Fragments *fragments, uint32_t number, const Block *block)
{
    names_set(&fragments->blocks, name_of_number(number), block->index);
}

Block *fragments_block(const Fragments *fragments, uint32_t number)
{
    uint32_t index = names_find(&fragments->blocks, name_of_number(number));
    return index == NAME_ABSENT ? NULL : fragments->reader.fn->blocks.items[index];
}

bool fragments_know_vreg(const Fragments *fragments, uint32_t number)
{
    return names_find(&fragments->reader.vregs, name_of_number(number)) != NAME_ABSENT;
}

bool fragments_is_numbered(const Fragments *fragments, const Vreg *vreg)
{
    return !vreg->name || fragments->by_position ||
           names_find(&fragments->reader.vregs, name_of_number(vreg->label)) ==
               vreg_index(vreg->reg);
}

void fragments_number_vreg(Fragments *fragments, uint32_t number, Vreg *named)
{
    if (!fragments->by_position)
        named->label = number;
    names_set(&fragments->reader.vregs, name_of_number(number), vreg_index(named->reg));
}

/* A function from MIR keeps each register at the position of LLVM's number for it. */
Vreg *fragments_vreg(Fragments *fragments, uint32_t number)
{
    Function *fn = fragments->reader.fn;
    bool is_dense = function_input_kind(fn) != INPUT_DUMP;
    if (is_dense && number > fn->vregs.count + LONGEST_GAP)
        return NULL;
    while (!fragments_know_vreg(fragments, number)) {
        uint32_t next = is_dense ? MIN(fn->vregs.count, number) : number;
        fragments_number_vreg(fragments, next, vreg_new(fn, NULL));
    }
    return fn->vregs.items[names_find(&fragments->reader.vregs, name_of_number(number))];
}

int32_t fragments_frame_object(Fragments *fragments, uint32_t number)
{
    Reader *reader = &fragments->reader;
    uint32_t found = names_find(&reader->frame, name_of_number(number));
    if (found != NAME_ABSENT)
        return (int32_t)found;
    int32_t position = frame_object_new(reader->fn, 4, 4);
    if (!fragments->by_position)
        reader->fn->frame.items[position]->label = number;
    names_set(&reader->frame, name_of_number(number), (uint32_t)position);
    return position;
}

/* The reader proper would refuse a register that has changed its class. */
static bool meet_register(Fragments *fragments, const Token *name)
{
    Reader *reader = &fragments->reader;
    uint32_t number = 0;
    Reg reg = REG_NONE;
    if (isdigit((unsigned char)name->text[1]) &&
        !(reader_label(reader, AT(NULL), name->text + 1, &number) &&
          fragments_vreg(fragments, number)))
        return false;
    if (!reader_register(reader, AT(name->text), name, &reg))
        return false;
    Vreg *vreg = function_vreg(reader->fn, reg);
    const Token *tail = name + 1 + (name[1].kind == SYNTAX_SUBREGISTER);
    const RegClass *rc =
        tail->kind == SYNTAX_CLASS ? class_by_name(tail->text + 1, tail->length - 1) : NULL;
    if (rc && rc->allocatable && vreg->rc && vreg->rc != rc && vreg->rc->lanes == rc->lanes)
        EDIT(reader->fn, vreg->rc, rc);
    return true;
}

static bool meet_names(Fragments *fragments, const Token *token)
{
    for (; token->kind != SYNTAX_END; token++) {
        uint32_t number = 0;
        if (token->kind == SYNTAX_VIRTUAL && !meet_register(fragments, token))
            return false;
        if (token->kind == SYNTAX_STACK_OBJECT && token->length > strlen("%stack.") &&
            reader_label(&fragments->reader, AT(token->text), token->text + strlen("%stack."),
                         &number))
            fragments_frame_object(fragments, number);
    }
    return true;
}

static bool resolve_operands(const Fragments *fragments, Instr *instr)
{
    FOR_OPERANDS (op, instr) {
        if (reg_is_virtual(op->reg) && !function_vreg(fragments->reader.fn, op->reg)->rc)
            return false;
        const Block *block =
            op->kind == OPERAND_BLOCK ? fragments_block(fragments, (uint32_t)op->imm) : NULL;
        if (block)
            op->imm = block->index;
        else if (op->kind == OPERAND_BLOCK)
            return false;
    }
    return true;
}

static bool read_fragment(void *context, const SyntaxLine *line)
{
    Fragments *fragments = context;
    Code *code = &fragments->code;
    Function *fn = code->fn;
    code->token = line->tokens;
    code->block_mentions.count = fragments->reader.early_mentions.count = 0;
    /* With no line number, a complaint costs no search of the source. */
    fragments->reader.text = (Lines){line->start, strchrnul(line->start, '\n'), 0};
    uint32_t ids = fn->instr_count;
    Instr *instr = line->kind == SYNTAX_INSTRUCTION && meet_names(fragments, line->tokens)
                       ? read_instr(code)
                       : NULL;
    fn->instr_count = ids;
    if (instr && code_at_line_end(code) && !instr_is_debug(instr) &&
        resolve_operands(fragments, instr)) {
        instr->flags &= (uint8_t)~INSTR_BUNDLED_WITH_NEXT;
        /* A log numbers metadata its own way, so its source locations mean nothing in MIR. */
        if (function_input_kind(fn) != INPUT_DUMP)
            instr->suffix = NULL;
        fragments->result = instr;
    }
    return true;
}

Instr *fragments_read(Fragments *fragments, const Text *line)
{
    fragments->result = NULL;
    if (line->count <= LIMIT_LINE_BYTES)
        syntax_read(tree_sitter_mir(), (Lines){line->items, line->items + line->count, 0},
                    read_fragment, fragments);
    diag_free(&fragments->unheard);
    return fragments->result;
}
