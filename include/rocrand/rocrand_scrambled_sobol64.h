// Scrambled Sobol points of 64 bits in the device API. A state serves one dimension.

#ifndef ANYROC_ROCRAND_ROCRAND_SCRAMBLED_SOBOL64_H
#define ANYROC_ROCRAND_ROCRAND_SCRAMBLED_SOBOL64_H

#include "detail/sobol.h"
#include "rocrand_common.h"

struct rocrand_state_scrambled_sobol64 : anyroc::rng::Sobol<unsigned long long>,
                                         anyroc::rng::Padded<anyroc::rng::NoSpares, 8> {};

/// Copies the dimension's 64 `vectors`, which are among those of `rocrand_get_direction_vectors64`.
ANYROC_INLINE void rocrand_init(const unsigned long long* vectors,
                                unsigned long long scramble_constant, unsigned long long offset,
                                rocrand_state_scrambled_sobol64* state) {
    state->start(vectors, scramble_constant, offset);
}

#endif
