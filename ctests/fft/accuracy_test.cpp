// The library against the reference, over lengths and over the whole space of problems.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "fft/check.h"
#include "fft/factors.h"
#include "fft/random_problem.h"
#include "support/device.h"
#include "support/options.h"
#include "support/random.h"

namespace {

constexpr size_t longest_swept = 4096;

// Every length to `dense`, then `sampled` others, spread evenly over the rest.
Sizes swept_lengths(size_t dense, size_t sampled) {
    Sizes lengths(dense);
    std::iota(lengths.begin(), lengths.end(), 1);
    Random random(options().seed);
    const size_t rest = longest_swept - dense;
    for (size_t i = 0; i < sampled; ++i) {
        const size_t low = dense + 1 + rest * i / sampled, high = dense + rest * (i + 1) / sampled;
        const size_t length = random.between(low, high), smooth = first_from(length, is_smooth);
        // Left to chance, few would be smooth, and nearly all would test only Bluestein.
        lengths.push_back(i % 2 == 0 && smooth <= high ? smooth : length);
    }
    return lengths;
}

// Where kernels must be compiled, each length gets one of the variants and not all.
void check_sweep(rocfft_transform_type one_way, rocfft_transform_type other_way) {
    const bool everything = device_kind() == DeviceKind::cpu || options().heavy;
    const auto [dense, sampled] = PerDevice<std::pair<size_t, size_t>>{
        .cpu = {longest_swept, 0},
        .emulated = {16, 16},
        .gpu = {128, 300}}.here();
    const Sizes lengths = swept_lengths(dense, sampled);
    Random random(options().seed, one_way);
    std::vector<Problem> problems;
    for (size_t length : lengths) {
        std::vector<Problem> variants;
        for (auto transform : {one_way, other_way})
            for (auto precision : {fp32, fp64})
                variants.push_back({.transform = transform,
                                    .precision = precision,
                                    .lengths = {length},
                                    .batch = length <= 128 ? random.between(1, 70) : 1,
                                    .in_place = random.one_in(2)});
        random.shuffle(variants);
        problems.insert(problems.end(), variants.begin(), variants.begin() + (everything ? 4 : 1));
    }
    check_all(problems);
}

TEST(Accuracy, HoldsAcrossComplexLengths) { check_sweep(forward, inverse); }

TEST(Accuracy, HoldsAcrossRealLengths) { check_sweep(r2c, c2r); }

// Only a batch that fills a GPU gets tiles of many lines. An odd offset misaligns pairs of reals.
TEST(Accuracy, HoldsForLargeBatchesOfShortLengths) {
    const size_t count = PerDevice<size_t>{.cpu = 12, .emulated = 6, .gpu = 96}.here();
    Random random(options().seed);
    std::vector<Problem> problems;
    for (size_t index = 0; index < count; ++index) {
        const size_t length = random.between(2, 16 << index % 5);
        problems.push_back({.transform = std::array{r2c, forward, c2r, inverse}[index / 3 % 4],
                            .precision = std::array{fp16, fp32, fp64}[index % 3],
                            .lengths = {length},
                            .batch = random.between(600'000, 700'000) / length,
                            .input = {.offsets = {random.between(0, 1), 0}}});
    }
    check_all(problems);
}

// Algorithms change where a length outgrows registers, shared memory or a cache, all of which come
// in powers of two. The columns are interleaved, which a change of algorithm has been seen to lose.
TEST(Accuracy, HoldsOnBothSidesOfPowersOfTwo) {
    const auto [least, most] = PerDevice<std::pair<int, int>>{
        .cpu = {5, 17},
        .emulated = {13, 13},
        .gpu = {10, 17}}.here();
    const Layout columns{.strides = {2}, .distance = 1};
    std::vector<Problem> problems;
    for (int bits = most; bits >= least; --bits) {
        const size_t power = size_t{1} << bits;
        for (size_t length : {power - 1, power, power + 1, first_from(power + 1, is_smooth)})
            for (auto precision : {fp32, fp64})
                problems.push_back({.precision = precision,
                                    .lengths = {length},
                                    .batch = 2,
                                    .input = columns,
                                    .output = columns});
    }
    check_all(problems);
}

TEST(Accuracy, HoldsForLengthsInTheMillions) {
    if (device_kind() == DeviceKind::emulated && !options().heavy)
        GTEST_SKIP() << "slow when emulated: pass --heavy";
    check_all({
        parse_problem("inverse double lengths=1000003 given-work"),
        parse_problem("forward single lengths=4194304 in-place given-work"),
        parse_problem("r2c double lengths=1594323 given-work"),
        parse_problem("c2r half lengths=3000000 in-place non-hermitian given-work"),
    });
}

TEST(Accuracy, HoldsForRandomProblems) {
    const size_t count = options().random_cases.value_or(
        PerDevice<size_t>{.cpu = 280, .emulated = 42, .gpu = 168}.here());
    if (count == 0) GTEST_SKIP() << "no random cases were asked for";
    const size_t max_points =
        PerDevice<size_t>{.cpu = 1 << 21, .emulated = 1 << 17, .gpu = 1 << 22}.here();
    std::vector<Problem> problems;
    for (size_t index = 0; index < count; ++index)
        problems.push_back(random_problem(options().seed, index, max_points));
    // The longest go first, so that no core is left with one at the end.
    std::ranges::stable_sort(problems, std::greater{}, &Problem::points);
    check_all(problems);
}

// The default is the example in docs/maintainers/testing.md.
TEST(Accuracy, HoldsForOneCase) {
    check_all({parse_problem(
        options().only_case.value_or("r2c half lengths=60,7 batch=3 in-place scale=0.5"))});
}

}  // namespace
