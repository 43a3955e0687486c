/* Instructions and their operands. */
#ifndef REGSCOPE_MIR_INSTR_H
#define REGSCOPE_MIR_INSTR_H

#include "mir/slot.h"
#include "target/opcodes.h"

/* A step of the trace. Step 0 is the input, so 0 also means "was there from the start". */
typedef uint32_t StepId;

typedef enum {
    OPERAND_REG,
    OPERAND_IMM,
    OPERAND_BLOCK,   /* `imm` is a position in Function.blocks */
    OPERAND_FRAME,   /* `imm` is a position in Function.frame */
    OPERAND_REGMASK, /* `mask` */
    OPERAND_OTHER,   /* globals, symbols, metadata, fixed stack objects: only `text` matters */
} OperandKind;

enum {
    OPERAND_DEF = 1 << 0,
    OPERAND_IMPLICIT = 1 << 1,
    OPERAND_DEAD = 1 << 2,
    OPERAND_KILLED = 1 << 3,
    OPERAND_UNDEF = 1 << 4,
    OPERAND_INTERNAL = 1 << 5,
    OPERAND_EARLY_CLOBBER = 1 << 6,
    OPERAND_RENAMABLE = 1 << 7,
    OPERAND_DEBUG = 1 << 8, /* set on every register operand of a debug instruction */
};

typedef struct Operand {
    uint8_t kind;   /* OperandKind */
    uint16_t flags; /* of a register */
    SubReg subreg;
    uint16_t tied; /* one more than the partner's position, on both partners; 0 if untied */
    Reg reg;
    Reg was; /* the virtual register that rewriting replaced, or REG_NONE */
    struct Instr *instr;
    union {
        /* A register's operand list (mir/edit.h). It is not journalled, so it is meaningless
         * after seeking. */
        struct {
            struct Operand *prev_mention, *next_mention;
        };
        struct {
            union {
                int64_t imm;
                RegMask mask;
            };
            const char *text; /* the spelling; NULL for a plain number, block or frame object */
        };
    };
} Operand;

enum {
    MEMORY_LOAD = 1 << 0,
    MEMORY_STORE = 1 << 1,
    MEMORY_VOLATILE = 1 << 2,
    MEMORY_ORDERED = 1 << 3, /* atomic, and stronger than `unordered` */
    MEMORY_INVARIANT = 1 << 4,
    MEMORY_DEREFERENCEABLE = 1 << 5,
    MEMORY_CONSTANT = 1 << 6, /* from the GOT, the constant pool or an immutable stack object */
    MEMORY_LAST_USE = 1 << 7,
};

#define NO_FRAME_OBJECT (-1)

/* One memory operand. Instructions share them, so they never change. */
typedef struct {
    const char *text; /* with its brackets; NULL for a spill's, which the other fields describe */
    uint32_t flags;
    uint32_t bytes; /* 0 if unknown */
    int32_t frame;  /* a position in Function.frame, or NO_FRAME_OBJECT */
} MemoryAccess;

enum {
    INSTR_BUNDLED_WITH_PREV = 1 << 0,
    INSTR_BUNDLED_WITH_NEXT = 1 << 1,
    INSTR_NO_FP_EXCEPT = 1 << 2, /* also spelled in Instr.prefix */
    INSTR_SPLIT_COPY = 1 << 3,   /* `lr-split`, which LLVM 22 keeps but does not print */
    INSTR_BB_PROLOG = 1 << 4,    /* `bb-prolog` */
};

/* What an instruction is for, if the allocator made it. */
typedef enum {
    ROLE_INPUT,
    ROLE_SPLIT_COPY,
    ROLE_REMAT,
    ROLE_STORE,
    ROLE_RELOAD,
    ROLE_LANE_WRITE,
    ROLE_LANE_READ,
    ROLE_EXEC_BRACKET, /* turns all lanes on for a whole-wave copy, or back off */
    ROLE_PLACEHOLDER,  /* an IMPLICIT_DEF or KILL that only keeps liveness right */
} InstrRole;

typedef struct Instr {
    struct Instr *prev, *next; /* within the block, bundle members and debug instructions too */
    struct Block *block;       /* NULL while it is not in the function */
    Entry *entry;              /* shared by a bundle; NULL for debug instructions */
    const Opcode *opcode;
    Operand *operands;
    const MemoryAccess *memory;
    const char *prefix; /* other flags before the opcode, such as `nsw`; or NULL */
    const char *suffix; /* what follows the operands, such as `debug-location !7`; or NULL */
    uint32_t id;        /* unique in the function, below Function.instr_count */
    uint32_t line;      /* in the file; 0 if inserted */
    StepId step;        /* that inserted it */
    uint16_t operand_count;
    uint16_t memory_count;
    uint8_t flags;
    uint8_t role; /* InstrRole */
} Instr;

