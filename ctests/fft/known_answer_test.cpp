// Inputs that have broken libraries of this kind, with their exact answers. The harness
// also checks that outputs start as NaN and that out-of-place inputs stay as they were.
#include <gtest/gtest.h>

#include "fft/check.h"
#include "fft/trial.h"

namespace {

// `count` complex values, of which only the one at `index` is not zero.
Signal one_bin(size_t count, size_t index, long double real, long double imaginary = 0) {
    Signal pairs(2 * count);
    pairs[2 * index] = real;
    pairs[2 * index + 1] = imaginary;
    return pairs;
}

Signal complex_ones(size_t count) {
    Signal pairs(2 * count);
    for (size_t i = 0; i < count; ++i) pairs[2 * i] = 1;
    return pairs;
}

TEST(KnownAnswer, InterleavedColumnsOfOnes) {
    const Layout columns{.strides = {2}, .distance = 1};
    const Signal ones = complex_ones(4096), peak = one_bin(4096, 0, 4096);
    for (bool in_place : {false, true})
        expect_answer({.lengths = {4096},
                       .batch = 2,
                       .in_place = in_place,
                       .input = columns,
                       .output = columns},
                      {ones, ones}, {peak, peak});
}

TEST(KnownAnswer, RoundTripWithTheBatchFastest) {
    const Layout layout{.strides = {4, 16}, .distance = 1};
    Problem problem{.lengths = {4, 4}, .batch = 4, .input = layout, .output = layout};
    const Trial there(problem);
    const Buffers result = there.buffers().after(create_plan(problem));
    std::vector<Signal> spectra, sixteenfold;
    for (size_t batch = 0; batch < problem.batch; ++batch) {
        spectra.push_back(result.read_output(batch));
        for (long double& value : sixteenfold.emplace_back(there.buffers().read_input(batch)))
            value *= 16;
    }
    problem.transform = inverse;
    expect_answer(problem, spectra, sixteenfold);
}

TEST(KnownAnswer, ACubeOfOnesOverwritesEveryNaN) {
    expect_answer({.lengths = {4, 4, 4}}, {complex_ones(64)}, {one_bin(64, 0, 64)});
}

// An odd distance, or any stride, breaks a library that reads reals in pairs.
TEST(KnownAnswer, RealRowsThatCannotBeReadAsPairs) {
    for (const Layout& input : {Layout{.distance = 5}, Layout{.strides = {2}, .distance = 1}})
        expect_answer({.transform = r2c, .lengths = {4}, .batch = 2, .input = input},
                      {{1, 2, 3, 4}, {0, 1, 0, 0}}, {{10, 0, -2, 2, -2, 0}, {1, 0, 0, -1, -1, 0}});
}

TEST(KnownAnswer, RealRowsArePackedOutOfPlaceAndPaddedInPlace) {
    for (bool in_place : {false, true}) {
        const Problem problem{
            .transform = c2r, .precision = fp64, .lengths = {4, 2}, .in_place = in_place};
        EXPECT_EQ(Side::output_of(problem).layout().strides, Sizes({1, in_place ? 6u : 4u}));
        expect_answer(problem, {one_bin(6, 0, 1)}, {Signal(8, 1)});
    }
}

TEST(KnownAnswer, RealOnesAreNotDestroyed) {
    expect_answer({.transform = r2c, .lengths = {16}}, {Signal(16, 1)}, {one_bin(9, 0, 16)});
}

TEST(KnownAnswer, ImaginaryPartsOfDcAndNyquistAreDropped) {
    expect_answer({.transform = c2r, .lengths = {4}}, {{1, 100, 0, 0, 2, 5}}, {{3, -1, 3, -1}});
    for (size_t length : {8192, 16384})
        expect_answer({.transform = c2r, .lengths = {length}}, {one_bin(length / 2 + 1, 0, 1, 100)},
                      {Signal(length, 1)});
}

TEST(KnownAnswer, SlowAxesAreInvertedBeforeImaginaryPartsAreDropped) {
    expect_answer({.transform = c2r, .lengths = {2, 3}}, {one_bin(6, 2, 1)},
                  {{1, 1, -0.5, -0.5, -0.5, -0.5}});
}

TEST(KnownAnswer, ForwardTurnsClockwiseAndNothingIsNormalised) {
    const Signal delayed = one_bin(4, 1, 1);
    expect_answer({.lengths = {4}}, {delayed}, {{1, 0, 0, -1, -1, 0, 0, 1}});
    expect_answer({.transform = inverse, .lengths = {4}}, {delayed}, {{1, 0, 0, 1, -1, 0, 0, -1}});
}

// Rounded to half, this scale would be 0.
TEST(KnownAnswer, AScaleBelowTheRangeOfHalfStillApplies) {
    expect_answer({.precision = fp16, .lengths = {4}, .scale = 0x1p-26}, {one_bin(4, 0, 0x1p15)},
                  {{0x1p-11, 0, 0x1p-11, 0, 0x1p-11, 0, 0x1p-11, 0}});
}

}  // namespace
