#include "mir/read/reader.h"

#include "base/memory.h"
#include "mir/read/limits.h"
#include "target/occupancy.h"

#include <ctype.h>

static Location locate(const Reader *reader, Place place)
{
    const Source *source = &reader->module->source;
    if (place.node)
        return (Location){source, place.node->line, place.node->column};
    if (!place.text)
        return reader->fn->where;
    Lines rest = reader->text;
    Lines line = rest;
    while (lines_take(&rest, &line) && line.end < place.text)
        ;
    return (Location){source, line.line, (uint32_t)(place.text - line.start) + 1};
}

bool reader_fail(Reader *reader, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(reader->diag, SEVERITY_ERROR, locate(reader, place), format, arguments);
    va_end(arguments);
    return false;
}

void reader_warn(Reader *reader, Place place, const char *format, ...)
{
    if (names_text_count(&reader->warned) >= LIMIT_WARNINGS)
        return;
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    const char *words = text_string(&message);
    if (names_find(&reader->warned, name_of_text(words, message.count)) == NAME_ABSENT) {
        words = arena_string(&reader->fn->arena, words, message.count);
        names_set(&reader->warned, name_of_text(words, message.count), 0);

        diag_report(reader->diag, SEVERITY_WARNING, locate(reader, place), "%s", words);
    }
    text_free(&message);
}

bool reader_label(Reader *reader, Place place, const char *digits, uint32_t *label)
{
    if (!isdigit((unsigned char)*digits))
        return reader_fail(reader, place, "expected a number");
    uint64_t number = 0;
    for (; isdigit((unsigned char)*digits); digits++) {
        number = number * 10 + (uint64_t)(*digits - '0');
        if (number > LIMIT_LABEL)
            return reader_fail(reader, place, "this number is above the limit of %d", LIMIT_LABEL);
    }
    *label = (uint32_t)number;
    return true;
}

static Vreg *find_or_add_vreg(Reader *reader, Name name)
{
    Function *fn = reader->fn;
    uint32_t index = names_find(&reader->vregs, name);
    if (index != NAME_ABSENT)
        return fn->vregs.items[index];
    Vreg *vreg = vreg_new(fn, NULL);
    if (name.text) {
        vreg->name = name.text = arena_string(&fn->arena, name.text, name.number);
    } else {
        vreg->label = name.number;
        reader->vreg_label_end = MAX(reader->vreg_label_end, name.number + 1);
    }
    names_set(&reader->vregs, name, vreg_index(vreg->reg));
    return vreg;
}

/* llc's reader numbers registers as it meets them, and a hint may name one ahead of its turn. MIR
 * that only stands for a whole compile keeps that compile's numbers, which have no gaps. */
Vreg *reader_numbered_vreg(Reader *reader, uint32_t label)
{
    if (reader->module->kind == INPUT_IR && label < reader->text.end - reader->text.start)
        while (reader->fn->vregs.count < label)
            find_or_add_vreg(reader, name_of_number(reader->fn->vregs.count));
    return find_or_add_vreg(reader, name_of_number(label));
}

static bool read_virtual(Reader *reader, Place place, const Token *name, Reg *reg)
{
    const char *text = name->text + 1;
    uint32_t length = name->length - 1;
    uint32_t digits = 0;
    while (digits < length && isdigit((unsigned char)text[digits]))
        digits++;
    uint32_t label = 0;
    if (digits == length && !reader_label(reader, place, text, &label))
        return false;
    Vreg *vreg = digits == length ? reader_numbered_vreg(reader, label)
                                  : find_or_add_vreg(reader, name_of_text(text, length));
    *reg = vreg->reg;
    return true;
}

static const char *other_target_hint(const Reader *reader)
{
    return reader->seen_amdgpu ? "" : "; if this is MIR for another target, only AMDGPU is read";
}

/* The key is copied, since the text of a fragment does not outlive its reading. */
static Reg physical_named(Reader *reader, const Token *name)
{
    Reg reg = map_get_text(&reader->physical, name->text, name->length);
    if (!reg && (reg = phys_by_name(name->text + 1, name->length - 1)))
        *map_at_text(&reader->physical, arena_string(&reader->fn->arena, name->text, name->length),
                     name->length) = reg;
    return reg;
}

