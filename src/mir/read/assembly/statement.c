/* The operands of one instruction, with the defs and implicit operands that its text leaves out. */
#include "base/memory.h"
#include "mir/read/assembly/listing.h"
#include "mir/read/limits.h"

#include <ctype.h>
#include <stdio.h>

static Reg named(const char *name)
{
    return phys_by_name(name, strlen(name));
}

static Reg special_register(const Token *token)
{
    char name[32];
    Lines text = {token->text, token_end(token), 0};
    if (line_starts(text, "flat_scratch"))
        snprintf(name, sizeof name, "flat_scr%.*s", (int)(token->length - strlen("flat_scratch")),
                 token->text + strlen("flat_scratch"));
    else
        snprintf(name, sizeof name, "%.*s", (int)token->length, token->text);
    return token_is(token, "src_scc") ? special_regs.scc : named(name);
}

static Reg trap_register(unsigned long first, unsigned long last)
{
    Text name = {0};
    for (unsigned long i = first; i <= last; i++)
        text_format(&name, "%sttmp%lu", i > first ? "_" : "", i);
    Reg reg = named(text_string(&name));
    text_free(&name);
    return reg;
}

Reg register_of(const Token *token)
{
    const char *digits = token->text;
    while (digits < token_end(token) && !isdigit((unsigned char)*digits))
        digits++;
    if (digits == token_end(token) || token->text[0] == 'm')
        return special_register(token);
    char *rest = NULL;
    unsigned long first = strtoul(digits, &rest, 10);
    unsigned long last = *rest == ':' && digits[-1] == '[' ? strtoul(rest + 1, NULL, 10) : first;
    if (last < first || last - first >= 32 || last > UINT16_MAX)
        return REG_NONE;
    if (token->text[0] == 't')
        return trap_register(first, last);
    Bank bank = token->text[0] == 's' ? BANK_SGPR : token->text[0] == 'v' ? BANK_VGPR : BANK_AGPR;
    Reg reg = phys_tuple(bank, (unsigned)first, (unsigned)(last - first + 1));
    const char *half = token_end(token)[-1] == 'l' ? "lo16" : "hi16";
    bool is_half = reg && token_end(token)[-2] == '.';
    return is_half ? phys_part(reg, subreg_by_name(half, strlen(half))) : reg;
}

const char *statement_text(Listing *listing, const Statement *statement)
{
    const Token *last = statement->comment ? statement->comment : statement->end - 1;
    const char *start = statement->name->text;
    char *text = arena_string(&listing->fn->arena, start, (size_t)(token_end(last) - start));
    char *out = text;
    for (const char *at = text; *at; at++)
        if (!isspace((unsigned char)*at))
            *out++ = *at;
        else if (at[1] && !isspace((unsigned char)at[1]))
            *out++ = ' ';
    *out = '\0';
    return text;
}

static Mnemonic statement_mnemonic(Listing *listing, const Statement *statement)
{
    Name name = name_of_text(statement->name->text, statement->name->length);
    uint32_t position = names_find(&listing->mnemonic_names, name);
    if (position != NAME_ABSENT)
        return listing->mnemonics.items[position];
    Mnemonic mnemonic = mnemonic_describe(listing->reader, statement->name);
    names_set(&listing->mnemonic_names, name, listing->mnemonics.count);
    vec_push(listing->mnemonics, mnemonic);
    return mnemonic;
}

static bool has_word(const Statement *statement, const char *word)
{
    for (const Token *token = statement->name + 1; token < statement->end; token++)
        if (line_starts((Lines){token->text, token_end(token), 0}, word))
            return true;
    return false;
}

