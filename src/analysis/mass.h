/* The arithmetic of block frequencies. Spill weights are sums of frequencies and ties between them
 * decide evictions, so every rounding is LLVM's.
 * In LLVM: BlockMass, ScaledNumber and BranchProbability. */
#ifndef REGSCOPE_ANALYSIS_MASS_H
#define REGSCOPE_ANALYSIS_MASS_H

#include "base/vec.h"

/* A share of the flow through a region: (mass + 1) / 2^64. Sums saturate. */
typedef uint64_t Mass;
#define MASS_FULL UINT64_MAX

typedef struct {
    uint32_t target;
    uint64_t amount;
} MassShare;

typedef VEC(MassShare) MassShares;

/* Takes weights as amounts. Leaves one share for each target, ascending, whose amount is its part
 * of `mass`. */
void mass_share(Mass mass, MassShares *shares);

/* A positive number, `digits` * 2^`exponent`, with the top digit set. Results round half up. */
typedef struct {
    uint64_t digits;
    int64_t exponent;
} Real;

Real real_power_of_two(int exponent);
Real real_of_mass(Mass mass);
Real real_multiply(Real a, Real b);
Real real_divide(Real a, Real b);
Real real_max(Real a, Real b);
/* For a number below 2^64. */
uint64_t real_floor(Real a);

#endif
