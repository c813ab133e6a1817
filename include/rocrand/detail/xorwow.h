// Marsaglia's XORWOW: a 160-bit xorshift generator plus a Weyl sequence.

#ifndef ANYROC_ROCRAND_DETAIL_XORWOW_H
#define ANYROC_ROCRAND_DETAIL_XORWOW_H

#include "binary_jump.h"
#include "binary_powers.h"
#include "uniform.h"

namespace anyroc {
namespace rng {

struct Xorwow : FullRange<u32> {
    static constexpr u32 WEYL_STEP = 362437;

    Array<u32, 5> x;
    u32 weyl;

    ANYROC_INLINE void start(u64 seed) {
        const u32 low = 1228688033u * (u32(seed) ^ 0x2c7f967fu);
        const u32 high = 2073658381u * (u32(seed >> 32) ^ 0xa03697cbu);
        x = {{123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
        weyl = 6615241 + low + high;
    }

    ANYROC_INLINE u32 next() {
        const u32 oldest = x[0] ^ x[0] >> 2;
        x = {{x[1], x[2], x[3], x[4], x[4] ^ x[4] << 4 ^ oldest ^ oldest << 1}};
        weyl += WEYL_STEP;
        return x[4] + weyl;
    }

    ANYROC_INLINE void discard(u64 words) {
        binary_jump(*this, xorwow_powers(), words, 0);
        weyl += u32(words) * WEYL_STEP;
    }

    // A subsequence is a whole number of the Weyl sequence's periods.
    ANYROC_INLINE void discard_subsequence(u64 count) {
        binary_jump(*this, xorwow_powers(), count, 67);
    }
};

}  // namespace rng
}  // namespace anyroc

#endif
