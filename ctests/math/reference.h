// Correctly rounded results, and how far others are from them.
#pragma once

#include <string>

#include "math/functions.h"

double value_of(uint64_t bits, int width);

// The distances of many results from the reference's.
struct Score {
    // A NaN where a number is due, or the reverse, or any NaN but the quiet, positive, empty one.
    static constexpr uint64_t wrong_nan = UINT64_MAX;

    uint64_t count = 0, inexact = 0, worst = 0;
    Arguments worst_input = {};

    // Judges results of functions[function].
    void judge(size_t function, const Arguments* arguments, size_t size, const uint64_t* results);
    void add(const Score& other);
    std::string worst_input_text(const Function& function) const;
};
