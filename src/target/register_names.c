/* The names of physical registers. Those in banks are spelled out on demand, not stored. */
#include "target/tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PREFIX_LENGTH = 4,
    MAX_INDEX_DIGITS = 4
};

static const char bank_prefixes[BANK_COUNT][PREFIX_LENGTH + 1] = {"sgpr", "vgpr", "agpr"};
static const char *const half_suffixes[2] = {"_lo16", "_hi16"};

const SpecialRegister *special_register(Reg phys)
{
    const SpecialRegister *special = special_registers;
    while (special->reg != phys)
        special++;
    return special;
}

bool phys_is_high_half(Reg phys)
{
    Unit unit = phys_info(phys)->first_unit;
    return unit != phys_info(unit_register(unit))->first_unit;
}

/* By hand, since printing a large function spells several hundred thousand of these. */
static char *spell_word(char *end, Bank bank, unsigned index)
{
    end = mempcpy(end, bank_prefixes[bank], PREFIX_LENGTH);
    for (unsigned power = 1000; power > 1; power /= 10)
        if (index >= power)
            *end++ = (char)('0' + index / power % 10);
    *end++ = (char)('0' + index % 10);
    return end;
}

RegName phys_name(Reg phys)
{
    RegName name;
    const PhysInfo *info = phys_info(phys);
    name.text[0] = '$';
    if (info->bank == BANK_SPECIAL) {
        stpcpy(name.text + 1, phys ? special_register(phys)->name : "noreg");
        return name;
    }
    char *end = spell_word(name.text + 1, info->bank, info->index);
    for (unsigned word = 1; word < info->unit_count / 2U; word++) {
        *end++ = '_';
        end = spell_word(end, info->bank, info->index + word);
    }
    stpcpy(end, info->unit_count == 1 ? half_suffixes[phys_is_high_half(phys)] : "");
    return name;
}

RegName phys_short_name(Reg phys)
{
    RegName name;
    const PhysInfo *info = phys_info(phys);
    if (info->bank == BANK_SPECIAL) {
        stpcpy(name.text, phys_name(phys).text + 1);
        return name;
    }
    char letter = bank_prefixes[info->bank][0];
    unsigned first = info->index;
    if (info->unit_count > 2)
        snprintf(name.text, sizeof name.text, "%c[%u:%u]", letter, first,
                 first + info->unit_count / 2U - 1);
    else if (info->unit_count == 2)
        snprintf(name.text, sizeof name.text, "%c%u", letter, first);
    else
        snprintf(name.text, sizeof name.text, "%c%u.%c", letter, first,
                 phys_is_high_half(phys) ? 'h' : 'l');
    return name;
}

/* The only register that the name can stand for, going by its first word and its length. */
static Reg guess_in_bank(Bank bank, const char *name, size_t length)
{
    unsigned index = 0;
    size_t at = PREFIX_LENGTH;
    for (; at < length && at < PREFIX_LENGTH + MAX_INDEX_DIGITS; at++) {
        if (name[at] < '0' || name[at] > '9')
            break;
        index = index * 10 + (unsigned)(name[at] - '0');
    }
    for (unsigned half = 0; half < 2; half++)
        if (name_compare(name + at, length - at, half_suffixes[half]) == 0)
            return phys_part(phys_tuple(bank, index, 1), subregs_by_halves[half][1]);
    unsigned words = 1;
    for (; at < length; at++)
        words += name[at] == '_';
    return phys_tuple(bank, index, words);
}

static Reg by_long_name(const char *name, size_t length)
{
    for (unsigned bank = 0; bank < BANK_COUNT && length > PREFIX_LENGTH; bank++) {
        if (memcmp(name, bank_prefixes[bank], PREFIX_LENGTH) != 0)
            continue;
        Reg phys = guess_in_bank(bank, name, length);
        if (phys && name_compare(name, length, phys_name(phys).text + 1) == 0)
            return phys;
    }
    for (uint32_t i = 0; i < special_register_count; i++)
        if (name_compare(name, length, special_registers[i].name) == 0)
            return special_registers[i].reg;
    return REG_NONE;
}

/* After LLVM 22 a tuple is named by its first word and its bits: `sgpr0_128`, `ttmp4_64`. */
static Reg by_short_name(const char *name, size_t length)
{
    char text[sizeof "vgpr1000_1024"];
    if (length <= PREFIX_LENGTH || length >= sizeof text)
        return REG_NONE;
    *(char *)mempcpy(text, name, length) = '\0';
    char *rest = NULL;
    unsigned long first = strtoul(text + PREFIX_LENGTH, &rest, 10);
    bool has_bits = rest > text + PREFIX_LENGTH && *rest == '_';
    unsigned long bits = has_bits ? strtoul(rest + 1, &rest, 10) : 0;
    if (*rest || bits % 32 || bits / 32 < 2 || bits / 32 > MAX_WORDS || first > UINT16_MAX)
        return REG_NONE;
    char spelled[MAX_WORDS * sizeof "_vgpr65567"];
    int end = 0;
    for (unsigned long word = 0; word < bits / 32; word++)
        end += sprintf(spelled + end, "_%.*s%lu", PREFIX_LENGTH, text, first + word);
    return by_long_name(spelled + 1, (size_t)end - 1);
}

Reg phys_by_name(const char *name, size_t length)
{
    Reg phys = by_long_name(name, length);
    return phys ? phys : by_short_name(name, length);
}

const char *bank_title(Bank bank)
{
    static const char *const titles[BANK_COUNT] = {"SGPR", "VGPR", "AGPR"};
    return titles[bank];
}

const char *bank_key(Bank bank)
{
    static const char *const keys[BANK_COUNT] = {"sgpr", "vgpr", "agpr"};
    return keys[bank];
}
