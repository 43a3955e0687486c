/* Turns accesses to spill slots back into the pseudos that they came from. */
#include "base/memory.h"
#include "mir/read/assembly/listing.h"
#include "mir/read/assembly/offsets.h"
#include "mir/read/assembly/stated.h"

enum {
    WORD_BYTES = 4,
    HALF_BYTES = 2,
};

/* `buffer_store_dword v2, off, s[0:3], s32 offset:8` or `scratch_load_b64 v[0:1], off, s32`. */
typedef struct {
    Reg data;
    const Operand *vector, *scalar; /* the parts of its address; either may be `off` */
    Reg descriptor;                 /* of a buffer access */
    uint32_t offset;
    bool store;
} Access;

typedef struct {
    Reader *reader;
    Function *fn;
    bool are_marked;       /* by comments; if not, any fixed place in scratch is a spill slot */
    uint32_t marked_ahead; /* instructions left in a clause that was marked as a whole */
    Reg descriptor;        /* the first SGPR of the one that a kernel sets up for scratch */
    Offsets offsets;
    Map slots; /* from an address to a position in Function.frame */

    /* From a first walk. */
    Map marked_places;    /* the addresses of the words that a comment calls spills */
    uint32_t first_store; /* the lowest offset that is stored to */
    bool loses_spills;    /* a marked store goes to no fixed place */
    bool has_pointers; /* a call, or a store through a pointer, may write anywhere in the frame */
} Spills;

static bool is_marked(const Instr *instr)
{
    return strstr(instr->suffix, " Spill") || strstr(instr->suffix, " Reload");
}

static bool is_vector(Reg reg)
{
    return reg && (phys_info(reg)->bank == BANK_VGPR || phys_info(reg)->bank == BANK_AGPR);
}

/* The part of `data` that the opcode moves whole, or REG_NONE if it converts or extends it. */
static Reg moved_part(const char *name, Reg data, bool store)
{
    static const char *const words[] = {"_DWORD", "_B32", "_B64", "_B96", "_B128"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strstr(name, words[i]))
            return phys_info(data)->unit_count > 1 ? data : REG_NONE;
    if (!(strstr(name, "_B16") || strstr(name, "_SHORT")) || !(store || strstr(name, "_D16")))
        return REG_NONE;
    const char *half = strstr(name, "_HI") ? "hi16" : "lo16";
    return phys_info(data)->unit_count == 1 ? data
                                            : phys_part(data, subreg_by_name(half, strlen(half)));
}

static bool read_access(const Instr *instr, Access *access)
{
    const char *name = instr->opcode->name;
    bool buffer = strncmp(name, "BUFFER_", strlen("BUFFER_")) == 0;
    unsigned base = buffer ? 3 : 2;
    if (!(buffer || strncmp(name, "SCRATCH_", strlen("SCRATCH_")) == 0) ||
        instr->operand_count <= base)
        return false;
    const Operand *operands = instr->operands;
    bool store = strstr(name, "_STORE_") != NULL;
    bool address_first = !buffer && store;
    Reg data = operands[address_first].reg;
    if (!(store || strstr(name, "_LOAD_")) || !is_vector(data) || strstr(instr->suffix, " idxen") ||
        strstr(instr->suffix, " addr64") || strstr(instr->suffix, " lds") || strstr(name, "_LDS"))
        return false;
    *access = (Access){moved_part(name, data, store), &operands[!address_first], &operands[base],
                       buffer ? operands[2].reg : REG_NONE, .store = store};
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_OTHER && strncmp(op->text, "offset:", strlen("offset:")) == 0)
            access->offset += (uint32_t)strtol(op->text + strlen("offset:"), NULL, 0);
    return access->data && (!buffer || access->descriptor);
}

/* A kernel adds its wave's offset to the descriptor: `s_add_u32 s8, s8, s3`, `s_addc_u32 s9, s9,
 * 0`. */
