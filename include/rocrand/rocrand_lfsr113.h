// LFSR113 in the device API. A subsequence has 2^55 words.

#ifndef ANYROC_ROCRAND_ROCRAND_LFSR113_H
#define ANYROC_ROCRAND_ROCRAND_LFSR113_H

#include "detail/lfsr113.h"
#include "rocrand_common.h"

// Also the least that each word of a seed may be.
#define ROCRAND_LFSR113_DEFAULT_SEED_X 2
#define ROCRAND_LFSR113_DEFAULT_SEED_Y 8
#define ROCRAND_LFSR113_DEFAULT_SEED_Z 16
#define ROCRAND_LFSR113_DEFAULT_SEED_W 128

namespace rocrand_device {

struct lfsr113_engine : anyroc::rng::Lfsr113, anyroc::rng::Padded<anyroc::rng::NoSpares, 16> {
    using Seed = uint4;

    ANYROC_INLINE lfsr113_engine(uint4 seed_value = uint4{ROCRAND_LFSR113_DEFAULT_SEED_X,
                                                          ROCRAND_LFSR113_DEFAULT_SEED_Y,
                                                          ROCRAND_LFSR113_DEFAULT_SEED_Z,
                                                          ROCRAND_LFSR113_DEFAULT_SEED_W},
                                 unsigned subsequence = 0, unsigned long long offset = 0) {
        seed(seed_value, subsequence, offset);
    }

    ANYROC_INLINE void seed(uint4 seed_value, unsigned long long subsequence,
                            unsigned long long offset = 0) {
        start({{seed_value.x, seed_value.y, seed_value.z, seed_value.w}});
        discard_subsequence(subsequence);
        discard(offset);
    }

    // rocRAND counts this engine's subsequences in 32 bits.
    ANYROC_INLINE void discard_subsequence(unsigned long long count) {
        Lfsr113::discard_subsequence(unsigned(count));
    }

    ANYROC_INLINE unsigned operator()() { return next(); }
};

}  // namespace rocrand_device

typedef rocrand_device::lfsr113_engine rocrand_state_lfsr113;

ANYROC_INLINE void rocrand_init(uint4 seed, unsigned subsequence, rocrand_state_lfsr113* state) {
    state->seed(seed, subsequence);
}

#endif
