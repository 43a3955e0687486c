/* The named masks of calls, and the calling conventions that use them. */
#include "base/memory.h"
#include "target/budget.h"
#include "target/tables.h"

#include <stdlib.h>
#include <string.h>

uint32_t regmask_words(void)
{
    return (phys_count + 31) / 32;
}

RegMask regmask_of_units(uint32_t *mask, const bool *saved)
{
    for (Reg phys = 1; phys < phys_count; phys++)
        if (!memchr(saved + phys_info(phys)->first_unit, false, phys_info(phys)->unit_count))
            mask[phys / 32] |= 1U << phys % 32;
    return mask;
}

static uint32_t *unpack_mask(const NamedMask *named)
{
    uint32_t word_count = number_list_length(named->saved);
    uint16_t *words = NEW_ARRAY(uint16_t, word_count + 1);
    bool *saved = NEW_ARRAY(bool, unit_count);
    number_list_unpack(named->saved, words);
    for (uint32_t i = 0; i < word_count; i++)
        FOR_UNITS (unit, words[i])
            saved[unit] = true;

    uint32_t *mask = NEW_ARRAY(uint32_t, regmask_words());
    regmask_of_units(mask, saved);
    free(saved);
    free(words);
    return mask;
}

RegMask regmask_by_name(const char *name, size_t length)
{
    for (uint32_t i = 0; i < named_mask_count; i++) {
        if (name_compare(name, length, named_masks[i].name) != 0)
            continue;
        RegMask mask = unpacked_masks[i];
        return mask ? mask : unpacked_publish(&unpacked_masks[i], unpack_mask(&named_masks[i]));
    }
    return NULL;
}

static RegMask mask_named(const char *name)
{
    return regmask_by_name(name, strlen(name));
}

RegMask convention_mask(Convention convention, const Subtarget *subtarget)
{
    bool saves_agprs = subtarget->unified_vector_file;
    switch (convention) {
    case CONVENTION_C:
        return mask_named(saves_agprs ? "csr_amdgpu_gfx90ainsts" : "csr_amdgpu");
    case CONVENTION_GFX:
    case CONVENTION_GFX_WHOLE_WAVE:
        return mask_named(saves_agprs ? "csr_amdgpu_si_gfx_gfx90ainsts" : "csr_amdgpu_si_gfx");
    case CONVENTION_CHAIN:
    case CONVENTION_CHAIN_PRESERVE:
        return mask_named("amdgpu_allvgprs"); /* such a call never returns */
    default:
        return NULL;
    }
}

bool convention_saves(Convention convention, const Subtarget *subtarget, Reg phys)
{
    if (convention == CONVENTION_CHAIN)
        return false;
    RegMask mask = convention == CONVENTION_CHAIN_PRESERVE
                       ? mask_named("csr_amdgpu_cs_chainpreserve")
                       : convention_mask(convention, subtarget);
    return mask && phys_info(phys)->bank != BANK_SPECIAL && regmask_preserves(mask, phys);
}
