/* Which formula an opcode has. */
#ifndef REGSCOPE_MIR_PRINT_FORMS_H
#define REGSCOPE_MIR_PRINT_FORMS_H

#include "target/opcodes.h"

typedef struct {
    char operation[64]; /* the opcode in lower case, without its unit, types and encoding */
    /* `@` stands for the results, `$N` for source N, and `#N` for an address: the sum of the
     * register sources but source N, and of the offset that follows them. NULL if there is none. */
    const char *pattern;
    unsigned float_bits; /* the width of the floats whose bits its literals are; or 0 */
} Form;

Form form_of(const Opcode *opcode, const Subtarget *subtarget);

#endif
