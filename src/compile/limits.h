/* A tighter budget for a real compiler. llc has no flag for one, so the function gets the
 * attributes `amdgpu-num-sgpr` and `amdgpu-num-vgpr` in the text that llc reads. */
#ifndef REGSCOPE_COMPILE_LIMITS_H
#define REGSCOPE_COMPILE_LIMITS_H

#include "base/diag.h"
#include "target/budget.h"

typedef struct {
    const char *function;  /* NULL for every function */
    unsigned sgprs, vgprs; /* the attributes' values; 0 to leave one as it is */
} RegisterLimit;

typedef VEC(RegisterLimit) RegisterLimits;

/* The one for that function, or NULL. */
const RegisterLimit *limits_find(const RegisterLimits *limits, const char *function);
/* What a function has once `limit` is put on it. The list is in `arena`. */
Attributes limit_attributes(Arena *arena, Attributes attributes, const RegisterLimit *limit);
/* Appends `text`, which is textual IR or MIR, with the limits put on its functions. */
void limits_apply(Text *out, const Source *text, const RegisterLimits *limits);

#endif
