/* The expressions in which LLVM 20 and later give the resources of a function that makes calls,
 * such as `max(32, callee.num_vgpr)`, and the `.set` symbols that they name. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_EXPRESSION_H
#define REGSCOPE_MIR_READ_ASSEMBLY_EXPRESSION_H

#include "base/vec.h"
#include "mir/read/names.h"
#include "mir/read/syntax.h"
#include "target/subtarget.h"

#define FIGURE_UNKNOWN UINT32_MAX

typedef struct {
    Lines definition; /* empty once it has been taken up */
    uint32_t value;
} AsmSymbol;

/* A zeroed one is empty and ready. It points into the text. */
typedef struct {
    NameMap names; /* to positions in `list` */
    VEC(AsmSymbol) list;
} Symbols;

/* Takes a symbol, which may be in quotes, from the front of `text`. Empty if there is none. */
Name symbol_take(Lines *text);
/* `text` is what follows `.set`. The first definition of a name stands. */
void symbols_define(Symbols *symbols, Lines text);
/* Works out every symbol, once all are defined. They do not change after that. */
void symbols_resolve(Symbols *symbols);
void symbols_free(Symbols *symbols);

/* The value of the expression that starts `text`. FIGURE_UNKNOWN if it is malformed or out of
 * range, or needs a symbol that is undefined or depends on itself. */
uint32_t expression_value(const Symbols *symbols, const Subtarget *subtarget, Lines text);

#endif
