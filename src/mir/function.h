/* A machine function: code, registers, frame, and the allocator's state for each.
 *
 * Everything here lives in the function's arena. While a trace is recorded it changes only through
 * mir/edit.h, so after a seek the same structures describe the function at that step. */
#ifndef REGSCOPE_MIR_FUNCTION_H
#define REGSCOPE_MIR_FUNCTION_H

#include "base/diag.h"
#include "base/journal.h"
#include "mir/instr.h"
#include "mir/range.h"
#include "target/budget.h"

typedef Numbers Regs;

typedef struct {
    struct Block *to;
    uint32_t probability; /* over 2^31, already normalised */
} Edge;

typedef struct {
    Reg reg;
    LaneMask lanes; /* LANES_ALL if the whole register */
} LiveIn;

typedef struct Block {
    uint32_t index;     /* its position in the layout */
    uint32_t number;    /* llc's number for it: `index`, unless a whole compile says otherwise */
    uint32_t label;     /* the N of `bb.N` in the user's file */
    const char *suffix; /* the rest of its heading, such as `.entry (align 4)`; or NULL */
    uint32_t line;
    Instr *first, *last;
    VEC(Edge) successors;
    VEC(struct Block *) predecessors; /* in the order in which the file gives the edges */
    VEC(LiveIn) live_ins;
    Slot start, end; /* `end` is the next block's `start` */
} Block;

/* How far the allocator has escalated with a register. */
typedef enum {
    STAGE_NEW,
    STAGE_ASSIGN,
    STAGE_SPLIT,
    STAGE_SPLIT2,
    STAGE_SPILL,
    STAGE_DONE,
    STAGE_UNKNOWN /* a debug log gives it only for a register that finds none free */
} Stage;

typedef enum {
    FATE_WAITING, /* not in the queue and not assigned: before its round, or being decided */
    FATE_QUEUED,
    FATE_ASSIGNED,
    FATE_REWRITTEN,  /* its operands now name `phys` */
    FATE_SPLIT,      /* replaced by its products */
    FATE_SPILLED,    /* replaced by a stack slot or by remats */
    FATE_ERASED,     /* left without operands */
    FATE_FAILED,     /* no register was left; its operands name `phys` regardless */
    FATE_SUPERSEDED, /* the replay gave it `phys`, and then the compiler's own code took over */
} Fate;

typedef struct Vreg {
    Reg reg;             /* LLVM's number, with REG_VIRTUAL_BIT */
    const char *name;    /* the user's spelling without `%`; NULL if it is just `label` */
    uint32_t label;      /* the user's number; a new register gets one that the file does not use */
    const RegClass *rc;  /* NULL for a generic register */
    const char *generic; /* a generic register's bank and type, as spelled; or NULL */
    bool wwm;            /* flagged WWM_REG */
    bool remat_source;   /* only holds a dead def in place, for remats to copy */

    /* NULL if it never had operands. It outlives the operands: see vreg_is_live. */
    Interval *interval;
    float weight; /* infinite if unspillable */
    Regs hints;   /* best first; `preferred-register` loads as the only one */

    uint8_t fate;  /* Fate */
    uint8_t stage; /* Stage */
    uint32_t cascade;
    uint32_t priority; /* as of its last enqueueing */
    Reg phys;          /* while assigned, and after rewriting */
    int32_t frame;     /* its stack slot, or NO_FRAME_OBJECT */

    Reg parent;   /* the register it was cut from; REG_NONE if from the input or from nothing */
    Reg original; /* the ancestor whose values and slot it shares within a round; maybe itself */
    StepId step;  /* that made it */

    Operand *mentions; /* the head of its operand list */
    StepId interval_saved_in;
} Vreg;

/* One word of an SGPR spill slot, once it is lowered to a VGPR lane. */
typedef struct {
    Reg carrier; /* as first made; a virtual one may be split later */
    uint8_t lane;
} SpillLane;

typedef struct FrameObject {
    uint32_t label; /* the N of `%stack.N` in the user's file; unique for new ones too */
    uint32_t size, alignment;
    bool spill_slot;
    bool exposed;        /* in assembly: it may be an argument, or be written through a pointer */
    bool sgpr_spill;     /* `stack-id: sgpr-spill` */
    bool dead;           /* merged into another or lowered to lanes */
    StepId step;         /* that made it */
    Reg owner;           /* the original register spilled here, or the callee-saved one */
    int32_t merged_into; /* the slot that colouring moved its contents to, or NO_FRAME_OBJECT */
    Range lifetime;      /* of the owner's stay; empty for objects of the input */
    VEC(SpillLane) lanes;
    const struct FrameSource *source; /* what the reader keeps for printing; NULL if new */
} FrameObject;

