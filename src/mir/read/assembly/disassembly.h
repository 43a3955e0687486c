/* What disassemblers put around the instructions, and the branches that they print as offsets. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_DISASSEMBLY_H
#define REGSCOPE_MIR_READ_ASSEMBLY_DISASSEMBLY_H

#include "base/map.h"
#include "mir/read/names.h"
#include "mir/read/syntax.h"

/* A line from its instruction on: trimmed, and without gdb's `=> 0x1008 <+8>:`. */
Lines line_code(Lines line);
bool line_has_margin(Lines line);
/* From that margin, or from llvm-objdump's `// 000000001008: BF810000`. False if it has neither. */
bool line_address(Lines line, uint64_t *address);
/* A relocation, or ACO's `(then repeated 2 times)`. */
bool line_is_annotation(Lines line);
/* What fills the space between functions. */
bool line_is_padding(Lines line);
/* Whether control never runs on past its instruction. */
bool line_ends_flow(Lines line);

/* Adds the symbols that branches name. */
void branch_targets_add(NameMap *targets, Lines lines);

/* The jumps of one function. A zeroed one has none. */
typedef struct {
    Map sources; /* from an address to one more than a position in `targets` */
    Map landings;
    VEC(uint64_t) targets;
    uint64_t first, last; /* of its instructions' addresses */
    bool has_addresses, has_margins;
} Jumps;

Jumps jumps_find(Lines function);
void jumps_free(Jumps *jumps);
/* False if the instruction at `address` is no branch, or a far one that leaves the function. */
bool jumps_target(const Jumps *jumps, uint64_t address, uint64_t *target);
bool jumps_land_at(const Jumps *jumps, uint64_t address);

#endif
