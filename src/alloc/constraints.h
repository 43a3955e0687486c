/* The register classes that instructions demand of their operands.
 * In LLVM: MachineInstr::getRegClassConstraintEffect. */
#ifndef REGSCOPE_ALLOC_CONSTRAINTS_H
#define REGSCOPE_ALLOC_CONSTRAINTS_H

#include "mir/function.h"

/* NULL if any class will do. */
const RegClass *operand_constraint(const Function *fn, const Operand *op);
/* The largest part of `rc` whose registers could stand in the operand, or NULL. */
const RegClass *class_narrowed_by_operand(const Function *fn, const RegClass *rc,
                                          const Operand *op);
/* The same for all the operands of `reg` in a bundle. */
const RegClass *class_narrowed_by_bundle(const Function *fn, const RegClass *rc, const Instr *first,
                                         Reg reg);

/* Takes out of `lanes` the largest part that they hold whole and that every register of the class
 * has. Returns its index, or 0 if there is none. */
SubReg class_take_part(const RegClass *rc, LaneMask *lanes);

#endif
