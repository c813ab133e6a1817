// ThreeFry2x64-20 in the device API. A subsequence has 2^65 words.

#ifndef ANYROC_ROCRAND_ROCRAND_THREEFRY2X64_20_H
#define ANYROC_ROCRAND_ROCRAND_THREEFRY2X64_20_H

#include "detail/counter.h"
#include "detail/threefry.h"
#include "rocrand_common.h"

namespace rocrand_device {
using threefry2x64_20_engine =
    anyroc::rng::SeededState<anyroc::rng::Counted<anyroc::rng::Threefry2x64>,
                             anyroc::rng::Aligned<16>, 0>;
}

typedef rocrand_device::threefry2x64_20_engine rocrand_state_threefry2x64_20;

/// The next two words.
ANYROC_INLINE ulonglong2 rocrand2(rocrand_state_threefry2x64_20* state) {
    const auto words = state->next_block();
    return {words[0], words[1]};
}

#endif