static Reg find_descriptor(const Function *fn)
{
    for (uint32_t i = 0; i < fn->blocks.count && i < 3; i++) {
        FOR_INSTRS (instr, fn->blocks.items[i]) {
            const Operand *operands = instr->operands;
            if (strcmp(instr->opcode->name, "S_ADDC_U32") != 0 || instr->operand_count < 3 ||
                !operands[0].reg || operands[0].reg != operands[1].reg ||
                operands[2].kind != OPERAND_IMM || operands[2].imm)
                continue;
            const PhysInfo *high = phys_info(operands[0].reg);
            Reg tuple = high->index ? phys_tuple(high->bank, high->index - 1U, 4) : REG_NONE;
            if (tuple && high->bank == BANK_SGPR && !strstr(instr->suffix, "lit("))
                return tuple;
        }
    }
    return REG_NONE;
}

/* Without a comment, a buffer may as well be one of the program's own. */
static bool could_be_scratch(const Spills *spills, const Access *access)
{
    const Function *fn = spills->fn;
    const StatedResources *stated = fn->attributes.stated;
    if (!access->descriptor)
        return true;
    if (spills->reader->source->cut)
        return !access->vector->reg;
    if (fn->subtarget.architected_flat_scratch || (stated && !stated->scratch_bytes))
        return false;
    return access->descriptor == spills->descriptor ||
           access->descriptor == phys_tuple(BANK_SGPR, 0, 4);
}

/* False unless it is the same place each time. */
static bool find_place(const Spills *spills, const Access *access, bool marked, Address *place)
{
    Address scalar = offsets_value(&spills->offsets, access->scalar);
    Address vector = offsets_value(&spills->offsets, access->vector);
    /* The register then names the place, as an old kernel's wave offset does. */
    if (scalar.base == BASE_VARIES && (marked || access->descriptor || spills->reader->source->cut))
        scalar = (Address){access->scalar->reg, 0};
    if (scalar.base == BASE_VARIES || vector.base == BASE_VARIES || (scalar.base && vector.base))
        return false;
    /* A buffer's scalar offset counts the bytes of the whole wave. */
    if (access->descriptor)
        scalar.offset = (uint32_t)((int32_t)scalar.offset / spills->fn->subtarget.wave_size);
    *place = (Address){scalar.base | vector.base, scalar.offset + vector.offset + access->offset};
    return true;
}

static bool is_marked_place(const Spills *spills, Address place)
{
    return map_get(&spills->marked_places, map_pair(place.base, place.offset));
}

/* Arguments lie below everything else in the frame. */
static bool has_only_visible_stores(const Spills *spills, Address place, uint32_t bytes)
{
    if (is_marked_place(spills, place))
        return !spills->loses_spills;
    return !spills->has_pointers && bytes == WORD_BYTES &&
           (!place.base || place.offset > spills->first_store);
}

static int32_t slot_at(Spills *spills, Address place, uint32_t bytes)
{
    Function *fn = spills->fn;
    uint32_t *known = map_at_wide(&spills->slots, map_pair(place.base, place.offset), bytes);
    if (!*known)
        *known =
            1 + (uint32_t)reader_add_frame_object(spills->reader, fn->frame.count, bytes, bytes);
    fn->frame.items[*known - 1]->exposed = !has_only_visible_stores(spills, place, bytes);
    return (int32_t)*known - 1;
}

static const Opcode *pseudo_for(const Function *fn, Reg data, bool store)
{
    const char *half = store ? "SI_SPILL_V16_SAVE" : "SI_SPILL_V16_RESTORE";
    if (phys_info(data)->unit_count == 1)
        return opcode_by_name(half, strlen(half));
    const RegClass *rc = class_named(phys_info(data)->bank == BANK_VGPR ? "vgpr_32" : "agpr_32");
    return opcode_spill(rc, false, store, &fn->subtarget);
}

/* One pseudo for each word, since the bounds of slots are lost. */
static void replace(Spills *spills, Instr *instr, const Access *access, Address place)
{
    Function *fn = spills->fn;
    const PhysInfo *data = phys_info(access->data);
    bool is_half = data->unit_count == 1;
    unsigned words = phys_word_count(access->data);
    for (unsigned word = 0; word < words; word++, place.offset += WORD_BYTES) {
        Reg reg = is_half ? access->data : phys_tuple(data->bank, data->index + word, 1);
        Operand operands[] = {
            operand_reg(reg, 0, access->store ? 0 : OPERAND_DEF),
            operand_frame(slot_at(spills, place, is_half ? HALF_BYTES : WORD_BYTES)),
            operand_reg(special_regs.exec, 0, OPERAND_IMPLICIT)};
        Instr *pseudo = instr_new(fn, pseudo_for(fn, reg, access->store), operands, 3);
        pseudo->line = instr->line;
        pseudo->suffix = words == 1 ? instr->suffix
                                    : arena_format(&fn->arena, "%s ; word %u of %u", instr->suffix,
                                                   word + 1, words);
        instr_insert(fn, pseudo, instr->block, instr);
    }
    instr_remove(fn, instr);
}

