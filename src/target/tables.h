/* The layout of the tables that generate/ writes into generated/. Private to this folder.
 *
 * The big tables hold no pointers, so loading the program does not touch them. Sets are kept as
 * runs, and unpacked only for the few classes, masks and opcodes that an input mentions. */
#ifndef REGSCOPE_TARGET_TABLES_H
#define REGSCOPE_TARGET_TABLES_H

#include "target/opcode_stem.h"
#include "target/opcodes.h"

/* `count` numbers from `first`. The two steps alternate, as the halves of VGPRs do. */
typedef struct {
    uint16_t first, count;
    int16_t steps[2];
} NumberRun;

/* A list of numbers, as a stretch of `number_runs`. */
typedef struct {
    uint16_t first_run, run_count;
} NumberList;

extern const NumberRun number_runs[];

/* Registers */

enum {
    MAX_WORDS = 32,
    MAX_HALVES = 2 * MAX_WORDS
};

/* The registers of one bank and width, which LLVM numbers consecutively. */
typedef struct {
    uint16_t first, count;
    uint8_t step;             /* words from the start of one to that of the next */
    uint16_t base_classes[2]; /* one more than an id; the first that has the register counts */
} RegisterSeries;

typedef struct {
    const char *name;
    uint16_t reg;
    uint16_t base_class; /* one more than its id, or 0 */
} SpecialRegister;

typedef struct {
    const char *name;
    uint8_t first_half, half_count;
} SubRegInfo;

typedef struct {
    const char *name;
    NumberList saved; /* 32-bit registers; the mask also has their halves and tuples */
} NamedMask;

extern const RegisterSeries word_series[BANK_COUNT][MAX_WORDS + 1];
extern const RegisterSeries half_series[BANK_COUNT][2]; /* low, high */
extern const SpecialRegister special_registers[];       /* by ascending number */
extern const uint32_t special_register_count;
extern const uint16_t unit_registers[];
extern const SubRegInfo subregs[];
extern const SubReg subregs_by_name[];
extern const SubReg subregs_by_halves[MAX_HALVES][MAX_HALVES + 1]; /* by first and count */
extern const NamedMask named_masks[];
extern const uint32_t named_mask_count;

const SpecialRegister *special_register(Reg phys); /* `phys` is in BANK_SPECIAL */
bool phys_is_high_half(Reg phys);

/* PHYS_n spells n rows of `phys_infos`, each `step` words after the last. */
#define PHYS_1(unit, index, step, ...) {unit, index, __VA_ARGS__},
#define PHYS_4(u, i, s, ...)                                                                       \
    PHYS_1(u, i, s, __VA_ARGS__)                                                                   \
    PHYS_1((u) + 2 * (s), (i) + (s), s, __VA_ARGS__)                                               \
    PHYS_1((u) + 4 * (s), (i) + 2 * (s), s, __VA_ARGS__)                                           \
    PHYS_1((u) + 6 * (s), (i) + 3 * (s), s, __VA_ARGS__)
#define PHYS_16(u, i, s, ...)                                                                      \
    PHYS_4(u, i, s, __VA_ARGS__)                                                                   \
    PHYS_4((u) + 8 * (s), (i) + 4 * (s), s, __VA_ARGS__)                                           \
    PHYS_4((u) + 16 * (s), (i) + 8 * (s), s, __VA_ARGS__)                                          \
    PHYS_4((u) + 24 * (s), (i) + 12 * (s), s, __VA_ARGS__)

/* Classes */

typedef struct {
    RegClass rc;
    NumberList members;
    NumberList subclasses; /* itself included; ascending, which puts larger ones first */
    uint16_t widest;       /* on processors with AGPRs */
} ClassInfo;

extern const ClassInfo class_infos[];
extern const uint16_t classes_by_name[];

/* Opcodes */

enum {
    HARDWARE_MODES = 5
};

typedef struct {
    int16_t classes[HARDWARE_MODES]; /* ids, or -1 */
    int8_t tied_def;
    bool early_clobber;
} OperandType;

/* All but the name of an opcode; many share one. */
typedef struct OpcodeShape {
    uint32_t flags;
    uint16_t operands;  /* in `operand_lists`: indexes into `operand_types` */
    uint16_t implicits; /* in `operand_lists`: registers */
    uint8_t operand_count, def_count, implicit_def_count, implicit_use_count;
    uint8_t first_address, address_count; /* of an image instruction with separate addresses */
} OpcodeShape;

typedef struct {
    uint16_t suffix, shape;
} OpcodeVariant;

/* The opcodes with one stem (see opcode_stem.h). Many families share their list of variants. */
typedef struct {
    char stem[OPCODE_STEM_SIZE];
    uint16_t first_opcode; /* the number of opcodes in the families before it */
    uint16_t first_variant, variant_count;
} OpcodeFamily;

extern const OperandType operand_types[];
extern const uint16_t operand_lists[];
extern const OpcodeShape opcode_shapes[];
extern const char opcode_suffixes[][OPCODE_SUFFIX_SIZE];
extern const OpcodeVariant opcode_variants[];
extern const OpcodeFamily opcode_families[]; /* by stem */
extern const uint32_t opcode_family_count;

/* Processors */

typedef struct {
    uint16_t file, granule, addressable; /* in vector registers */
    uint8_t hardware_mode;
} WaveLimits;

typedef struct {
    const char *name;
    uint8_t generation, wave_size, max_waves;
    uint32_t lds_bytes; /* of one compute unit */
    WaveLimits wave32, wave64;
    const char *features; /* those that subtarget.c reads, spelled as for -mattr */
} Processor;

extern const Processor processors[];
extern const uint32_t processor_count;

/* Where unpacked forms are kept: by class id, by position in `named_masks`, and by opcode. */
typedef void *_Atomic Unpacked;
extern Unpacked unpacked_classes[], unpacked_masks[], unpacked_opcodes[];

/* Puts `made`, from malloc, in `slot` for good and returns it. If another thread was first, frees
 * it and returns that thread's. */
void *unpacked_publish(Unpacked *slot, void *made);

uint32_t number_list_length(NumberList list);
void number_list_unpack(NumberList list, uint16_t *numbers);

/* Orders the `length` bytes at `name` against a terminated string, as strcmp would. */
int name_compare(const char *name, size_t length, const char *other);

#endif
