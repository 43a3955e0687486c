/* Turns accesses to spill slots back into the pseudos that they came from. */
#include "mir/read/assembly/listing.h"

enum {
    WORD_BYTES = 4,
    FIRST_FRAME_SGPR = 32, /* the stack, frame and base pointers, which name a place as they are */
    LAST_FRAME_SGPR = 34,
};

typedef struct {
    Reg data;
    Address address;
    bool store;
} Access;

static bool is_marked(const Statement *statement)
{
    const Token *comment = statement->comment;
    Lines text = comment ? (Lines){comment->text, token_end(comment), 0} : (Lines){0};
    return comment && (lines_find(text, " Spill") || lines_find(text, " Reload"));
}

static Tracked *tracked(Listing *listing, Reg reg)
{
    const PhysInfo *info = phys_info(reg);
    bool frame = info->index >= FIRST_FRAME_SGPR && info->index <= LAST_FRAME_SGPR;
    return info->bank == BANK_SGPR && info->index < TRACKED_SGPRS && !frame
               ? &listing->sgprs[info->index]
               : NULL;
}

static Address value_of(Listing *listing, const Operand *op)
{
    if (!op->reg)
        return (Address){REG_NONE, op->kind == OPERAND_IMM ? (int32_t)op->imm : 0};
    const Tracked *sgpr = tracked(listing, op->reg);
    return sgpr && sgpr->known_in == listing->block ? sgpr->value : (Address){op->reg, 0};
}

/* False unless it sets its first operand to a constant, or to a register plus a constant. */
static bool computed_value(Listing *listing, const Instr *instr, Address *value)
{
    const char *name = instr->opcode->name;
    const Operand *operands = instr->operands;
    bool moves = strcmp(name, "S_MOV_B32") == 0 || strcmp(name, "S_MOVK_I32") == 0;
    bool adds = strcmp(name, "S_ADD_I32") == 0 || strcmp(name, "S_ADD_U32") == 0;
    unsigned constant = moves ? 1 : 2;
    if (!(moves || adds) || instr->operand_count <= constant ||
        operands[constant].kind != OPERAND_IMM)
        return false;
    *value = adds ? value_of(listing, &operands[1]) : (Address){0};
    value->offset += (int32_t)operands[constant].imm;
    return true;
}

void spills_observe(Listing *listing, const Statement *statement, const Instr *instr)
{
    listing->marked_ahead -= listing->marked_ahead > 0;
    if (token_is(statement->name, "s_clause") && is_marked(statement) && instr->operand_count &&
        instr->operands[0].kind == OPERAND_IMM)
        listing->marked_ahead = (uint32_t)(instr->operands[0].imm & 63) + 1;

    Address value = {0};
    bool known = computed_value(listing, instr, &value);
    FOR_OPERANDS (op, instr) {
        if (!operand_is_def(op))
            continue;
        FOR_UNITS (unit, op->reg) {
            Tracked *sgpr = tracked(listing, unit_register(unit));
            if (sgpr)
                *sgpr = (Tracked){value, known ? listing->block : NULL};
        }
    }
}

static bool is_vector(Reg reg)
{
    return reg && (phys_info(reg)->bank == BANK_VGPR || phys_info(reg)->bank == BANK_AGPR);
}

static bool moves_whole_words(Lines name)
{
    return lines_find(name, "_dword") || lines_find(name, "_b32") || lines_find(name, "_b64") ||
           lines_find(name, "_b96") || lines_find(name, "_b128");
}

/* `buffer_store_dword v2, off, s[0:3], s32 offset:8` or `scratch_load_b64 v[0:1], off, s32`. False
 * if it is anything else, such as an access through a vector address. */
static bool read_access(Listing *listing, const Statement *statement, Access *access)
{
    Lines name = {statement->name->text, token_end(statement->name), 0};
    bool buffer = line_starts(name, "buffer_");
    unsigned base = buffer ? 3 : 2;
    access->store = lines_find(name, "_store_") != NULL;
    if (!(buffer || line_starts(name, "scratch_")) || !moves_whole_words(name) ||
        !(access->store || lines_find(name, "_load_")) || listing->operands.count <= base)
        return false;
    const Operand *operands = listing->operands.items;
    bool address_first = !buffer && access->store;
    access->data = operands[address_first].reg;
    if (!is_vector(access->data) || operands[!address_first].reg)
        return false;
    access->address = value_of(listing, &operands[base]);
    /* A buffer's scalar offset counts the bytes of the whole wave. */
    if (buffer)
        access->address.offset /= listing->fn->subtarget.wave_size;
    FOR_EACH (op, listing->operands)
        if (op->kind == OPERAND_OTHER && strncmp(op->text, "offset:", strlen("offset:")) == 0)
            access->address.offset += (int32_t)strtol(op->text + strlen("offset:"), NULL, 0);
    return true;
}

static int32_t slot_at(Listing *listing, Address address)
{
    Function *fn = listing->fn;
    char *key = arena_format(&fn->arena, "%u%+lld", address.base, (long long)address.offset);
    uint32_t position = names_find(&listing->slots, name_of_text(key, strlen(key)));
    if (position == NAME_ABSENT) {
        position = fn->frame.count;
        reader_add_frame_object(listing->reader, position, WORD_BYTES, WORD_BYTES);
        names_set(&listing->slots, name_of_text(key, strlen(key)), position);
    }
    return (int32_t)position;
}

bool spills_add(Listing *listing, const Statement *statement)
{
    Access access = {0};
    /* llc comments only on the accesses that are spills, so any other comment has replaced that. */
    if ((listing->spills_are_marked && !listing->marked_ahead && !statement->comment) ||
        !read_access(listing, statement, &access))
        return false;
    listing->marked_ahead -= listing->marked_ahead > 0;
    const PhysInfo *data = phys_info(access.data);
    const RegClass *rc = class_named(data->bank == BANK_VGPR ? "vgpr_32" : "agpr_32");
    const Opcode *opcode = opcode_spill(rc, false, access.store, &listing->fn->subtarget);
    const char *text = statement_text(listing, statement);
    unsigned words = data->unit_count / 2;
    for (unsigned word = 0; word < words; word++, access.address.offset += WORD_BYTES) {
        Reg reg = phys_tuple(data->bank, data->index + word, 1);
        int32_t slot = slot_at(listing, access.address);
        listing->operands.count = 0;
        vec_push(listing->operands, operand_reg(reg, 0, access.store ? 0 : OPERAND_DEF));
        vec_push(listing->operands, operand_frame(slot));
        vec_push(listing->operands, operand_reg(special_regs.exec, 0, OPERAND_IMPLICIT));
        statement_emit(listing, opcode,
                       words == 1 ? text
                                  : arena_format(&listing->fn->arena, "%s ; word %u of %u", text,
                                                 word + 1, words));
    }
    return words > 0;
}
