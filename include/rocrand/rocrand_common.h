// What the engines of the device API share: seeding, raw words and skip-ahead.

#ifndef ANYROC_ROCRAND_ROCRAND_COMMON_H
#define ANYROC_ROCRAND_ROCRAND_COMMON_H

#include "detail/base.h"

// CUDA's compilers and hiprtc bring the kernel language and the vector types with them.
#if !defined(__CUDACC__) && !defined(__HIPCC_RTC__)
#include <hip/hip_runtime.h>
#endif

#define ROCRAND_2POW16_INV (1.5258789e-05f)
#define ROCRAND_2POW16_INV_2PI (9.58738e-05f)
#define ROCRAND_2POW32_INV (2.3283064e-10f)
#define ROCRAND_2POW32_INV_DOUBLE (2.3283064365386963e-10)
#define ROCRAND_2POW32_INV_2PI (1.46291807e-09f)
#define ROCRAND_2POW53_INV_DOUBLE (1.1102230246251565e-16)
#define ROCRAND_2POW64_INV (5.4210109e-20f)
#define ROCRAND_2POW64_INV_DOUBLE (5.421010862427522e-20)
#define ROCRAND_PI (3.141592653f)
#define ROCRAND_PI_DOUBLE (3.1415926535897932)
#define ROCRAND_2PI (6.2831855f)
#define ROCRAND_SQRT2 (1.4142135f)
#define ROCRAND_SQRT2_DOUBLE (1.4142135623730951)

namespace anyroc {
namespace rng {

// CUDA 13 deprecates these names, though not the types.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1444
#endif
using Double4 = double4;
using Ulonglong4 = ulonglong4;
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic pop
#endif
#pragma GCC diagnostic pop

// The second number of a Box-Muller pair, kept for the next call. rocRAND rounds even a double's.
struct Spares {
    static constexpr bool KEEPS_SPARES = true;

    float spare_double = 0, spare_float = 0;
    bool has_double = false, has_float = false;
};

struct NoSpares {
    static constexpr bool KEEPS_SPARES = false;
};

// These give a state the size or the alignment of rocRAND's, on which callers that allocate states
// from another language rely.
template <typename Kept, int BYTES>
struct Padded : Kept {
    char unused[BYTES];
};

template <int BYTES>
struct alignas(BYTES) Aligned : NoSpares {};

// A pseudo-random engine as users hold it.
template <typename Engine, typename Kept, u64 DEFAULT_SEED>
struct SeededState : Engine, Kept {
    using Seed = u64;

    ANYROC_INLINE SeededState(u64 seed_value = DEFAULT_SEED, u64 subsequence = 0, u64 offset = 0) {
        seed(seed_value, subsequence, offset);
    }

    ANYROC_INLINE void seed(u64 seed_value, u64 subsequence, u64 offset) {
        static_cast<Kept&>(*this) = Kept();
        this->start(seed_value);
        this->discard_subsequence(subsequence);
        this->discard(offset);
    }

    ANYROC_INLINE typename Engine::Word operator()() { return this->next(); }
};

}  // namespace rng
}  // namespace anyroc

/// Starts `offset` words into a subsequence of the seed's sequence.
template <typename State>
ANYROC_INLINE void rocrand_init(typename State::Seed seed, unsigned long long subsequence,
                                unsigned long long offset, State* state) {
    state->seed(seed, subsequence, offset);
}

/// 32 uniform bits, or 64 from a 64-bit engine.
template <typename State>
ANYROC_INLINE typename State::Word rocrand(State* state) {
    return State::bits(state->next());
}

/// Skips words, in time that grows with the logarithm of their number.
template <typename State>
ANYROC_INLINE auto skipahead(unsigned long long offset, State* state)
    -> decltype(state->discard(offset)) {
    state->discard(offset);
}

template <typename State>
ANYROC_INLINE auto skipahead_subsequence(unsigned long long count, State* state)
    -> decltype(state->discard_subsequence(count)) {
    state->discard_subsequence(count);
}

/// Skips subsequences, except that the MRG engines have longer sequences.
template <typename State>
ANYROC_INLINE auto skipahead_sequence(unsigned long long count, State* state)
    -> decltype(state->discard_subsequence(count)) {
    state->discard_subsequence(count);
}

#endif
