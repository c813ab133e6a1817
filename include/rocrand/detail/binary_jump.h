// Skip-ahead for engines that are linear over GF(2).
//
// Such an engine's step is a root of its characteristic polynomial, so n steps equal x^n modulo
// that polynomial, taken at the step: a sum of a few successive states. A table of x^(2^k) is as
// many times smaller than one of matrices as the state has bits.

#ifndef ANYROC_ROCRAND_DETAIL_BINARY_JUMP_H
#define ANYROC_ROCRAND_DETAIL_BINARY_JUMP_H

#include "base.h"

namespace anyroc {
namespace rng {

// Advances `engine.x` by count * 2^log2_unit steps.
template <typename Engine, int N>
ANYROC_INLINE void binary_jump(Engine& engine, const u32 (*powers)[N], u64 count, int log2_unit) {
    for (; count != 0; count &= count - 1) {
        const u32* const polynomial = powers[log2_unit + trailing_zeros(count)];
        Engine walker = engine;
        engine.x = {};
        ANYROC_ROLLED
        for (int word = 0; word < N; ++word) {
            const u32 terms = polynomial[word];
            ANYROC_UNROLL
            for (int bit = 0; bit < 32; ++bit) {
                const u32 mask = 0 - (terms >> bit & 1);
                ANYROC_UNROLL
                for (int i = 0; i < N; ++i) engine.x[i] ^= walker.x[i] & mask;
                walker.next();
            }
        }
    }
}

}  // namespace rng
}  // namespace anyroc

#endif
