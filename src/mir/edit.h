/* The one way to change a function. Each change keeps the operand lists right and, while a trace
 * is being recorded, goes into the journal. */
#ifndef REGSCOPE_MIR_EDIT_H
#define REGSCOPE_MIR_EDIT_H

#include "mir/function.h"

/* Assigns to a field of the function or of anything it owns. Ranges, vectors and an operand's
 * register have their own calls below. */
#define EDIT(fn, field, ...)                                                                       \
    (journal_save((fn)->journal, &(field), sizeof(field)), (void)((field) = (__VA_ARGS__)))

/* Replaces the items of a short vector in the function's arena. The old ones stay for undoing. */
#define EDIT_ITEMS(fn, vec, new_items, new_count)                                                  \
    (journal_save((fn)->journal, &(vec), sizeof(vec)),                                             \
     (vec).items = arena_copy(&(fn)->arena, (new_items), (new_count) * sizeof *(vec).items),       \
     (void)((vec).count = (vec).capacity = (new_count)))

/* Appends `reg` to one of the function's register lists, unless it is there. */
void regs_edit_add(Function *fn, Regs *regs, Reg reg);

/* Operand lists. A def joins its register's list at the front and any other operand at the back,
 * when its instruction enters a block. The order decides value numbers, register numbers and float
 * sums, as it does in LLVM. Operands of debug instructions are in no list. */
Operand *reg_mentions(const Function *fn, Reg reg);
#define FOR_MENTIONS(op, fn, reg)                                                                  \
    for (Operand *op = reg_mentions((fn), (reg)); op; op = op->next_mention)

/* Takes the next number and the next free label. A reader sets the file's own label afterwards,
 * and keeps Function.next_vreg_label above it. The same goes for frame objects. */
Vreg *vreg_new(Function *fn, const RegClass *rc);
int32_t frame_object_new(Function *fn, uint32_t size, uint32_t alignment);

/* The interval, ready to be changed in place during this step; an empty one if it had none. */
Interval *interval_edit(Function *fn, Vreg *vreg);
/* The same for a range outside any interval. It is copied on each call. */
Range *range_edit(Function *fn, Range *range);

/* A new instruction, in no block yet, with a copy of `operands`. Until it is inserted, its fields
 * and operands may be assigned directly. */
Instr *instr_new(Function *fn, const Opcode *opcode, const Operand *operands, unsigned count);
Instr *instr_clone(Function *fn, const Instr *model);
void operands_tie(Instr *instr, unsigned def, unsigned use);

/* Before `before`, or at the block's end if that is NULL. It gets no slot index: see
 * mir/numbering.h. */
void instr_insert(Function *fn, Instr *instr, Block *block, Instr *before);
/* Its entry stays as a hole, or passes to the next member of its bundle. */
void instr_remove(Function *fn, Instr *instr);
/* `replacement` takes the place and the entry of `old`. */
void instr_replace(Function *fn, Instr *old, Instr *replacement);
/* Joins `instr` to the instruction before it. */
void instr_bundle_with_previous(Function *fn, Instr *instr);

void operand_set_reg(Function *fn, Operand *op, Reg reg);
/* Replaces a virtual register by `phys`, or by the part of it that the operand names. */
void operand_set_phys(Function *fn, Operand *op, Reg phys);
void operand_set_flag(Function *fn, Operand *op, unsigned flag, bool on);
/* Relinks the register's list in the order of `mentions`, which has all of them, defs first. */
void vreg_order_mentions(Vreg *vreg, Operand *const *mentions, uint32_t count);
/* These three move the operands, so pointers to them go stale. */
void instr_set_operands(Function *fn, Instr *instr, const Operand *operands, unsigned count);
void instr_add_operand(Function *fn, Instr *instr, Operand operand);
void instr_remove_operand(Function *fn, Instr *instr, unsigned position);

#endif
