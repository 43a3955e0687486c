#include "analysis/mass.h"

#include "analysis/cfg.h"
#include "base/memory.h"

__extension__ typedef unsigned __int128 Wide;

enum {
    PROBABILITY_BITS = 31
};

uint32_t probability_of(uint32_t numerator, uint32_t denominator)
{
    return (uint32_t)((((uint64_t)numerator << PROBABILITY_BITS) + denominator / 2) / denominator);
}

Frequency frequency_scale(Frequency frequency, uint32_t probability)
{
    Wide scaled = (Wide)frequency * probability >> PROBABILITY_BITS;
    return scaled > UINT64_MAX ? UINT64_MAX : (Frequency)scaled;
}

static int compare_targets(const void *a, const void *b)
{
    return COMPARE(((const MassShare *)a)->target, ((const MassShare *)b)->target);
}

/* Returns the total weight. */
static Wide merge_targets(MassShares *shares)
{
    vec_sort(*shares, compare_targets);
    Wide total = 0;
    uint32_t kept = 0;
    FOR_EACH (share, *shares) {
        MassShare next = {share->target, MAX(share->amount, 1)};
        total += next.amount;
        if (kept && shares->items[kept - 1].target == next.target)
            next.amount = frequency_add(next.amount, shares->items[--kept].amount);
        shares->items[kept++] = next;
    }
    shares->count = kept;
    return total;
}

/* Scales the weights down until their total, which is returned, fits 32 bits. */
static uint32_t narrow_weights(MassShares *shares, Wide total)
{
    if (total <= UINT32_MAX)
        return (uint32_t)total;
    int length = total > UINT64_MAX ? 64 : 64 - __builtin_clzll((uint64_t)total);
    int shift = length - PROBABILITY_BITS;
    uint32_t narrowed = 0;
    FOR_EACH (share, *shares) {
        uint64_t rounded = (share->amount >> shift) + (share->amount >> (shift - 1) & 1);
        share->amount = MAX(rounded, 1);
        narrowed += (uint32_t)share->amount;
    }
    return narrowed;
}

void mass_share(Mass mass, MassShares *shares)
{
    uint32_t weight_left = narrow_weights(shares, merge_targets(shares));
    FOR_EACH (share, *shares) {
        uint32_t weight = (uint32_t)share->amount;
        share->amount = weight < weight_left
                            ? frequency_scale(mass, probability_of(weight, weight_left))
                            : mass;
        weight_left -= weight;
        mass -= share->amount;
    }
}

Real real_power_of_two(int exponent)
{
    return (Real){(uint64_t)1 << 63, exponent - 63};
}

Real real_of_mass(Mass mass)
{
    if (mass == MASS_FULL)
        return real_power_of_two(0);
    int shift = __builtin_clzll(mass + 1);
    return (Real){(mass + 1) << shift, -64 - shift};
}

static Real round_up_if(Real real, bool up)
{
    if (up && ++real.digits == 0)
        return (Real){(uint64_t)1 << 63, real.exponent + 1};
    return real;
}

Real real_multiply(Real a, Real b)
{
    Wide product = (Wide)a.digits * b.digits;
    int shift = product >> 127 ? 64 : 63;
    Real result = {(uint64_t)(product >> shift), a.exponent + b.exponent + shift};
    return round_up_if(result, product >> (shift - 1) & 1);
}

Real real_divide(Real a, Real b)
{
    int shift = a.digits < b.digits ? 64 : 63;
    Wide dividend = (Wide)a.digits << shift;
    Real result = {(uint64_t)(dividend / b.digits), a.exponent - b.exponent - shift};
    return round_up_if(result, dividend % b.digits * 2 >= b.digits);
}

Real real_max(Real a, Real b)
{
    if (a.exponent != b.exponent)
        return a.exponent > b.exponent ? a : b;
    return a.digits > b.digits ? a : b;
}

uint64_t real_floor(Real a)
{
    return a.exponent <= -64 ? 0 : a.digits >> -a.exponent;
}
