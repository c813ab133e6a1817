// The bases of exponentials and logarithms, and how each converts to and from the natural one.

#ifndef ANYROC_OCML_BASES_H
#define ANYROC_OCML_BASES_H

#include "coefficients.h"

namespace anyroc {
namespace ocml {

struct BaseE {
    ANYROC_OCML_INLINE static double log2() { return log2_e().hi; }
    ANYROC_OCML_INLINE static Pair times_ln(double x) { return {x, 0}; }
    ANYROC_OCML_INLINE static double over_ln(double y) { return y; }
    ANYROC_OCML_INLINE static Pair over_ln(Pair y) { return y; }
};

struct Base2 {
    ANYROC_OCML_INLINE static double log2() { return 1; }
    ANYROC_OCML_INLINE static Pair times_ln(double x) { return ln_2() * x; }
    ANYROC_OCML_INLINE static double over_ln(double y) { return mul(y, log2_e().hi); }
    ANYROC_OCML_INLINE static Pair over_ln(Pair y) { return y * log2_e(); }
};

struct Base10 {
    ANYROC_OCML_INLINE static double log2() { return log2_10().hi; }
    ANYROC_OCML_INLINE static Pair times_ln(double x) { return ln_10() * x; }
    ANYROC_OCML_INLINE static double over_ln(double y) { return mul(y, log10_e().hi); }
    ANYROC_OCML_INLINE static Pair over_ln(Pair y) { return y * log10_e(); }
};

// The natural logarithm of the ratio between the 64 steps of octave().
ANYROC_OCML_INLINE Pair octave_step() { return {ln_2().hi / 64, ln_2().lo / 64}; }

}  // namespace ocml
}  // namespace anyroc

#endif
