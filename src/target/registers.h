/* Physical registers, their units, and subregister indexes. */
#ifndef REGSCOPE_TARGET_REGISTERS_H
#define REGSCOPE_TARGET_REGISTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0 is no register. Physical registers carry LLVM's numbers, whose order breaks ties; virtual ones
 * have the top bit set. */
typedef uint32_t Reg;
#define REG_NONE ((Reg)0)
#define REG_VIRTUAL_BIT ((Reg)1 << 31)

/* Word i of a register owns bits 2i (its high half) and 2i + 1 (its low half). */
typedef uint64_t LaneMask;
#define LANES_ALL (~(LaneMask)0)
#define LANES_HIGH_HALVES ((LaneMask)0x5555555555555555U)

typedef uint16_t SubReg; /* LLVM's index number; 0 is the whole register */
typedef uint32_t Unit;   /* half of a 32-bit register, the atom of overlap; LLVM's order */

typedef enum {
    BANK_SGPR,
    BANK_VGPR,
    BANK_AGPR,
    BANK_SPECIAL,
    BANK_COUNT = BANK_SPECIAL /* the banks that have a budget */
} Bank;

typedef struct {
    uint16_t first_unit; /* a register's units are consecutive */
    uint16_t index;      /* of its first word within the bank */
    uint8_t unit_count;
    uint8_t bank; /* vcc, exec, m0 and the like are BANK_SPECIAL */
} PhysInfo;

/* Registers that the engine names. */
typedef struct {
    Reg exec, exec_lo, exec_hi, vcc, vcc_lo, vcc_hi, scc, m0, mode;
    Reg private_rsrc_reg, sp_reg, fp_reg; /* placeholders that overlap nothing real */
} SpecialRegs;

extern const SpecialRegs special_regs;
extern const PhysInfo phys_infos[];
extern const uint32_t phys_count; /* one more than the highest; all below it have names */
extern const uint32_t unit_count;
extern const uint32_t subreg_count; /* one more than the highest index */

static inline bool reg_is_virtual(Reg reg)
{
    return (reg & REG_VIRTUAL_BIT) != 0;
}

static inline bool reg_is_physical(Reg reg)
{
    return reg != REG_NONE && !reg_is_virtual(reg);
}

/* The allocator's innermost loops read this, so it is one array look-up. */
static inline const PhysInfo *phys_info(Reg phys)
{
    return &phys_infos[phys];
}

/* The 32-bit registers that it takes, wholly or in part. */
static inline unsigned phys_word_count(Reg phys)
{
    return (phys_info(phys)->unit_count + 1U) / 2;
}

#define FOR_UNITS(unit, phys)                                                                      \
    for (Unit unit = phys_info(phys)->first_unit, unit##_end = unit + phys_info(phys)->unit_count; \
         unit < unit##_end; unit++)

/* The lanes of `phys` that `unit`, one of its units, holds. */
static inline LaneMask phys_unit_lanes(Reg phys, Unit unit)
{
    return (LaneMask)1 << ((unit - phys_info(phys)->first_unit) ^ 1);
}

/* Names are returned by value, so that several can be arguments of one call. */
typedef struct {
    char text[320];
} RegName;

RegName phys_name(Reg phys);       /* as in MIR: `$vgpr2_vgpr3`, `$noreg` */
RegName phys_short_name(Reg phys); /* as in assembly: `v[2:3]`, `vcc` */
/* Takes MIR's spelling without the `$`. REG_NONE if there is no such register. */
Reg phys_by_name(const char *name, size_t length);
/* The register of `words` words that starts at `index`, or REG_NONE. */
Reg phys_tuple(Bank bank, unsigned index, unsigned words);
/* The 32-bit register that `unit` is half of; for the likes of scc, that register. */
Reg unit_register(Unit unit);

bool phys_overlap(Reg a, Reg b);
bool phys_covers(Reg whole, Reg part);
/* `phys` itself for index 0, and REG_NONE if it has no such part. */
Reg phys_part(Reg phys, SubReg index);

const char *subreg_name(SubReg index);
SubReg subreg_by_name(const char *name, size_t length); /* 0 if there is none */
LaneMask subreg_lanes(SubReg index);                    /* LANES_ALL for index 0 */
unsigned subreg_offset_bits(SubReg index);
unsigned subreg_size_bits(SubReg index);
/* The index of `words` words from word `first`, or 0. */
SubReg subreg_of_words(unsigned first, unsigned words);

/* The number of 32-bit words with at least one of these lanes. */
static inline unsigned lanes_word_count(LaneMask lanes)
{
    return (unsigned)__builtin_popcountll((lanes | lanes >> 1) & LANES_HIGH_HALVES);
}

/* A call's register mask: bit r is set if the call preserves physical register r. */
typedef const uint32_t *RegMask;

uint32_t regmask_words(void);
/* Fills `mask`, which is zeroed, with the registers all of whose units are `saved`. Returns it. */
RegMask regmask_of_units(uint32_t *mask, const bool *saved);
/* One of the named masks, such as `csr_amdgpu`, or NULL. */
RegMask regmask_by_name(const char *name, size_t length);

static inline bool regmask_preserves(RegMask mask, Reg phys)
{
    return mask[phys / 32] >> (phys % 32) & 1;
}

/* Of a bank that has a budget. */
const char *bank_title(Bank bank); /* "VGPR" */
const char *bank_key(Bank bank);   /* "vgpr" */

#endif
