/* A function reduced to what the checker reasons about: operations that read and write cells.
 *
 * A cell is one word of a register or stack slot, or half a word if the code names any 16-bit
 * register. Virtual and physical code get the same form, and cells of physical registers have the
 * same numbers in both. */
#ifndef REGSCOPE_CHECK_CODE_H
#define REGSCOPE_CHECK_CODE_H

#include "base/map.h"
#include "check/pace.h"
#include "mir/function.h"

typedef uint32_t Cell;
typedef uint32_t OperationId; /* a position in Code.operations, which is in layout order */
#define NO_OPERATION UINT32_MAX

enum {
    NO_POSITION = UINT16_MAX
};

/* The cells of one operand. */
typedef struct {
    Cell first;
    uint32_t count;
    uint16_t position; /* of the operand; NO_POSITION for what a call clobbers, and the like */
    bool scalar;       /* it has one value for the whole wave */
    bool undefined;    /* a read that is flagged `undef` */
} Span;

typedef enum {
    DOES_MOVE,       /* a copy, store or reload */
    DOES_LANE_WRITE, /* reads a scalar and the carrier */
    DOES_LANE_READ,
    DOES_UNDEFINE, /* says that the cells no longer matter; the hardware does nothing */
    DOES_WIDEN,    /* turns more lanes on until exec is next written */
    DOES_PURE,     /* could be rematerialised, so it is known by its shape and inputs alone */
    DOES_ANCHOR,   /* the allocator neither adds nor moves it */
} OperationKind;

typedef struct {
    const Instr *instr; /* NULL for the unseen code after an excerpt */
    const Block *block;
    uint32_t shape;      /* a hash of what allocation leaves unchanged */
    uint32_t first_span; /* writes come first, then reads */
    uint16_t write_count, read_count;
    uint8_t kind;     /* OperationKind */
    uint8_t lane;     /* of a lane read or write */
    bool whole_wave;  /* it ignores exec even for vector cells */
    uint32_t ordinal; /* of its first result; a load that is rematerialised in part starts later */
} Operation;

typedef struct {
    const Function *fn;
    Pace *pace;               /* for whatever works on this code */
    bool is_input, is_replay; /* as in CodeOptions */
    bool has_lowered_spills;  /* they are ordinary stores and loads, as after frame lowering */
    unsigned cell_bits;
    uint32_t physical_cells, cell_count;
    const Cell *unit_cells;    /* by Unit */
    bool *scalar, *mentioned;  /* by Cell */
    bool *in_tuple;            /* by Cell: it is one of several of a virtual register */
    Cell *vreg_cells;          /* by vreg_index, with one more for the end */
    Cell *slot_cells;          /* by frame object, likewise */
    Span exec;                 /* as wide as the wave */
    OperationId *block_starts; /* by Block.index, with one more for the end */
    VEC(Operation) operations;
    VEC(Span) spans;
} Code;

typedef struct {
    bool is_input;  /* what it leaves undefined may be anything in the allocated code */
    bool is_replay; /* it follows LLVM 22's calling conventions, not just some release's */
    bool halves;    /* two Codes that are compared need the same */
} CodeOptions;

/* Whether any operand is a 16-bit register. */
bool function_uses_halves(const Function *fn);
Code *code_lower(Arena *arena, const Function *fn, CodeOptions options, Pace *pace);

#define FOR_OPERATIONS(id, code, block)                                                            \
    for (OperationId id = (code)->block_starts[(block)->index];                                    \
         id < (code)->block_starts[(block)->index + 1]; id++)
#define FOR_WRITES(span, code, op)                                                                 \
    for (const Span *span = operation_writes((code), (op)); span < operation_reads((code), (op));  \
         span++)
#define FOR_READS(span, code, op)                                                                  \
    for (const Span *span = operation_reads((code), (op));                                         \
         span < operation_reads((code), (op)) + (op)->read_count; span++)
#define FOR_CELLS(cell, span)                                                                      \
    for (Cell cell = (span)->first; cell < (span)->first + (span)->count; cell++)

static inline const Operation *code_operation(const Code *code, OperationId id)
{
    return &code->operations.items[id];
}

static inline const Span *operation_writes(const Code *code, const Operation *op)
{
    return &code->spans.items[op->first_span];
}

static inline const Span *operation_reads(const Code *code, const Operation *op)
{
    return operation_writes(code, op) + op->write_count;
}

static inline bool span_has(const Span *span, Cell cell)
{
    return cell - span->first < span->count;
}

/* Tells apart the cells that an operation computes, alike before and after allocation. */
static inline uint32_t result_key(const Operation *op, const Span *span, Cell cell)
{
    return ((uint32_t)span->position << 24) + op->ordinal + (cell - span->first);
}

/* The read or write of the operand at `position`, or NULL. */
const Span *operation_span(const Code *code, const Operation *op, unsigned position);
bool operation_writes_cell(const Code *code, const Operation *op, Cell cell);
/* Whether it writes vector cells, and only in the lanes that are on. */
bool operation_is_masked(const Code *code, const Operation *op);
/* "the store", "the reload", "the copy" and so on. */
const char *operation_noun(const Operation *op);
/* The operand as the user's file spells it, without its subregister index. */
RegName span_name(const Code *code, const Operation *op, const Span *span);

#endif
