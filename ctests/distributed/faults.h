// Mistakes that make a good split bad, for one process and for many.
#pragma once

#include "distributed/split.h"

struct Fault {
    rocfft_status status;
    // Some of what the log must say.
    const char* reason;
    void (*spoil)(Split&);
};

// 8 x 8 x 16 points, as slabs along the slowest axis on both sides.
inline Split good_split(int ranks, int devices) {
    const Problem problem{.lengths = {8, 8, 16}};
    const Field field = slabs(input_shape(problem), 2, ranks, devices);
    return {problem, field, field};
}

// Each changes only the last brick, of two or more.
inline constexpr Fault brick_faults[] = {
    {rocfft_status_invalid_arg_value, "input bricks overlap",
     [](Split& split) { --split.input.back().lower[2]; }},
    {rocfft_status_invalid_arg_value, "output bricks leave a gap at [0, 7,",
     [](Split& split) { --split.output.back().upper[1]; }},
    {rocfft_status_invalid_arg_value, "input bricks leave a gap",
     [](Split& split) { split.input.pop_back(); }},
    {rocfft_status_invalid_arg_value, "no part of",
     [](Split& split) { ++split.output.back().upper[3]; }},
    {rocfft_status_invalid_arg_value, "no part of",
     [](Split& split) { --split.input.back().lower[0]; }},
    {rocfft_status_invalid_arg_value, "device 1000",
     [](Split& split) { split.input.back().device = 1000; }},
    {rocfft_status_invalid_arg_value, "device -1",
     [](Split& split) { split.output.back().device = -1; }},
    {rocfft_status_invalid_dimensions, "has 3 dimensions",
     [](Split& split) { split.input.back().lower.pop_back(); }},
    {rocfft_status_invalid_strides, "one address",
     [](Split& split) { split.output.back().strides[1] = 7; }},
    {rocfft_status_invalid_strides, "address space",
     [](Split& split) { split.input.back().strides[1] = SIZE_MAX / 2; }},
};
