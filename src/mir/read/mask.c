/* The register masks of calls. */
#include "base/memory.h"
#include "mir/read/code.h"

/* NULL if the list is cut too short. Names that LLVM 22 lacks are passed over. */
static RegMask listed_mask(Arena *arena, const Token *list)
{
    bool *saved = NEW_ARRAY(bool, unit_count);
    uint32_t names = 0;
    for (const char *at = list->text; (at = memchr(at, '$', (size_t)(token_end(list) - at)));) {
        size_t length = strcspn(++at, " >");
        Reg reg = phys_by_name(at, length);
        if (reg)
            FOR_UNITS (unit, reg)
                saved[unit] = true;
        names++;
    }
    bool is_cut = memmem(list->text, list->length, " more...", strlen(" more...")) != NULL;
    RegMask mask = is_cut && names < DUMPED_MASK_REGISTERS
                       ? NULL
                       : regmask_of_units(ARENA_ARRAY(arena, uint32_t, regmask_words()), saved);
    free(saved);
    return mask;
}

RegMask read_named_mask(Code *code, const Token *name)
{
    bool is_list = name->text[0] == '<';
    RegMask mask =
        is_list ? listed_mask(&code->fn->arena, name) : regmask_by_name(name->text, name->length);
    if (!mask && !is_list)
        reader_warn(code->reader, AT(name->text),
                    "LLVM 22 has no register mask %.*s; assuming the C calling convention",
                    TOKEN_ARGS(name));
    return mask ? mask : convention_mask(CONVENTION_C, &code->fn->subtarget);
}

bool read_custom_mask(Code *code, const Token *list, Operand *op)
{
    uint32_t *mask = ARENA_ARRAY(&code->fn->arena, uint32_t, regmask_words());
    for (const char *at = list->text + 1; *(at += strspn(at, ", \t")) != ')';) {
        Token name = {.text = at, .length = (uint32_t)strcspn(at, ", \t)")};
        Reg reg = REG_NONE;
        if (*at != '$')
            return reader_fail(code->reader, AT(at), "expected a named register");
        if (!reader_register(code->reader, AT(at), &name, &reg))
            return false;
        mask[reg / 32] |= 1U << reg % 32;
        at += name.length;
    }
    *op = (Operand){.kind = OPERAND_REGMASK, .mask = mask};
    return true;
}
