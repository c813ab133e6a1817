// erf, in float.

#ifndef ANYROC_OCML_ERF_H
#define ANYROC_OCML_ERF_H

#include "exponential.h"

namespace anyroc {
namespace ocml {

struct Erf {
    // From 4 on, the nearest float is 1.
    ANYROC_OCML_INLINE static double rough(double x) {
        x = clamp(x, 4);
        return x * rough_erf_ratio(fma(x, x, -8));
    }
    // 2 / sqrt(pi) e^(-x^2) times the sum of x (2 x^2)^n / (2n + 1)!!, whose terms do not cancel.
    ANYROC_OCML_INLINE static Pair precise(double x) {
        const double square = mul(x, x);
        Pair term = {x, 0}, sum = term;
        for (double odd = 3; abs(term.hi) > mul(abs(sum.hi), 0x1p-96); odd += 2) {
            term = term * (Pair{square + square, 0} / Pair{odd, 0});
            sum = sum + term;
        }
        return sum * unscaled(precise_exp({-square, 0}).value()) * two_over_root_pi();
    }
};

}  // namespace ocml
}  // namespace anyroc

#endif
