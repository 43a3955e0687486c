/* Register pressure, in 32-bit registers, of virtual, partly allocated or physical code.
 *
 * It reads only code, live-ins and intervals, so it works at any step of a trace. Blocks are worked
 * out when first asked for, so a screenful costs little however large the function is.
 *
 * In LLVM: GCNRegPressure and GCNRegPressurePrinter. */
#ifndef REGSCOPE_ANALYSIS_PRESSURE_H
#define REGSCOPE_ANALYSIS_PRESSURE_H

#include "mir/function.h"

/* Each array is by Bank. A register that may be a VGPR or an AGPR counts as a VGPR until it is
 * assigned. Reserved registers that are not live-ins do not count. */
typedef struct {
    uint32_t live[BANK_COUNT];      /* every value, virtual or physical: the figure to show */
    uint32_t allocated[BANK_COUNT]; /* the part of `live` that has physical registers by now */
    uint32_t virtuals[BANK_COUNT];  /* what LLVM's amdgpu-print-rp counts: virtual ones, by class */
} Pressure;

/* Of a block or of the function. */
typedef struct {
    Pressure peak;                    /* each figure's own maximum */
    const Instr *peak_at[BANK_COUNT]; /* where `live` first reaches it; NULL without instructions */
} PressurePeak;

typedef struct PressureMap PressureMap;

/* Needs function_analyse. */
PressureMap *pressure_new(const Function *fn);
void pressure_free(PressureMap *map);
/* Call whenever the function has changed, as after a seek. It costs nothing. */
void pressure_forget(PressureMap *map);

/* The greater of what is needed while it reads and while it writes. A bundle's members share one
 * figure; a debug instruction has what is live across it. */
Pressure pressure_at(PressureMap *map, const Instr *instr);
PressurePeak pressure_of_block(PressureMap *map, const Block *block);
/* Works out every block, so it is not for each redraw. */
PressurePeak pressure_of_function(PressureMap *map);

typedef struct {
    Reg reg;        /* virtual, also once rewritten; or a 32-bit register that the code names */
    Reg phys;       /* where a virtual one is by now, or REG_NONE */
    LaneMask lanes; /* the live ones */
    uint32_t words;
} LiveValue;

typedef VEC(LiveValue) LiveValues;

/* Replaces `values`, a heap vector, with what makes up `live[bank]` at `instr`, largest first. */
void pressure_live_values(PressureMap *map, const Instr *instr, Bank bank, LiveValues *values);

/* The waves per SIMD that a peak of `registers`, one of a Pressure's arrays, allows. */
unsigned pressure_occupancy(const Function *fn, const uint32_t registers[BANK_COUNT]);
/* How many registers of `bank` must go to gain a wave; 0 if that bank alone cannot gain one. */
unsigned pressure_excess(const Function *fn, const uint32_t registers[BANK_COUNT], Bank bank);

#endif
