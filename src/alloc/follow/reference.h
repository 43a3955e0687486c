/* A replay that follows a real compile, from the dumps that the compiler printed round each round.
 * docs/compile.md says what is taken from them, and when a round counts as exact. */
#ifndef REGSCOPE_ALLOC_FOLLOW_REFERENCE_H
#define REGSCOPE_ALLOC_FOLLOW_REFERENCE_H

#include "alloc/alloc.h"
#include "mir/read/module.h"

typedef struct {
    const Module *dumps;
    uint32_t function;
    /* The compiler read the very MIR that the replay did, and numbered what it holds by position.
     * Otherwise it wrote that MIR, with its own numbers. */
    bool read_mir;
    bool same_allocator; /* it is the LLVM release that the replay models */
} CompileDumps;

/* One function's dumps. Each is parsed when it is first needed. */
typedef struct Reference Reference;

Reference *reference_new(const CompileDumps *compile);
void reference_free(Reference *reference);

/* The code that the compiler ended with. NULL if it never got there, or after reporting that its
 * dump cannot be read. It lives as long as the reference. */
const Function *reference_result(Reference *reference, Diag *diag);
/* Whether the compiler ran its greedy allocator, and not the fast or the basic one. */
bool reference_is_greedy(const Reference *reference);

/* Gives `input`, as it was loaded, what MIR loses: the masks of calls, the numbers of blocks and
 * the order of their predecessors. False, with nothing changed, if the dumps are of other code. */
bool reference_seed(Reference *reference, Function *input);

/* Allocates copies of the seeded `input` until one decides as the compiler did, or as near as it
 * comes. Where a round ends in other code, a step takes the compiler's, so the last step is always
 * reference_result. The caller frees Trace.fn as well as the trace. */
Trace *allocate_following(const Function *input, Reference *reference, const AllocOptions *options,
                          Diag *diag);
/* The same start, but all that follows is the replay's own. */
Trace *allocate_from_seed(const Function *input, Reference *reference, const AllocOptions *options,
                          Diag *diag);

#endif
