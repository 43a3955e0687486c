/* What exec_map_new records for the queries of regions.h. */
#ifndef REGSCOPE_EXEC_EXEC_MAP_H
#define REGSCOPE_EXEC_EXEC_MAP_H

#include "exec/regions.h"

typedef struct {
    ExecChange change;
    ExecState after;
} Transition;

typedef struct {
    ExecState top;
    const Instr *restore;
} BlockExec;

struct ExecMap {
    Arena arena;
    BlockExec *blocks;        /* by index */
    Transition **transitions; /* by Instr.id; NULL where exec is kept */
    uint32_t instr_count;     /* later ids belong to the allocator's code */
};

#endif
