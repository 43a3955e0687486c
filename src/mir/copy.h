/* Copying a function, which costs far less than parsing its text again. */
#ifndef REGSCOPE_MIR_COPY_H
#define REGSCOPE_MIR_COPY_H

#include "mir/function.h"

/* `fn` must be as it was loaded, not yet analysed. The copy has the same instruction ids and
 * register numbers. It is for function_free, and shares text with `fn`, so must not outlive it. */
Function *function_copy(const Function *fn);

#endif