/* The part of `machineFunctionInfo` and `frameInfo` that allocation reads or changes. */
typedef struct {
    bool is_entry, is_chain, is_whole_wave;
    bool has_calls, has_tail_call, has_var_sized_objects, frame_address_taken;
    bool has_spilled_sgprs, has_spilled_vgprs;
    uint32_t max_alignment, stack_size, fixed_object_count;
    uint32_t occupancy, lds_size;
    Reg scratch_rsrc, stack_pointer, frame_pointer;
    Reg long_branch, sgpr_for_exec_copy, vgpr_for_agpr_copy;
    Regs wwm_reserved, spill_phys_vgprs;
    Regs wwm_pool; /* while it is not empty, all other VGPRs are reserved; never in a file */
} FunctionInfo;

typedef struct Function {
    Arena arena;
    const char *name;
    Location where;
    const struct FunctionSource *source; /* what the reader keeps for printing */

    Subtarget subtarget;
    Attributes attributes;
    Budget budget;
    FunctionInfo info;

    VEC(Block *) blocks;    /* in layout order; the allocator never changes the CFG */
    bool numbered_apart;    /* Block.number does not rise along the layout */
    VEC(Vreg *) vregs;      /* by LLVM's number */
    VEC(Vreg *) used_vregs; /* see vreg_scan.h */
    Entry *spare_entries;   /* see numbering.c */
    uint32_t spare_entry_count;
    VEC(FrameObject *) frame;
    uint32_t instr_count; /* ids handed out so far */
    uint32_t next_vreg_label, next_frame_label;

    /* Filled by function_analyse (analysis/analyse.h). */
    const struct Cfg *cfg;
    Range **unit_ranges; /* by Unit: where the code itself keeps a value there; or NULL */

    Operand **phys_mentions; /* by physical register: the head of its operand list */
    Regs mentioned_phys;     /* those that ever had an operand */

    Journal *journal; /* NULL unless a trace is being recorded */
    StepId step;      /* the step being recorded */

    void (*after_step)(void *recorder); /* for tests: called as each recorded step ends */
} Function;

/* `block` is a `Block *`. */
#define FOR_BLOCKS(block, fn)                                                                      \
    for (Block *block = (fn)->blocks.count ? (fn)->blocks.items[0] : NULL; block;                  \
         block = block_next((fn), block))
#define FOR_INSTRS(instr, block) for (Instr *instr = (block)->first; instr; instr = instr->next)
/* Unbundled instructions and the first members of bundles. */
#define FOR_BUNDLES(instr, block)                                                                  \
    for (Instr *instr = (block)->first; instr; instr = bundle_next(instr))

static inline Block *block_next(const Function *fn, const Block *block)
{
    return block->index + 1 < fn->blocks.count ? fn->blocks.items[block->index + 1] : NULL;
}

static inline uint32_t vreg_index(Reg reg)
{
    return reg & ~REG_VIRTUAL_BIT;
}

static inline Vreg *function_vreg(const Function *fn, Reg reg)
{
    return fn->vregs.items[vreg_index(reg)];
}

/* Whether the code still holds its value, in the virtual register or the one that replaced it. */
static inline bool vreg_is_live(const Vreg *vreg)
{
    return vreg->interval && vreg->fate <= FATE_REWRITTEN;
}

/* Whether it has `phys` to itself, as an assignment or in the code. */
static inline bool vreg_is_placed(const Vreg *vreg)
{
    return vreg->fate == FATE_ASSIGNED || vreg->fate == FATE_REWRITTEN;
}

/* An empty function with one of each default; the reader fills it through mir/edit.h. */
Function *function_new(const char *name, size_t length);
void function_free(Function *fn);

Block *function_add_block(Function *fn, uint32_t label);
void function_add_edge(Function *fn, Block *from, Block *to, uint32_t probability);

/* Orders an array of `Block *` by Block.number. */
int compare_block_numbers(const void *a, const void *b);

/* Whether any instruction, debug ones aside, still names one. */
bool function_has_virtual_registers(const Function *fn);

/* The first of the terminators that end the block, or NULL. */
Instr *block_first_terminator(const Block *block);

/* As the user's file spells it: `%7`, `%sum`, `$vgpr2_vgpr3`. */
RegName reg_name(const Function *fn, Reg reg);
/* Takes the user's spelling, with or without `%`. REG_NONE if there is no such register now. */
Reg function_find_vreg(const Function *fn, const char *name);

/* Whether a virtual register's class, or a physical register, is purely scalar. */
bool reg_is_scalar(const Function *fn, Reg reg);
/* Flagged WWM_REG, or among `wwmReservedRegs`. */
bool reg_is_wwm(const Function *fn, Reg reg);

#endif
