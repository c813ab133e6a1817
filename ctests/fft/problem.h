// Everything that one test case tells rocFFT, as a value that prints and parses as one line.
#pragma once

#include <rocfft/rocfft.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

using Sizes = std::vector<size_t>;

inline constexpr auto forward = rocfft_transform_type_complex_forward;
inline constexpr auto inverse = rocfft_transform_type_complex_inverse;
inline constexpr auto r2c = rocfft_transform_type_real_forward;
inline constexpr auto c2r = rocfft_transform_type_real_inverse;
inline constexpr auto fp16 = rocfft_precision_half;
inline constexpr auto fp32 = rocfft_precision_single;
inline constexpr auto fp64 = rocfft_precision_double;

// No strides, or distance 0, leaves the choice to the library.
struct Layout {
    Sizes strides = {};
    size_t distance = 0;
    std::array<size_t, 2> offsets = {};
    bool planar = false;

    bool operator==(const Layout&) const = default;
};

struct Problem {
    rocfft_transform_type transform = forward;
    rocfft_precision precision = fp32;
    Sizes lengths = {};
    size_t batch = 1;
    bool in_place = false;
    Layout input = {};
    Layout output = {};
    double scale = 1;
    bool given_work = false;
    bool own_stream = false;
    // The input of c2r is any noise at all, not the spectrum of a real signal.
    bool non_hermitian = false;
    // Unless 0, the batch repeats this many signals, so that a large one needs few references.
    size_t signals = 0;

    bool operator==(const Problem&) const = default;
    bool is_real() const { return transform == r2c || transform == c2r; }
    // Of one transform.
    size_t points() const;
};

size_t product(const Sizes& sizes);
// The size of one real number.
size_t bytes_of(rocfft_precision precision);

// For example: r2c half lengths=60,7 batch=3 in-place scale=0.5
std::ostream& operator<<(std::ostream& out, const Problem& problem);
// Throws std::invalid_argument, naming the word that it does not know.
Problem parse_problem(const std::string& line);
