// The tests' own tools: a reference that is wrong, or a check that cannot fail, would prove
// nothing.
#include <gtest/gtest.h>

#include <numbers>

#include "fft/random_problem.h"
#include "fft/trial.h"
#include "support/options.h"

namespace {

// Bin `bin` of the transform of `values` by its definition. Both are packed, first axis fastest.
Complex by_definition(const Sizes& lengths, const std::vector<Complex>& values, size_t bin,
                      int sign) {
    Complex sum = 0;
    for (size_t point = 0; point < values.size(); ++point) {
        long double turns = 0;
        for (size_t axis = 0, stride = 1; axis < lengths.size(); stride *= lengths[axis++]) {
            const size_t n = lengths[axis];
            turns += static_cast<long double>(point / stride % n * (bin / stride % n) % n) / n;
        }
        sum += values[point] * std::polar(1.0L, sign * 2 * std::numbers::pi_v<long double> * turns);
    }
    return sum;
}

// Twenty times less than the tightest bound that the library is held to, as a fraction of the norm.
constexpr long double reference_tolerance = 0x1p-56;

const std::vector<Sizes> shapes = {{1},    {2},    {3},       {16},       {17},    {60},
                                   {143},  {1009}, {2048},    {2310},     {10007}, {6, 5},
                                   {1, 7}, {5, 4}, {4, 3, 5}, {19, 2, 17}};

TEST(Reference, AgreesWithTheDefinition) {
    for (const Sizes& lengths : shapes) {
        for (auto transform : {forward, inverse, r2c}) {
            const Problem problem{.transform = transform, .lengths = lengths};
            const Signal input = noise(problem, 0);
            const Signal output = reference_transform(transform, lengths, input);
            std::vector<Complex> values(problem.points());
            for (size_t i = 0; i < values.size(); ++i)
                values[i] = transform == r2c ? input[i] : Complex(input[2 * i], input[2 * i + 1]);

            const size_t stored = Side::output_of(problem).shape()[0], bins = output.size() / 2;
            ASSERT_EQ(output.size(), Side::output_of(problem).scalars()) << problem;
            for (size_t i = 0; i < bins; i += bins < 200 ? 1 : bins / 23) {
                const size_t bin = i / stored * lengths[0] + i % stored;
                const Complex exact =
                    by_definition(lengths, values, bin, transform == inverse ? 1 : -1);
                EXPECT_LE(abs(Complex(output[2 * i], output[2 * i + 1]) - exact),
                          reference_tolerance * std::sqrt(problem.points()))
                    << problem << ", bin " << bin;
            }
        }
    }
}

TEST(Reference, RealInverseUndoesRealForward) {
    for (const Sizes& lengths : shapes) {
        const Problem problem{.transform = r2c, .lengths = lengths};
        const Signal input = noise(problem, 0);
        const Signal back =
            reference_transform(c2r, lengths, reference_transform(r2c, lengths, input));
        ASSERT_EQ(back.size(), input.size()) << problem;
        for (size_t i = 0; i < input.size(); ++i)
            ASSERT_LE(std::abs(back[i] / problem.points() - input[i]), reference_tolerance)
                << problem;
    }
}

TEST(Harness, HermitianNoiseIsTheSpectrumOfARealSignal) {
    for (const Sizes& lengths : shapes) {
        const Problem problem{.transform = c2r, .precision = fp64, .lengths = lengths};
        const Signal spectrum = noise(problem, 0);
        RelativeError error;
        error.add(reference_transform(r2c, lengths, reference_transform(c2r, lengths, spectrum)),
                  spectrum, 1.0L / problem.points());
        EXPECT_NO_THROW(error.require_within_bound(problem, 0)) << problem;
    }
}

TEST(Harness, APrintedCaseParsesToItself) {
    for (size_t index = 0; index < 500; ++index) {
        const Problem problem = random_problem(options().seed, index, 1 << 22);
        EXPECT_EQ(parse_problem(testing::PrintToString(problem)), problem);
    }
}

// Runs a plan that is slightly off on the buffers of the problem that was meant.
void expect_caught(const char* meant, const char* run, const std::string& complaint) {
    try {
        Trial(parse_problem(meant)).run(create_plan(parse_problem(run)));
        ADD_FAILURE() << run << " passed for " << meant;
    } catch (const std::runtime_error& fault) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, complaint, fault.what()) << run;
    }
}

TEST(Harness, CatchesEachKindOfFault) {
    const char* meant = "lengths=4 batch=2";
    expect_caught(meant, "lengths=4 batch=2 scale=1.000001", "bounds");
    expect_caught(meant, "lengths=4 batch=1", "nan");
    expect_caught(meant, "lengths=4 batch=2 in-offset=1", "nan");
    expect_caught(meant, "lengths=4 batch=3", "out_buffer[0] changed at byte 64");
    expect_caught(meant, "lengths=4 batch=2 in-place", "in_buffer[0] changed");
    expect_caught("lengths=4 batch=2 out-distance=5", meant, "out_buffer[0] changed at byte 32");
}

}  // namespace