static unsigned written_count(const Statement *statement, Writes writes)
{
    unsigned count = 1;
    for (const Token *token = statement->name; token < statement->end; token++)
        count += token->kind == SYNTAX_COMMA;
    switch (writes) {
    case WRITES_FIRST:
        return !has_word(statement, "lds");
    case WRITES_TWO:
        return 2;
    case WRITES_FIRST_OF_THREE:
        return count >= 3;
    case WRITES_TWO_OF_FOUR:
        return count >= 4 ? 2 : 1;
    case WRITES_IF_RETURNING:
        return has_word(statement, "glc") || has_word(statement, "sc0") ||
               has_word(statement, "th:TH_ATOMIC_RETURN") ||
               has_word(statement, "th:TH_ATOMIC_NT_RETURN");
    default:
        return 0;
    }
}

static Operand value_of(Listing *listing, const Token *token)
{
    char *rest = NULL;
    int64_t number = token->kind == SYNTAX_NUMBER ? (int64_t)strtoull(token->text, &rest, 0) : 0;
    if (rest == token_end(token))
        return operand_imm(number);
    return (Operand){.kind = OPERAND_OTHER,
                     .text = arena_string(&listing->fn->arena, token->text, token->length)};
}

/* Which pair of Listing.high_bits an operand takes: 0 to 2 for the sources, 3 for the result. */
static unsigned high_field(const Statement *statement, unsigned position, unsigned defs)
{
    Lines name = {statement->name->text, token_end(statement->name), 0};
    /* Their data takes the result's bits even when it is stored. */
    if (lines_find(name, "buffer_") || line_starts(name, "image_"))
        defs = 1;
    return position < defs ? 3 : MIN(position - defs, 2);
}

static Reg with_high_bits(const Listing *listing, Reg reg, unsigned field)
{
    const PhysInfo *info = phys_info(reg);
    unsigned added = (listing->high_bits >> 2 * field & 3U) << 8;
    if (!added || listing->spells_out_high || info->bank != BANK_VGPR)
        return reg;
    Reg raised = phys_tuple(BANK_VGPR, info->index + added, phys_word_count(reg));
    const char *half = info->first_unit == phys_info(unit_register(info->first_unit))->first_unit
                           ? "lo16"
                           : "hi16";
    return raised && info->unit_count == 1 ? phys_part(raised, subreg_by_name(half, strlen(half)))
                                           : raised;
}

/* Returns the last token of a comment in C's style. One that holds only a register gives the whole
 * number of the VGPR before it. */
static const Token *read_remark(Listing *listing, const Token *open, const Token *end)
{
    const Token *last = open + 1;
    while (last + 1 < end && !(last > open + 2 && last->text[0] == '/' && last->text[-1] == '*'))
        last++;
    Reg reg =
        last == open + 4 && open[2].kind == SYNTAX_PHYSICAL ? register_of(open + 2) : REG_NONE;
    FOR_EACH_REVERSE (op, listing->operands) {
        if (op->reg && reg)
            op->reg = reg;
        if (op->reg || !reg)
            break;
    }
    return last;
}

/* `a16` among an image instruction's flags asks for 16-bit addresses, and is no AGPR. */
static bool is_image_flag(const Statement *statement, const Token *token)
{
    return token_is(token, "a16") && token > statement->name + 1 &&
           token[-1].kind != SYNTAX_COMMA &&
           strncmp(statement->name->text, "image_", strlen("image_")) == 0;
}

static bool read_written(Listing *listing, const Statement *statement, unsigned defs)
{
    unsigned position = 0;
    for (const Token *token = statement->name + 1; token < statement->end; token++) {
        if (token->kind == SYNTAX_COMMA) {
            position++;
        } else if (strncmp(token->text, "/*", 2) == 0 && token + 1 < statement->end) {
            token = read_remark(listing, token, statement->end);
        } else if (token->kind != SYNTAX_PHYSICAL || is_image_flag(statement, token)) {
            Operand value = value_of(listing, token);
            vec_push(listing->operands, value);
        } else {
            Reg reg = register_of(token);
            if (reg && listing->high_bits)
                reg = with_high_bits(listing, reg, high_field(statement, position, defs));
            if (!reg)
                return reader_fail(listing->reader, AT(token->text), "there is no register %.*s",
                                   TOKEN_ARGS(token));
            vec_push(listing->operands, operand_reg(reg, 0, position < defs ? OPERAND_DEF : 0));
        }
    }
    return listing->operands.count <= LIMIT_OPERANDS ||
           reader_fail(listing->reader, AT(statement->name->text), "more than %d operands",
                       LIMIT_OPERANDS);
}

