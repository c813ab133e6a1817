// From an engine's words to standard normal numbers, by the two methods of rocRAND's streams.

#ifndef ANYROC_ROCRAND_DETAIL_GAUSSIAN_H
#define ANYROC_ROCRAND_DETAIL_GAUSSIAN_H

#include "elementary.h"
#include "uniform.h"

namespace anyroc {
namespace rng {

template <typename T>
ANYROC_INLINE Array<T, 2> box_muller(T for_radius, T for_angle) {
    const T radius = root(minus_two_log(for_radius));
    const Array<T, 2> direction = sine_cosine(for_angle);
    return {{radius * direction[0], radius * direction[1]}};
}

// A pair of floats or doubles takes twice their width in words, but two of an MRG's.
template <typename Engine, typename T>
struct PairWords {
    static constexpr int COUNT =
        Engine::IS_FULL_RANGE ? int(2 * sizeof(T)) / int(sizeof(typename Engine::Word)) : 2;
};

template <typename Engine>
ANYROC_INLINE Array<float, 2> normal_pair(float, Array<u32, 2> words) {
    return box_muller(Engine::unit_float(words[0]), Engine::unit_float(words[1]));
}

template <typename Engine>
ANYROC_INLINE Array<float, 2> normal_pair(float, Array<u64, 1> word) {
    return normal_pair<FullRange<u32>>(float(), Array<u32, 2>{{u32(word[0]), u32(word[0] >> 32)}});
}

// The MRG engines' doubles start from floats.
template <typename Engine>
ANYROC_INLINE Array<double, 2> normal_pair(double, Array<u32, 2> words) {
    return box_muller<double>(Engine::unit_float(words[0]), Engine::unit_float(words[1]));
}

template <typename Engine>
ANYROC_INLINE Array<double, 2> normal_pair(double, Array<u32, 4> words) {
    return box_muller(unit_from_53_bits(words[0] ^ u64(words[1]) << 21),
                      unit_from_53_bits(words[2] ^ u64(words[3]) << 21));
}

template <typename Engine>
ANYROC_INLINE Array<double, 2> normal_pair(double, Array<u64, 2> words) {
    const u64 a = words[0], b = words[1];
    return normal_pair<Engine>(double(),
                               Array<u32, 4>{{u32(a), u32(a >> 32), u32(b), u32(b >> 32)}});
}

// Winitzki's approximation of the size of the inverse error function at x, from -2 ln(1 - x^2).
template <typename T>
ANYROC_INLINE T inverse_erf_size(T logarithm) {
    constexpr double A = 0.147;
    const T middle = T(2 / (PI * A)) - T(0.25) * logarithm;
    return root(sharp_root(middle * middle + T(0.5 / A) * logarithm) - middle);
}

// As in rocRAND, it is a float's.
constexpr float ROOT_TWO = 1.4142135f;

// As in rocRAND, an infinite quantile is 0.
template <typename T>
ANYROC_INLINE T normal_quantile(T p) {
    const T x = 2 * p - 1, inside = (1 - x) * (1 + x);
    const T size = inverse_erf_size(minus_two_log(inside));
    return inside > 0 ? (x < 0 ? -size : size) * T(ROOT_TWO) : 0;
}

}  // namespace rng
}  // namespace anyroc

#endif