#define FOR_OPERANDS(op, instr)                                                                    \
    for (Operand *op = (instr)->operands; op < (instr)->operands + (instr)->operand_count; op++)
/* From `first` to the end of its bundle; just `first` if it is not bundled. */
#define FOR_MEMBERS(member, first)                                                                 \
    for (__typeof__(&*(first)) member = (first); member;                                           \
         member = member->flags & INSTR_BUNDLED_WITH_NEXT ? member->next : NULL)
/* Two nested loops, so `break` leaves only the inner one. */
#define FOR_BUNDLE_OPERANDS(op, first)                                                             \
    FOR_MEMBERS (op##_member, first)                                                               \
        FOR_OPERANDS (op, op##_member)

static inline Operand operand_reg(Reg reg, SubReg subreg, unsigned flags)
{
    return (Operand){.kind = OPERAND_REG, .reg = reg, .subreg = subreg, .flags = (uint16_t)flags};
}

static inline Operand operand_imm(int64_t value)
{
    return (Operand){.kind = OPERAND_IMM, .imm = value};
}

static inline Operand operand_frame(int32_t object)
{
    return (Operand){.kind = OPERAND_FRAME, .imm = object};
}

/* `reg` and `flags` are 0 in operands of other kinds, so these need no test of the kind. */
static inline bool operand_is_def(const Operand *op)
{
    return op->flags & OPERAND_DEF;
}

static inline bool operand_is_use(const Operand *op)
{
    return op->kind == OPERAND_REG && !operand_is_def(op);
}

/* A def of a part reads the rest, unless it is `undef`. */
static inline bool operand_reads(const Operand *op)
{
    return op->kind == OPERAND_REG && !(op->flags & (OPERAND_UNDEF | OPERAND_INTERNAL)) &&
           (!operand_is_def(op) || op->subreg);
}

static inline unsigned operand_position(const Operand *op)
{
    return (unsigned)(op - op->instr->operands);
}

static inline bool instr_is(const Instr *instr, KnownOpcode known)
{
    return instr->opcode->known == known;
}

/* Whether its own opcode has any of `flags`. */
static inline bool instr_has(const Instr *instr, OpcodeFlags flags)
{
    return (instr->opcode->flags & flags) != 0;
}

static inline bool instr_is_debug(const Instr *instr)
{
    return instr_has(instr, OPCODE_DEBUG);
}

static inline bool instr_is_copy(const Instr *instr)
{
    return instr_is(instr, OP_COPY) || instr_is(instr, OP_WWM_COPY);
}

static inline bool instr_is_bundled(const Instr *instr)
{
    return instr->flags & (INSTR_BUNDLED_WITH_PREV | INSTR_BUNDLED_WITH_NEXT);
}

static inline bool instr_may_raise_fp_exception(const Instr *instr)
{
    return instr_has(instr, OPCODE_MAY_RAISE_FP) && !(instr->flags & INSTR_NO_FP_EXCEPT);
}

/* Its `B` slot. */
static inline Slot instr_slot(const Instr *instr)
{
    return instr->entry->points;
}

/* Where the value of def `op` begins. */
static inline Slot operand_def_slot(const Operand *op)
{
    return instr_slot(op->instr) + (op->flags & OPERAND_EARLY_CLOBBER ? SLOT_EARLY : SLOT_REG);
}

/* The first member of its bundle, or itself. */
Instr *bundle_first(const Instr *instr);
/* What follows its bundle in the block, or NULL. */
Instr *bundle_next(const Instr *instr);
/* Whether any member from `first` on has any of `flags`. */
bool bundle_has(const Instr *first, OpcodeFlags flags);

/* A copy with no subregister index on either side. */
bool instr_is_full_copy(const Instr *instr);
/* Whether it needs the value of virtual register `reg`: to use it, or to keep a part of it. */
bool instr_reads_vreg(const Instr *instr, Reg reg);
bool instr_defs_are_dead(const Instr *instr);
/* Where reading operand `op` needs its value. */
Slot operand_read_slot(const Operand *op);
/* Whether it defines any part of physical register `phys`. */
bool instr_writes_phys(const Instr *instr, Reg phys);
/* The stack slot of a spill pseudo, or NO_FRAME_OBJECT for any other instruction. */
int32_t instr_spill_slot(const Instr *instr);
/* For an instruction that some other allocator has inserted. */
InstrRole instr_guess_role(const Instr *instr);

#endif
