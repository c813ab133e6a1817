// round, in float.

#ifndef ANYROC_OCML_ROUND_H
#define ANYROC_OCML_ROUND_H

#include "base.h"

namespace anyroc {
namespace ocml {

// Halfway cases go away from zero.
ANYROC_OCML_INLINE float round(float x) {
    const u32 bits = bit_cast<u32>(x), sign = bits & 0x80000000, size = bits ^ sign;
    const int exponent = int(size >> 23) - 127;
    if (exponent >= 23) return bit_cast<float>(size > 0x7f800000 ? 0x7fc00000 : bits);
    if (exponent < 0) return bit_cast<float>(exponent == -1 ? sign | 0x3f800000 : sign);
    const u32 one = 0x800000u >> exponent;
    return bit_cast<float>((bits + one / 2) & ~(one - 1));
}

}  // namespace ocml
}  // namespace anyroc

#endif
