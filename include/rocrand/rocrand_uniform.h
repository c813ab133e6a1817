// Uniform numbers in (0, 1] in the device API.

#ifndef ANYROC_ROCRAND_ROCRAND_UNIFORM_H
#define ANYROC_ROCRAND_ROCRAND_UNIFORM_H

#include "rocrand_lfsr113.h"
#include "rocrand_mrg31k3p.h"
#include "rocrand_mrg32k3a.h"
#include "rocrand_mtgp32.h"
#include "rocrand_philox4x32_10.h"
#include "rocrand_scrambled_sobol32.h"
#include "rocrand_scrambled_sobol64.h"
#include "rocrand_sobol32.h"
#include "rocrand_sobol64.h"
#include "rocrand_threefry2x32_20.h"
#include "rocrand_threefry2x64_20.h"
#include "rocrand_threefry4x32_20.h"
#include "rocrand_threefry4x64_20.h"
#include "rocrand_xorwow.h"

template <typename State>
ANYROC_INLINE float rocrand_uniform(State* state) {
    return State::unit_float(state->next());
}

/// Takes two words of XORWOW and Philox, and one of any other engine.
template <typename State>
ANYROC_INLINE double rocrand_uniform_double(State* state) {
    const auto first = state->next();
    return State::KEEPS_SPARES && State::IS_FULL_RANGE
               ? anyroc::rng::unit_from_two_words(unsigned(first), unsigned(state->next()))
               : State::unit_double(first);
}

ANYROC_INLINE float2 rocrand_uniform2(rocrand_state_philox4x32_10* state) {
    const float first = rocrand_uniform(state);
    return float2{first, rocrand_uniform(state)};
}

ANYROC_INLINE float4 rocrand_uniform4(rocrand_state_philox4x32_10* state) {
    const auto words = state->next_block();
    return float4{state->unit_float(words[0]), state->unit_float(words[1]),
                  state->unit_float(words[2]), state->unit_float(words[3])};
}

ANYROC_INLINE double2 rocrand_uniform_double2(rocrand_state_philox4x32_10* state) {
    const auto words = state->next_block();
    return double2{anyroc::rng::unit_from_two_words(words[0], words[1]),
                   anyroc::rng::unit_from_two_words(words[2], words[3])};
}

ANYROC_INLINE anyroc::rng::Double4 rocrand_uniform_double4(rocrand_state_philox4x32_10* state) {
    const double2 a = rocrand_uniform_double2(state), b = rocrand_uniform_double2(state);
    return {a.x, a.y, b.x, b.y};
}

#endif