static void add_implicit(Listing *listing, Reg reg, unsigned def)
{
    if (reg == special_regs.vcc && listing->fn->subtarget.wave_size == 32)
        reg = special_regs.vcc_lo;
    vec_push(listing->operands, operand_reg(reg, 0, OPERAND_IMPLICIT | def));
}

/* Assembly spells out the vcc that MIR keeps implicit, except in a few reads. */
static void add_declared(Listing *listing, const Opcode *opcode)
{
    bool reads_vcc = opcode->flags & OPCODE_BRANCH || strstr(opcode->name, "_DIV_FMAS_") ||
                     (strstr(opcode->name, "_CNDMASK_") && listing->operands.count == 3);
    for (unsigned i = 0; i < opcode->implicit_def_count + opcode->implicit_use_count; i++) {
        Reg reg = opcode_implicit_register(opcode, i);
        unsigned def = i < opcode->implicit_def_count ? OPERAND_DEF : 0;
        if (reg != special_regs.vcc || (!def && reads_vcc))
            add_implicit(listing, reg, def);
    }
    if (!(opcode->flags & OPCODE_UNKNOWN))
        return;
    if (strncmp(opcode->name, "V_CMPX_", strlen("V_CMPX_")) == 0)
        add_implicit(listing, special_regs.exec, OPERAND_DEF);
    if (!(opcode->flags & (OPCODE_SALU | OPCODE_SMEM)))
        add_implicit(listing, special_regs.exec, 0);
}

static void add_merged_reads(Listing *listing)
{
    for (uint32_t i = 0, count = listing->operands.count; i < count; i++) {
        Operand def = listing->operands.items[i];
        if (operand_is_def(&def) && (!i || phys_info(def.reg)->bank == BANK_VGPR))
            vec_push(listing->operands, operand_reg(def.reg, 0, 0));
    }
}

const Opcode *statement_read(Listing *listing, const Statement *statement)
{
    Mnemonic mnemonic = statement_mnemonic(listing, statement);
    const Opcode *opcode = mnemonic.opcode;
    listing->operands.count = 0;
    if (!read_written(listing, statement, written_count(statement, mnemonic.writes)))
        return NULL;
    if (mnemonic.merges || has_word(statement, "dst_unused:UNUSED_PRESERVE"))
        add_merged_reads(listing);
    /* The engine indexes the operands of the opcodes that it knows. */
    if (opcode->known != OP_OTHER &&
        (listing->operands.count < opcode->operand_count ||
         (opcode->def_count && !listing->operands.items[0].reg && !has_word(statement, "null")))) {
        reader_fail(listing->reader, AT(statement->name->text), "%.*s lacks an operand",
                    TOKEN_ARGS(statement->name));
        return NULL;
    }
    if (strcmp(opcode->name, "S_SWAPPC_B64") == 0 || strcmp(opcode->name, "S_CALL_B64") == 0) {
        RegMask mask = convention_mask(CONVENTION_C, &listing->fn->subtarget);
        vec_push(listing->operands,
                 (Operand){.kind = OPERAND_REGMASK, .mask = mask, .text = "csr_amdgpu"});
    }
    if (token_is(statement->name, "s_set_vgpr_msb") && listing->operands.count &&
        listing->operands.items[0].kind == OPERAND_IMM)
        listing->high_bits = (uint8_t)listing->operands.items[0].imm;
    add_declared(listing, opcode);
    return opcode;
}

Instr *statement_emit(Listing *listing, const Opcode *opcode, const char *text)
{
    vec_reserve(listing->operands, 1);
    Instr *instr = instr_new(listing->fn, opcode, listing->operands.items, listing->operands.count);
    instr->line = listing->line;
    instr->suffix = text;
    instr_insert(listing->fn, instr, listing->block, NULL);
    return instr;
}
