// The element types, and values to fill them with.
#pragma once

#include <rocblas/rocblas.h>

#include <bit>
#include <limits>
#include <vector>

#include "support/random.h"

inline namespace blas {

using C32 = rocblas_float_complex;
using C64 = rocblas_double_complex;

struct Half {
    _Float16 value;

    Half() = default;
    Half(float wide) : value(static_cast<_Float16>(wide)) {}
    operator float() const { return value; }
};

struct Bfloat16 {
    uint16_t bits;

    Bfloat16() = default;
    // Rounds by arithmetic, where the library rounds by adding to the bits.
    Bfloat16(float wide) {
        const int last_place = std::max(std::ilogb(wide), -126) - 7;
        if (std::isfinite(wide))
            wide = std::ldexp(std::nearbyint(std::ldexp(wide, -last_place)), last_place);
        bits = std::bit_cast<uint32_t>(wide) >> 16;
    }
    operator float() const { return std::bit_cast<float>(uint32_t{bits} << 16); }
};

template <typename T>
constexpr bool is_complex = std::is_same_v<T, C32> || std::is_same_v<T, C64>;

// Zeros, subnormals, both sides of where squares vanish and overflow, and the largest numbers.
template <typename T>
std::vector<T> finite_edges() {
    using Limits = std::numeric_limits<T>;
    const T least = Limits::min(), most = Limits::max();
    std::vector<T> values;
    for (T size : {T{0}, Limits::denorm_min(), least / 7, least, std::sqrt(least) / 3, T{1}, T{3},
                   std::sqrt(most) * 3, most / 5, most})
        values.insert(values.end(), {size, -size});
    return values;
}

template <typename T>
std::vector<T> all_edges() {
    std::vector<T> values = finite_edges<T>();
    values.insert(values.end(), {INFINITY, -INFINITY, NAN});
    return values;
}

// In (-1, 1), or with `edges` as often as not an edge value.
template <typename T>
T draw(Random& random, bool edges = false) {
    if constexpr (is_complex<T>) {
        using Part = typename T::value_type;
        return {draw<Part>(random, edges), draw<Part>(random, edges)};
    } else if constexpr (std::is_same_v<T, Half>) {
        const bool edge = edges && random.one_in(4);
        return edge ? random.pick({0x1p-24f, -0x3p-17f, 65504.f}) : draw<float>(random, edges);
    } else if constexpr (std::is_same_v<T, Bfloat16>) {
        return draw<float>(random, edges);
    } else {
        static const std::vector<T> values = all_edges<T>();
        if (edges && random.one_in(2)) return values[random.between(0, values.size() - 1)];
        return 2 * random.fraction() - 1;
    }
}

template <typename T>
bool is_finite(T value) {
    if constexpr (is_complex<T>) {
        return std::isfinite(value.x) && std::isfinite(value.y);
    } else {
        return std::isfinite(static_cast<double>(value));
    }
}

// Equality, with all NaNs alike. Fortran multiplies by a real c as by c + 0i, which spreads an
// infinity or a NaN to the other part, so all complex numbers that have one are alike too.
template <typename T>
bool same(T a, T b) {
    if constexpr (is_complex<T>) {
        return a == b || (!is_finite(a) && !is_finite(b));
    } else {
        return a == b || (a != a && b != b);
    }
}

}  // namespace blas
