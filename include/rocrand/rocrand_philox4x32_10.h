// Philox4x32-10 in the device API. A subsequence has 2^66 words.

#ifndef ANYROC_ROCRAND_ROCRAND_PHILOX4X32_10_H
#define ANYROC_ROCRAND_ROCRAND_PHILOX4X32_10_H

#include "detail/counter.h"
#include "detail/philox.h"
#include "rocrand_common.h"

#define ROCRAND_PHILOX4x32_DEFAULT_SEED 0xdeadbeefdeadbeefULL

namespace rocrand_device {
using philox4x32_10_engine = anyroc::rng::SeededState<anyroc::rng::Counted<anyroc::rng::Philox>,
                                                      anyroc::rng::Padded<anyroc::rng::Spares, 8>,
                                                      ROCRAND_PHILOX4x32_DEFAULT_SEED>;
}

typedef rocrand_device::philox4x32_10_engine rocrand_state_philox4x32_10;

/// The next four words.
ANYROC_INLINE uint4 rocrand4(rocrand_state_philox4x32_10* state) {
    const auto words = state->next_block();
    return uint4{words[0], words[1], words[2], words[3]};
}

#endif