bool reader_register(Reader *reader, Place place, const Token *name, Reg *reg)
{
    if (name->text[0] == '%')
        return read_virtual(reader, place, name, reg);
    if (name->text[0] != '$')
        return reader_fail(reader, place, "expected a named register");
    *reg = physical_named(reader, name);
    reader->seen_amdgpu |= *reg != REG_NONE;
    return *reg || token_is(name, "$noreg") ||
           reader_fail(reader, place, "unknown register name '%.*s'%s",
                       (int)MIN(name->length - 1, 80), name->text + 1, other_target_hint(reader));
}

/* Other releases of LLVM have other subclasses, and name them after the class that they narrow. */
static const RegClass *nearest_class(Reader *reader, Place place, const Token *name)
{
    for (uint32_t length = MIN(name->length, 200); length--;) {
        const RegClass *rc = name->text[length] == '_' ? class_by_name(name->text, length) : NULL;
        if (rc) {
            reader_warn(reader, place, "unknown register class '%.*s'; using %s", TOKEN_ARGS(name),
                        rc->name);
            return rc;
        }
    }
    return NULL;
}

static bool is_bank(const Token *name)
{
    return token_is(name, "_") || token_is(name, "sgpr") || token_is(name, "vgpr") ||
           token_is(name, "agpr") || token_is(name, "vcc");
}

bool reader_set_class(Reader *reader, Place place, Vreg *vreg, const Token *name)
{
    if (vreg->rc && token_is(name, vreg->rc->name))
        return true;
    if (is_bank(name) && !vreg->rc) {
        if (!vreg->generic)
            vreg->generic = arena_string(&reader->fn->arena, name->text, name->length);
        return true;
    }
    const RegClass *rc = class_by_name(name->text, name->length);
    rc = rc ? rc : nearest_class(reader, place, name);
    if (!rc && !vreg->rc)
        return reader_fail(reader, place, "unknown register class '%.*s'%s", TOKEN_ARGS(name),
                           other_target_hint(reader));
    if (vreg->generic || (vreg->rc && vreg->rc != rc))
        return reader_fail(reader, place, "%s already has the class %s",
                           reg_name(reader->fn, vreg->reg).text,
                           vreg->rc ? vreg->rc->name : vreg->generic);
    if (!rc->allocatable)
        return reader_fail(reader, place, "a virtual register cannot have the class %s", rc->name);
    reader->seen_amdgpu = true;
    vreg->rc = rc;
    return true;
}

bool reader_check_mention(Reader *reader, Place place, Vreg *vreg, SubReg subreg)
{
    if (!vreg->rc && !vreg->generic)
        vec_push(reader->early_mentions, (EarlyMention){vreg, subreg, place});
    else if (subreg && vreg->rc && subreg_lanes(subreg) & ~vreg->rc->lanes)
        return reader_fail(reader, place, "a register of class %s has no part %s", vreg->rc->name,
                           subreg_name(subreg));
    return true;
}

const Opcode *reader_invent_opcode(Reader *reader, const Token *name)
{
    uint32_t at = names_find(&reader->invented_names, name_of_text(name->text, name->length));
    if (at != NAME_ABSENT)
        return reader->invented.items[at];
    const Opcode *opcode = opcode_invent(&reader->fn->arena, name->text, name->length);
    names_set(&reader->invented_names, name_of_text(opcode->name, name->length),
              reader->invented.count);
    vec_push(reader->invented, opcode);
    return opcode;
}

const Opcode *reader_opcode(Reader *reader, const Token *name)
{
    const Opcode *opcode = opcode_by_name(name->text, name->length);
    if (opcode)
        return opcode;
    reader_warn(reader, AT(name->text),
                "LLVM 22 has no opcode %.*s; assuming that it has side effects", TOKEN_ARGS(name));
    return reader_invent_opcode(reader, name);
}

