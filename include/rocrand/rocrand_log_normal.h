// Log-normal numbers in the device API. `mean` and `stddev` are those of the logarithm.

#ifndef ANYROC_ROCRAND_ROCRAND_LOG_NORMAL_H
#define ANYROC_ROCRAND_ROCRAND_LOG_NORMAL_H

#include "rocrand_normal.h"

namespace anyroc {
namespace rng {

template <typename Pair, typename T>
ANYROC_INLINE Pair log_normal_pair(Pair z, T mean, T stddev) {
    return Pair{exponential(mean + stddev * z.x), exponential(mean + stddev * z.y)};
}

}  // namespace rng
}  // namespace anyroc

template <typename State>
ANYROC_INLINE float rocrand_log_normal(State* state, float mean, float stddev) {
    return expf(mean + stddev * rocrand_normal(state));
}

template <typename State>
ANYROC_INLINE double rocrand_log_normal_double(State* state, double mean, double stddev) {
    return exp(mean + stddev * rocrand_normal_double(state));
}

template <typename State>
ANYROC_INLINE float2 rocrand_log_normal2(State* state, float mean, float stddev) {
    return anyroc::rng::log_normal_pair(rocrand_normal2(state), mean, stddev);
}

ANYROC_INLINE float2 rocrand_log_normal2(rocrand_state_threefry2x64_20* state, float mean,
                                         float stddev) {
    return anyroc::rng::log_normal_pair(anyroc::rng::draw_narrow_normal_pair(state), mean, stddev);
}

template <typename State>
ANYROC_INLINE double2 rocrand_log_normal_double2(State* state, double mean, double stddev) {
    return anyroc::rng::log_normal_pair(rocrand_normal_double2(state), mean, stddev);
}

ANYROC_INLINE float4 rocrand_log_normal4(rocrand_state_philox4x32_10* state, float mean,
                                         float stddev) {
    const float4 z = rocrand_normal4(state);
    return float4{expf(mean + stddev * z.x), expf(mean + stddev * z.y), expf(mean + stddev * z.z),
                  expf(mean + stddev * z.w)};
}

ANYROC_INLINE anyroc::rng::Double4 rocrand_log_normal_double4(rocrand_state_philox4x32_10* state,
                                                              double mean, double stddev) {
    const double2 a = rocrand_log_normal_double2(state, mean, stddev);
    const double2 b = rocrand_log_normal_double2(state, mean, stddev);
    return {a.x, a.y, b.x, b.y};
}

#endif
