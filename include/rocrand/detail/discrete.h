// Draws from a table of probabilities.

#ifndef ANYROC_ROCRAND_DETAIL_DISCRETE_H
#define ANYROC_ROCRAND_DETAIL_DISCRETE_H

#include "uniform.h"

namespace anyroc {
namespace rng {

// In [0, 1]: a 64-bit word may round up to 1.
ANYROC_INLINE double fraction(u32 bits) { return bits * TWO_TO_MINUS_32; }
ANYROC_INLINE double fraction(u64 bits) {
    return double(bits) * (TWO_TO_MINUS_32 * TWO_TO_MINUS_32);
}

ANYROC_INLINE u32 draw_by_alias(double x, u32 size, const double* probability, const u32* alias) {
    const double scaled = size * x;
    const u32 whole = u32(scaled), column = whole < size ? whole : size - 1;
    return scaled - column < probability[column] ? column : alias[column];
}

// The first index from `low` to `high` whose bound is not below x, or else `high`.
template <typename T>
ANYROC_INLINE u32 first_not_below(T x, const T* bounds, u32 low, u32 high) {
    while (low < high) {
        const u32 middle = low + (high - low) / 2;
        if (x > bounds[middle]) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Above this mean, a Poisson number is a rounded normal one.
constexpr double LARGEST_EXACT_POISSON_MEAN = 4000;

// Saturates, as a GPU's conversion does.
template <typename Count>
ANYROC_INLINE Count rounded_count(double value) {
    constexpr Count MOST = ~Count(0);
    return value < double(MOST) ? Count(value + 0.5) : MOST;
}

}  // namespace rng
}  // namespace anyroc

#endif