int32_t reader_add_frame_object(Reader *reader, uint32_t label, uint32_t size, uint32_t alignment)
{
    Function *fn = reader->fn;
    int32_t position = frame_object_new(fn, size, alignment);
    fn->frame.items[position]->label = label;
    fn->info.max_alignment = MAX(fn->info.max_alignment, alignment);
    reader->frame_label_end = MAX(reader->frame_label_end, label + 1);
    names_set(&reader->frame, name_of_number(label), (uint32_t)position);
    return position;
}

bool reader_frame_object(Reader *reader, const char *text, int32_t *position)
{
    uint32_t label = 0;
    if (!reader_label(reader, AT(text), text + strlen("%stack."), &label))
        return false;
    uint32_t found = names_find(&reader->frame, name_of_number(label));
    if (found != NAME_ABSENT) {
        *position = (int32_t)found;
        return true;
    }
    if (!reader->code_only)
        return reader_fail(reader, AT(text), "%%stack.%u is not declared under 'stack:'", label);
    *position = reader_add_frame_object(reader, label, 4, 4);
    return true;
}

static bool check_classes(Reader *reader)
{
    Function *fn = reader->fn;
    FOR_EACH (mention, reader->early_mentions) {
        if (!mention->vreg->rc && !mention->vreg->generic)
            return reader_fail(reader, mention->place, "%s has no register class",
                               reg_name(fn, mention->vreg->reg).text);
        if (!reader_check_mention(reader, mention->place, mention->vreg, mention->subreg))
            return false;
    }
    return true;
}

/* What the YAML would have said. */
static void infer_from_code(Function *fn)
{
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            fn->info.has_calls |= instr_has(instr, OPCODE_CALL);
            fn->info.is_entry |=
                instr_has(instr, OPCODE_RETURN) && strstr(instr->opcode->name, "S_ENDPGM");
            int32_t slot = instr_spill_slot(instr);
            if (slot == NO_FRAME_OBJECT)
                continue;
            FrameObject *object = fn->frame.items[slot];
            Reg reg = instr->operands[0].reg;
            const RegClass *rc = reg_is_virtual(reg) ? function_vreg(fn, reg)->rc : NULL;
            uint32_t size = rc                     ? rc->bits / 8U
                            : reg_is_physical(reg) ? phys_info(reg)->unit_count * 2U
                                                   : 0;
            object->spill_slot = true;
            object->sgpr_spill = instr_has(instr, OPCODE_SGPR_SPILL);
            object->size = MAX(object->size, size);
        }
    }
}

bool reader_finish(Reader *reader)
{
    Function *fn = reader->fn;
    FunctionInfo *info = &fn->info;
    fn->next_vreg_label = reader->vreg_label_end;
    fn->next_frame_label = reader->frame_label_end;
    if (reader->code_only)
        infer_from_code(fn);
    if (reader->code_only && info->is_entry && fn->attributes.convention == CONVENTION_C)
        fn->attributes.convention = CONVENTION_KERNEL;
    info->is_chain = fn->attributes.convention == CONVENTION_CHAIN ||
                     fn->attributes.convention == CONVENTION_CHAIN_PRESERVE;
    if (!info->occupancy)
        info->occupancy = occupancy_by_lds(&fn->subtarget, &fn->attributes, info->lds_size);
    /* gfx908 cannot copy between AGPRs directly, and keeps its highest VGPR for the detour. */
    unsigned vgprs = fn->budget.registers[BANK_VGPR];
    if (!info->vgpr_for_agpr_copy && !reader->code_only && vgprs && fn->subtarget.has_agprs &&
        !fn->subtarget.unified_vector_file)
        info->vgpr_for_agpr_copy = phys_tuple(BANK_VGPR, vgprs - 1, 1);
    return check_classes(reader);
}

void reader_free(Reader *reader)
{
    map_free(&reader->physical);
    names_free(&reader->vregs);
    names_free(&reader->frame);
    names_free(&reader->warned);
    names_free(&reader->invented_names);
    vec_free(reader->invented);
    vec_free(reader->early_mentions);
}
