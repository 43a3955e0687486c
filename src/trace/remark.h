/* A fact that needs no reasoning to be told: a kind, and the figures and names that go into its
 * sentence. trace/explain/wording.c has the sentences, and shows what each figure means. */
#ifndef REGSCOPE_TRACE_REMARK_H
#define REGSCOPE_TRACE_REMARK_H

#include "base/vec.h"

typedef enum {
    /* Items of lists */
    REMARK_REGISTER,
    REMARK_MOVE,
    REMARK_PLACE,

    /* A round and its budget */
    REMARK_QUEUE_FILLED,
    REMARK_ROUND_EMPTY,
    REMARK_STRESS,
    REMARK_RESERVED_RUN,
    REMARK_RESERVED_ONE,
    REMARK_RESERVED,
    REMARK_BUDGET,
    REMARK_LEFT_SCATTERED,
    REMARK_LEFT,
    REMARK_ALSO_VCC,

    /* Running out of registers */
    REMARK_NO_REGISTER,
    REMARK_TRY_LIMIT,
    REMARK_DEPTH_LIMIT,
    REMARK_BLOCKER_LIMIT,
    REMARK_LLC_GOES_ON,
    REMARK_INSTRUCTION,
    REMARK_LINE,
    REMARK_DEMAND,
    REMARK_EARLY_NEED,
    REMARK_NEED,
    REMARK_NEEDS,

    /* Taking the compiler's code */
    REMARK_NOT_GREEDY,
    REMARK_OTHER_ALLOCATOR,
    REMARK_STRAYED,

    /* Tidying and rewriting */
    REMARK_STORES_MERGED,
    REMARK_DEAD_DEFS,
    REMARK_COPY_CYCLE,
    REMARK_REWRITTEN,
    REMARK_COPIES_DELETED,
    REMARK_COPIES_KILLED,
    REMARK_UNBUNDLED,

    /* Stack slots */
    REMARK_SLOT_MOVE,
    REMARK_SLOTS_SHARED,
    REMARK_SLOTS_OVERLAP,
    REMARK_SLOT_MOVES,
    REMARK_IDLE_STORES,
    REMARK_BYTES_TO_LANES,
    REMARK_COLOURING_PREVIEW,
    REMARK_UNSPILLED,

    /* SGPR spills and callee saves */
    REMARK_SAVE_IN_LANE,
    REMARK_SLOT_IN_LANE,
    REMARK_SLOT_IN_LANES,
    REMARK_LANES_TAKEN,
    REMARK_SLOTS,
    REMARK_SAVES_IN_LANES,
    REMARK_SAVES_IN_MEMORY,
    REMARK_EXEC_COPY_RELEASED,
    REMARK_CALLEE_SAVES,

    /* Whole-wave registers */
    REMARK_POOL_SHORT,
    REMARK_LLC_WIDENS_POOL,
    REMARK_POOL,
    REMARK_EXEC_COPY_MOVED,
    REMARK_POOL_RETURNED,
    REMARK_CARRIERS,
    REMARK_WWM_PLACES,
    REMARK_NO_WWM_REGISTER,
    REMARK_NAMED,
    REMARK_CLOBBERED,
    REMARK_TAKEN,
    REMARK_RULED_OUT,
    REMARK_LLC_CRASHES,
    REMARK_WWM_VALUES,
    REMARK_WWM_COPIES,
    REMARK_SCC_SPARED,
    REMARK_INACTIVE_LANES,

    /* Image addresses and MFMA chains */
    REMARK_IMAGE,
    REMARK_IMAGE_NO_RUN,
    REMARK_IMAGE_MOVED,
    REMARK_IMAGE_CONFLICT,
    REMARK_CHAIN_STAYS,
    REMARK_CHAIN_MOVES,
    REMARK_CHAIN,

    REMARK_KIND_COUNT,
} RemarkKind;

enum {
    MOST_FIGURES = 5
};

/* A count or a cascade that the trace's source does not give. An unknown weight or cost is NAN. */
#define UNKNOWN_NUMBER UINT32_MAX

typedef VEC(struct Remark) Remarks;

typedef struct Remark {
    RemarkKind kind;
    uint32_t figures[MOST_FIGURES]; /* numbers and registers */
    const char *name, *detail;      /* they last as long as the function */
    Remarks items;
} Remark;

#define REMARK(which, ...) ((Remark){.kind = (which), .figures = {__VA_ARGS__}})

#endif
