/* An instruction as a beginner would write it: `c = a + b`, `mem[p + 4] = c`, `if scc goto bb.1`.
 * Types, flags, cache policies and the implicit operands that carry no data are left out. What has
 * no such form is written as a call, in which an ellipsis stands for modifiers that are in use. */
#ifndef REGSCOPE_MIR_PRINT_FORMULA_H
#define REGSCOPE_MIR_PRINT_FORMULA_H

#include "mir/function.h"

typedef enum {
    FORMULA_PUNCTUATION,
    FORMULA_OPERATION,
    FORMULA_NUMBER,
    FORMULA_PLACE, /* a block or a stack slot */
    FORMULA_REMARK,
    FORMULA_LOCATION, /* after each def of a whole value: `:v3`, or empty */
} FormulaPart;

/* Takes the formula piece by piece. `reg` writes the name of `shown`, which stands for `op`. */
typedef struct {
    void (*words)(void *context, FormulaPart part, const char *text);
    void (*reg)(void *context, const Operand *op, Reg shown);
    void *context;
    bool keeps_names; /* a rewritten operand is still shown as its virtual register */
} FormulaWriter;

void formula_write(const FormulaWriter *writer, const Function *fn, const Instr *instr);
/* Appends it, with the user's names for virtual registers and assembly's for physical ones, and
 * without locations. */
void print_formula(Text *out, const Function *fn, const Instr *instr, bool keeps_names);

#endif
