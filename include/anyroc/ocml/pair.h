// Arithmetic on unevaluated sums of two doubles, which carry about 104 bits.

#ifndef ANYROC_OCML_PAIR_H
#define ANYROC_OCML_PAIR_H

#include "base.h"

namespace anyroc {
namespace ocml {

// Aligned so that a GPU reads a table's entry with one load.
struct alignas(16) Pair {
    double hi, lo;
};

ANYROC_OCML_INLINE Pair exact_product(double a, double b) {
    const double hi = mul(a, b);
    return {hi, fma(a, b, -hi)};
}

ANYROC_OCML_INLINE Pair exact_sum(double a, double b) {
    const double hi = a + b, from_b = hi - a;
    return {hi, (a - (hi - from_b)) + (b - from_b)};
}

// Exact if `large` is a multiple of the last place of `small`, as it is when it is the larger.
ANYROC_OCML_INLINE Pair ordered_sum(double large, double small) {
    const double hi = large + small;
    return {hi, small - (hi - large)};
}

// Cheaper than +, for terms that do not cancel. The result is not normalised.
ANYROC_OCML_INLINE Pair ordered_sum(Pair large, Pair small) {
    const Pair sum = ordered_sum(large.hi, small.hi);
    return {sum.hi, (sum.lo + large.lo) + small.lo};
}

// Makes hi the double nearest to the whole.
ANYROC_OCML_INLINE Pair normalised(Pair a) { return ordered_sum(a.hi, a.lo); }

ANYROC_OCML_INLINE Pair operator-(Pair a) { return {-a.hi, -a.lo}; }
ANYROC_OCML_INLINE Pair negate_if(bool negate, Pair a) {
    return {negate_if(negate, a.hi), negate_if(negate, a.lo)};
}

ANYROC_OCML_INLINE Pair operator+(Pair a, double b) {
    const Pair sum = exact_sum(a.hi, b);
    return ordered_sum(sum.hi, sum.lo + a.lo);
}

ANYROC_OCML_INLINE Pair operator+(Pair a, Pair b) {
    const Pair sum = exact_sum(a.hi, b.hi);
    return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

ANYROC_OCML_INLINE Pair operator-(Pair a, double b) { return a + -b; }
ANYROC_OCML_INLINE Pair operator-(Pair a, Pair b) { return a + -b; }

ANYROC_OCML_INLINE Pair operator*(Pair a, double b) {
    const Pair product = exact_product(a.hi, b);
    return {product.hi, fma(a.lo, b, product.lo)};
}

ANYROC_OCML_INLINE Pair operator*(Pair a, Pair b) {
    const Pair product = a * b.hi;
    return {product.hi, fma(a.hi, b.lo, product.lo)};
}

ANYROC_OCML_INLINE Pair times_power_of_two(Pair a, double power) {
    return {mul(a.hi, power), mul(a.lo, power)};
}

ANYROC_OCML_INLINE Pair operator/(Pair a, Pair b) {
    const double hi = a.hi / b.hi;
    return {hi, fma(-hi, b.lo, fma(-hi, b.hi, a.hi) + a.lo) / b.hi};
}

ANYROC_OCML_INLINE Pair sqrt(Pair a) {
    const double hi = sqrt(a.hi);
    const double lo = (fma(-hi, hi, a.hi) + a.lo) / (hi + hi);
    return {hi, hi == 0 ? 0 : lo};
}

// The power series whose coefficients are every `stride`th of a table.
ANYROC_OCML_INLINE Pair series(Pair x, const Pair* coefficients, int stride, int terms) {
    Pair sum = coefficients[(terms - 1) * stride];
    ANYROC_OCML_ROLLED
    for (int i = terms - 2; i >= 0; --i) sum = ordered_sum(coefficients[i * stride], sum * x);
    return sum;
}

// x + c x^2 + tail x^3, for a small x and a power of two c. Only the last term is rounded.
ANYROC_OCML_INLINE Pair cubic(Pair x, double c, double tail) {
    const Pair square = exact_product(x.hi, x.hi);
    const Pair sum = ordered_sum(x.hi, mul(c, square.hi));
    const double from_lo = fma(c, fma(x.hi + x.hi, x.lo, square.lo), x.lo);
    return {sum.hi, fma(mul(square.hi, x.hi), tail, sum.lo + from_lo)};
}

}  // namespace ocml
}  // namespace anyroc

#endif
