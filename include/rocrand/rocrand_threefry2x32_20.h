// ThreeFry2x32-20 in the device API. A subsequence has 2^33 words.

#ifndef ANYROC_ROCRAND_ROCRAND_THREEFRY2X32_20_H
#define ANYROC_ROCRAND_ROCRAND_THREEFRY2X32_20_H

#include "detail/counter.h"
#include "detail/threefry.h"
#include "rocrand_common.h"

namespace rocrand_device {
using threefry2x32_20_engine =
    anyroc::rng::SeededState<anyroc::rng::Counted<anyroc::rng::Threefry2x32>,
                             anyroc::rng::Aligned<8>, 0>;
}

typedef rocrand_device::threefry2x32_20_engine rocrand_state_threefry2x32_20;

/// The next two words.
ANYROC_INLINE uint2 rocrand2(rocrand_state_threefry2x32_20* state) {
    const auto words = state->next_block();
    return {words[0], words[1]};
}

#endif
