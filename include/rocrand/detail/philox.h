// Philox4x32-10, of Salmon, Moraes, Dror and Shaw: a block of words from a counter and a key.

#ifndef ANYROC_ROCRAND_DETAIL_PHILOX_H
#define ANYROC_ROCRAND_DETAIL_PHILOX_H

#include "uniform.h"

namespace anyroc {
namespace rng {

// Given a constant factor in C++, CUDA's compiler multiplies all 64 bits.
ANYROC_INLINE u64 wide_product(u32 a, u32 b) {
#ifdef __CUDA_ARCH__
    u64 product;
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
    return product;
#else
    return u64(a) * b;
#endif
}

struct Philox : FullRange<u32> {
    static constexpr int LANES = 4;
    using Block = Array<u32, LANES>;

    Array<u32, 2> key;

    ANYROC_INLINE void start(u64 seed) { key = {{u32(seed), u32(seed >> 32)}}; }

    ANYROC_INLINE Block encrypt(Block x) const {
        ANYROC_UNROLL
        for (u32 round = 0; round < 10; ++round) {
            const u64 a = wide_product(x[0], 0xd2511f53u), b = wide_product(x[2], 0xcd9e8d57u);
            x = {{u32(b >> 32) ^ x[1] ^ (key[0] + round * 0x9e3779b9u), u32(b),
                  u32(a >> 32) ^ x[3] ^ (key[1] + round * 0xbb67ae85u), u32(a)}};
        }
        return x;
    }
};

}  // namespace rng
}  // namespace anyroc

#endif