/* Called once for each instruction, in order. */
static bool take_mark(Spills *spills, const Instr *instr)
{
    bool marked = spills->marked_ahead || is_marked(instr);
    spills->marked_ahead -= spills->marked_ahead > 0;
    if (marked && strcmp(instr->opcode->name, "S_CLAUSE") == 0 && instr->operand_count &&
        instr->operands[0].kind == OPERAND_IMM)
        spills->marked_ahead = (uint32_t)(instr->operands[0].imm & 63) + 1;
    return marked;
}

static bool may_write_frame(const Instr *instr)
{
    static const char *const prefixes[] = {"SCRATCH_STORE", "BUFFER_STORE", "FLAT_STORE",
                                           "FLAT_ATOMIC",   "S_SWAPPC",     "S_SWAP_PC",
                                           "S_CALL"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(instr->opcode->name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static void survey(Spills *spills, Instr *instr)
{
    bool marked = take_mark(spills, instr);
    Access access = {0};
    Address place = {0};
    bool is_access = read_access(instr, &access);
    if (is_access && !marked && !could_be_scratch(spills, &access))
        return;
    if (!is_access || !find_place(spills, &access, marked, &place)) {
        spills->loses_spills |= marked && may_write_frame(instr);
        spills->has_pointers |= may_write_frame(instr);
        return;
    }
    if (access.store) {
        spills->first_store = MIN(spills->first_store, place.offset);
        spills->has_pointers |= phys_info(access.data)->unit_count == 1;
    }
    for (unsigned word = 0; marked && word < MAX(1, phys_word_count(access.data)); word++)
        *map_at(&spills->marked_places, map_pair(place.base, place.offset + word * WORD_BYTES)) =
            true;
}

static void recover(Spills *spills, Instr *instr)
{
    bool marked = take_mark(spills, instr);
    Access access = {0};
    Address place = {0};
    if (!read_access(instr, &access) || !(marked || could_be_scratch(spills, &access)) ||
        !find_place(spills, &access, marked, &place))
        return;
    /* llc comments only on the accesses that are spills, so any other comment has replaced that. */
    if (marked || !spills->are_marked || strpbrk(instr->suffix, ";#<") ||
        strstr(instr->suffix, "//") || is_marked_place(spills, place))
        replace(spills, instr, &access, place);
}

static void walk(Spills *spills, void (*visit)(Spills *spills, Instr *instr))
{
    spills->marked_ahead = 0;
    FOR_BLOCKS (block, spills->fn) {
        offsets_enter(&spills->offsets, block);
        for (Instr *instr = block->first, *next; instr; instr = next) {
            next = instr->next;
            visit(spills, instr);
            offsets_step(&spills->offsets, instr);
        }
    }
}

/* False if there is no access that could be a spill. */
static bool follow_addresses(Spills *spills)
{
    bool any = false;
    FOR_BLOCKS (block, spills->fn) {
        FOR_INSTRS (instr, block) {
            Access access;
            if (!read_access(instr, &access))
                continue;
            any = true;
            offsets_follow(&spills->offsets, access.scalar->reg);
            offsets_follow(&spills->offsets, access.vector->reg);
        }
    }
    return any;
}

void spills_recover(Reader *reader, bool are_marked)
{
    Function *fn = reader->fn;
    Spills spills = {reader, fn, are_marked, .descriptor = find_descriptor(fn),
                     .first_store = UINT32_MAX};
    if (!follow_addresses(&spills))
        return;
    offsets_solve(&spills.offsets, fn);
    walk(&spills, survey);
    walk(&spills, recover);
    map_free(&spills.marked_places);
    offsets_free(&spills.offsets);
    map_free(&spills.slots);
}
