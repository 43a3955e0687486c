#include "base/memory.h"
#include "target/tables.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define KNOWN_OPCODE_NAME(name) #name,
static const char *const known_names[OP_COUNT] = {"", KNOWN_OPCODES(KNOWN_OPCODE_NAME)};

typedef struct {
    Opcode opcode;
    OpcodeName name;
} UnpackedOpcode;

typedef enum {
    SPILL_S,
    SPILL_V,
    SPILL_AV,
    SPILL_WWM_V,
    SPILL_WWM_AV,
} SpillFamily;

enum {
    WIDEST_SPILL_BITS = 1024
};

static const OpcodeFamily *find_family(const char *stem, size_t length)
{
    for (uint32_t low = 0, high = opcode_family_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = name_compare(stem, length, opcode_families[middle].stem);
        if (order == 0)
            return &opcode_families[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static OpcodeName spell(const OpcodeFamily *family, unsigned position)
{
    OpcodeName name;
    const OpcodeVariant *variant = &opcode_variants[family->first_variant + position];
    stpcpy(stpcpy(name.text, family->stem), opcode_suffixes[variant->suffix]);
    return name;
}

static KnownOpcode known_by_name(const char *name, size_t length)
{
    for (unsigned known = OP_OTHER + 1; known < OP_COUNT; known++)
        if (name_compare(name, length, known_names[known]) == 0)
            return known;
    return OP_OTHER;
}

static UnpackedOpcode *unpack_opcode(const OpcodeFamily *family, unsigned position)
{
    const OpcodeShape *shape =
        &opcode_shapes[opcode_variants[family->first_variant + position].shape];
    UnpackedOpcode *unpacked = NEW(UnpackedOpcode);
    unpacked->name = spell(family, position);
    unpacked->opcode = (Opcode){
        .name = unpacked->name.text,
        .flags = shape->flags,
        .known = (uint8_t)known_by_name(unpacked->name.text, strlen(unpacked->name.text)),
        .operand_count = shape->operand_count,
        .def_count = shape->def_count,
        .implicit_def_count = shape->implicit_def_count,
        .implicit_use_count = shape->implicit_use_count,
        .shape = shape,
    };
    return unpacked;
}

const Opcode *opcode_by_name(const char *name, size_t length)
{
    size_t stem = opcode_stem_length(name, length);
    const OpcodeFamily *family = find_family(name, stem);
    for (unsigned i = 0; family && i < family->variant_count; i++) {
        const char *suffix = opcode_suffixes[opcode_variants[family->first_variant + i].suffix];
        if (name_compare(name + stem, length - stem, suffix) != 0)
            continue;
        Unpacked *slot = &unpacked_opcodes[family->first_opcode + i];
        const Opcode *opcode = *slot;
        return opcode ? opcode : unpacked_publish(slot, unpack_opcode(family, i));
    }
    return NULL;
}

static const Opcode *opcode_named(const char *name)
{
    return opcode_by_name(name, strlen(name));
}

const Opcode *opcode_known(KnownOpcode known)
{
    static const Opcode *_Atomic found[OP_COUNT];
    const Opcode *opcode = found[known];
    if (!opcode)
        found[known] = opcode = opcode_named(known_names[known]);
    assert(opcode);
    return opcode;
}

OpcodeName opcode_name_at(uint32_t index)
{
    uint32_t low = 0;
    for (uint32_t high = opcode_family_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        if (index < opcode_families[middle].first_opcode)
            high = middle;
        else
            low = middle;
    }
    return spell(&opcode_families[low], index - opcode_families[low].first_opcode);
}

static SpillFamily spill_family(const RegClass *rc, bool wwm, const Subtarget *subtarget)
{
    if (class_is_scalar(rc))
        return SPILL_S;
    if (wwm && rc->bits == 32)
        return rc->has_vgprs && rc->has_agprs ? SPILL_WWM_AV : SPILL_WWM_V;
    return subtarget->has_agprs ? SPILL_AV : SPILL_V;
}

const Opcode *opcode_spill(const RegClass *rc, bool wwm, bool store, const Subtarget *subtarget)
{
    static const char *const names[] = {"S", "V", "AV", "WWM_V", "WWM_AV"};
    static const Opcode *_Atomic found[COUNT_OF(names)][WIDEST_SPILL_BITS / 16 + 1][2];
    SpillFamily family = spill_family(rc, wwm, subtarget);
    /* Only VGPRs have a pseudo for less than a word. */
    unsigned bits = rc->bits >= 32 || (rc->bits == 16 && family == SPILL_V) ? rc->bits : 32;
    assert(bits <= WIDEST_SPILL_BITS);
    const Opcode *opcode = found[family][bits / 16][store];
    if (opcode)
        return opcode;
    OpcodeName name;
    snprintf(name.text, sizeof name.text, "SI_SPILL_%s%u_%s", names[family], bits,
             store ? "SAVE" : "RESTORE");
    opcode = opcode_named(name.text);
    found[family][bits / 16][store] = opcode;
    return opcode;
}

const Opcode *opcode_agpr_form(const Opcode *opcode)
{
    static const char mark[] = "_vgprcd";
    assert(opcode->flags & OPCODE_VGPR_MFMA);
    const char *at = strstr(opcode->name, mark);
    OpcodeName name;
    stpcpy(mempcpy(name.text, opcode->name, (size_t)(at - opcode->name)), at + strlen(mark));
    return opcode_named(name.text);
}

Reg opcode_implicit_register(const Opcode *opcode, unsigned position)
{
    assert(position < (unsigned)opcode->implicit_def_count + opcode->implicit_use_count);
    return operand_lists[opcode->shape->implicits + position];
}

static const OperandType *operand_type(const Opcode *opcode, unsigned position)
{
    if (position >= opcode->operand_count)
        return NULL;
    return &operand_types[operand_lists[opcode->shape->operands + position]];
}

const RegClass *opcode_operand_class(const Opcode *opcode, unsigned position,
                                     const Subtarget *subtarget)
{
    const OperandType *type = operand_type(opcode, position);
    return type ? class_by_id((unsigned)type->classes[subtarget->hardware_mode]) : NULL;
}

int opcode_tied_def(const Opcode *opcode, unsigned position)
{
    const OperandType *type = operand_type(opcode, position);
    return type ? type->tied_def : -1;
}

bool opcode_early_clobber(const Opcode *opcode, unsigned position)
{
    const OperandType *type = operand_type(opcode, position);
    return type && type->early_clobber;
}

unsigned opcode_image_addresses(const Opcode *opcode, unsigned *first)
{
    *first = opcode->shape ? opcode->shape->first_address : 0;
    return opcode->shape ? opcode->shape->address_count : 0;
}
