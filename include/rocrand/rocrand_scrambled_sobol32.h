// Scrambled Sobol points of 32 bits in the device API. A state serves one dimension.

#ifndef ANYROC_ROCRAND_ROCRAND_SCRAMBLED_SOBOL32_H
#define ANYROC_ROCRAND_ROCRAND_SCRAMBLED_SOBOL32_H

#include "detail/sobol.h"
#include "rocrand_common.h"

struct rocrand_state_scrambled_sobol32 : anyroc::rng::Sobol<unsigned>,
                                         anyroc::rng::Padded<anyroc::rng::NoSpares, 4> {};

/// Copies the dimension's 32 `vectors`, which are among those of `rocrand_get_direction_vectors32`.
ANYROC_INLINE void rocrand_init(const unsigned* vectors, unsigned scramble_constant,
                                unsigned offset, rocrand_state_scrambled_sobol32* state) {
    state->start(vectors, scramble_constant, offset);
}

#endif
