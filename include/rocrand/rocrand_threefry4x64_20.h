// ThreeFry4x64-20 in the device API. A subsequence has 2^130 words.

#ifndef ANYROC_ROCRAND_ROCRAND_THREEFRY4X64_20_H
#define ANYROC_ROCRAND_ROCRAND_THREEFRY4X64_20_H

#include "detail/counter.h"
#include "detail/threefry.h"
#include "rocrand_common.h"

namespace rocrand_device {
using threefry4x64_20_engine =
    anyroc::rng::SeededState<anyroc::rng::Counted<anyroc::rng::Threefry4x64>,
                             anyroc::rng::Aligned<alignof(anyroc::rng::Ulonglong4)>, 0>;
}

typedef rocrand_device::threefry4x64_20_engine rocrand_state_threefry4x64_20;

/// The next four words.
ANYROC_INLINE anyroc::rng::Ulonglong4 rocrand4(rocrand_state_threefry4x64_20* state) {
    const auto words = state->next_block();
    return {words[0], words[1], words[2], words[3]};
}

#endif
